//! The eight slots of 8K through which the CPU sees the arena.

use super::memory::{
    ARENA_SIZE, Arena, BLANK, Marks, Memory, PAGE_SIZE, PageKind, PageKinds, RAM_SIZE, SINK,
};
use crate::chips::z80::Mark;

pub const SLOTS: usize = 8;

/// Where an address leads: an index into the arena. A flag for contention puts it past the arena's
/// end, so one test serves for both bounds and contention.
#[derive(Clone, Copy, Default)]
pub struct Place(u32);

impl Place {
    const CONTENDED: u32 = 1 << 30;

    /// Where address 0 would lead, if the slot went back that far.
    fn origin(slot: usize, page: usize, flags: u32) -> Self {
        let [start, address] = [page, slot].map(|it| (it * PAGE_SIZE) as u32);
        Self((start | flags).wrapping_sub(address))
    }

    #[inline(always)]
    fn at(self, address: u16) -> Self {
        Self(self.0.wrapping_add(address.into()))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize % ARENA_SIZE
    }

    #[inline(always)]
    pub fn is_contended(self) -> bool {
        self.0 as usize >= ARENA_SIZE
    }

    #[inline(always)]
    pub fn is_free_ram(self) -> bool {
        (self.0 as usize) < RAM_SIZE
    }

    /// This byte, if nothing holds the CPU back there.
    #[inline(always)]
    pub fn free_byte(self, arena: &mut Arena) -> Option<&mut u8> {
        arena.get_mut(self.0 as usize)
    }

    /// This byte and the next, if they are in one page and nothing holds the CPU back there.
    #[inline(always)]
    pub fn free_word(self, arena: &mut Arena) -> Option<&mut [u8; 2]> {
        let start = self.0 as usize;
        let word = arena.get_mut(start..start + 2)?.first_chunk_mut();
        word.filter(|_| !(start + 1).is_multiple_of(PAGE_SIZE))
    }
}

/// When a slot is shared with the video chip.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sharing {
    Never,
    OnRequest,
    Always,
}

/// Which page is in each slot. It follows from the paging ports, and is never saved.
#[derive(Clone, Copy, Default)]
pub struct Map {
    read_slots: [Place; SLOTS],
    write_slots: [Place; SLOTS],
    contended_when_idle: [bool; SLOTS],
}

impl Map {
    pub fn set(&mut self, slot: usize, page: usize, kind: PageKind, sharing: Sharing) {
        let (read_page, write_page) = match kind {
            PageKind::Absent => (BLANK, SINK),
            PageKind::Rom => (page, SINK),
            PageKind::Ram => (page, page),
        };
        let flags = match sharing {
            Sharing::Never => 0,
            Sharing::OnRequest | Sharing::Always => Place::CONTENDED,
        };
        self.contended_when_idle[slot] = sharing == Sharing::Always;
        self.read_slots[slot] = Place::origin(slot, read_page, flags);
        self.write_slots[slot] = Place::origin(slot, write_page, flags);
    }

    /// The same pages, while the video chip wants none of them.
    pub fn unshared(mut self) -> Self {
        for slots in [&mut self.read_slots, &mut self.write_slots] {
            for (slot, origin) in slots.iter_mut().enumerate() {
                let page = origin.at((slot * PAGE_SIZE) as u16).index() / PAGE_SIZE;
                *origin = Place::origin(slot, page, 0);
            }
        }
        self.contended_when_idle = [false; SLOTS];
        self
    }

    /// Whether the address alone stops the CPU, with no request for memory.
    #[inline(always)]
    pub fn is_contended_when_idle(&self, address: u16) -> bool {
        self.contended_when_idle[usize::from(address) / PAGE_SIZE]
    }

    /// The page that the CPU reads at an address. Where nothing answers it is past the last.
    pub fn page_at(&self, address: u16) -> usize {
        self.reading(address).index() / PAGE_SIZE
    }

    #[inline(always)]
    pub fn reading(&self, address: u16) -> Place {
        self.read_slots[usize::from(address) / PAGE_SIZE].at(address)
    }

    #[inline(always)]
    pub fn writing(&self, address: u16) -> Place {
        self.write_slots[usize::from(address) / PAGE_SIZE].at(address)
    }
}

/// Memory as the CPU sees it, for reading in no time.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub arena: &'a Arena,
    pub map: &'a Map,
}

impl View<'_> {
    #[inline(always)]
    pub fn peek(self, address: u16) -> u8 {
        self.arena[self.map.reading(address).index()]
    }

    pub fn peek_word(self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    pub fn peek_bytes(self, address: u16, count: u16) -> Vec<u8> {
        let bytes = (0..count).map(|at| self.peek(address.wrapping_add(at)));
        bytes.collect()
    }

    pub fn holds(self, address: u16, bytes: &[u8]) -> bool {
        (0..)
            .zip(bytes)
            .all(|(at, &byte)| self.peek(address.wrapping_add(at)) == byte)
    }
}

/// Memory as a running CPU has it. The map is held by value, one step nearer to each access.
#[repr(C)]
pub struct AddressSpace<'a> {
    pub map: Map,
    pub arena: &'a mut Arena,
    marks: &'a Marks,
    pub kinds: &'a PageKinds,
}

impl<'a> AddressSpace<'a> {
    pub fn new(memory: &'a mut Memory, map: Map) -> Self {
        let (arena, kinds, marks) = memory.parts();
        Self {
            arena,
            kinds,
            marks,
            map,
        }
    }

    #[inline(always)]
    pub fn mark_at(&self, place: Place) -> Option<Mark> {
        let in_rom = (place.0 as usize).wrapping_sub(RAM_SIZE);
        self.marks.get(in_rom).copied()
    }

    #[inline(always)]
    pub fn view(&self) -> View<'_> {
        View {
            arena: self.arena,
            map: &self.map,
        }
    }

    pub fn is_ram(&self, address: u16) -> bool {
        self.kinds.get(self.map.page_at(address)) == Some(&PageKind::Ram)
    }

    /// Writes as the CPU would, but in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.arena[self.map.writing(address).index()] = value;
    }

    pub fn poke_bytes(&mut self, address: u16, bytes: &[u8]) {
        for (at, &byte) in (0..=u16::MAX).zip(bytes) {
            self.poke(address.wrapping_add(at), byte);
        }
    }
}
