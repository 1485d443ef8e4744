//! Every byte of RAM and ROM, in one arena of 8K pages. It outlives any machine, because the
//! frontend holds a pointer to the RAM at its start.

use std::fmt::Debug;
use std::ops::DerefMut;

use crate::chips::z80::{self, Mark, NO_PASSAGE};
use crate::state::{NewState, Reader, Sections, StateError, persist_enum};

pub const PAGE_SIZE: usize = 0x2000;
/// The first page after RAM.
pub const ROM: usize = 16;
pub const RAM_SIZE: usize = ROM * PAGE_SIZE;
/// The pages that can hold something.
pub const PAGES: usize = 40;
/// Reads where nothing answers come from here, and writes that nothing takes go to the sink.
pub(super) const BLANK: usize = PAGES;
pub(super) const SINK: usize = PAGES + 1;
/// A power of two, so that an access needs no bounds check.
pub const ARENA_SIZE: usize = 64 * PAGE_SIZE;
/// The end of the arena is spare, and holds the [`Footprints`].
pub(super) const FOOTPRINTS: usize = ARENA_SIZE - size_of::<Footprints>();

/// The most that a model and a cartridge hold together: a Timex's 9, and 16 in DOCK and EXROM.
const MOST_PAGES: usize = 25;
/// The machine's own ROMs, in which the CPU's passages are marked.
const MARKED_SIZE: usize = 8 * PAGE_SIZE;
const SECTION: &[u8; 4] = b"MEM ";

pub type Arena = [u8; ARENA_SIZE];
pub type Page = [u8; PAGE_SIZE];
pub type Marks = [Mark; MARKED_SIZE];
/// A 1 for each address from which a trial has fetched an opcode, or a character of BASIC. They are
/// no part of the state.
pub type Footprints = [u8; 1 << u16::BITS];
pub type PageKinds = [PageKind; PAGES];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageKind {
    Absent = 0,
    Rom = 1,
    Ram = 2,
}

persist_enum!(PageKind { Absent, Rom, Ram });

/// A large array, made on the heap without passing through the stack.
pub fn zeroed<T: Clone + Debug + Default, const SIZE: usize>() -> Box<[T; SIZE]> {
    vec![T::default(); SIZE]
        .try_into()
        .expect("the sizes are equal")
}

pub struct Memory {
    arena: Box<dyn DerefMut<Target = Arena> + Send>,
    kinds: PageKinds,
    marks: Box<Marks>,
}

impl Default for Memory {
    fn default() -> Self {
        Self::new(zeroed())
    }
}

impl Memory {
    /// The arena's owner is the caller's choice, as sharing it with C takes more than a `Box`.
    pub fn new(arena: impl DerefMut<Target = Arena> + Send + 'static) -> Self {
        let mut memory = Self {
            arena: Box::new(arena),
            kinds: [PageKind::Absent; PAGES],
            marks: zeroed(),
        };
        memory.page_mut(BLANK).fill(0xFF);
        memory
    }

    /// Takes out every page, and puts in this many of cleared RAM and then the ROMs.
    pub(super) fn fit<'a>(&mut self, ram_pages: usize, rom: impl Iterator<Item = &'a Page>) {
        self.kinds.fill(PageKind::Absent);
        self.kinds[..ram_pages].fill(PageKind::Ram);
        self.arena[..RAM_SIZE].fill(0);
        for (page, bytes) in (ROM..).zip(rom) {
            self.install(page, PageKind::Rom, bytes);
        }
    }

    pub(super) fn install(&mut self, page: usize, kind: PageKind, bytes: &Page) {
        self.kinds[page] = kind;
        *self.page_mut(page) = *bytes;
        let (marks, _) = self.marks.as_chunks_mut::<PAGE_SIZE>();
        match (marks.get_mut(page.wrapping_sub(ROM)), kind) {
            (Some(marks), PageKind::Rom) => z80::mark_passages(bytes, marks),
            (Some(marks), _) => marks.fill(NO_PASSAGE),
            (None, _) => {}
        }
    }

    pub fn kinds(&self) -> &PageKinds {
        &self.kinds
    }

    pub(super) fn arena(&self) -> &Arena {
        &self.arena
    }

    pub(super) fn parts(&mut self) -> (&mut Arena, &PageKinds, &Marks) {
        (&mut self.arena, &self.kinds, &self.marks)
    }

    pub fn ram(&self) -> &[u8] {
        let pages = self.kinds[..ROM].iter().filter(|&&it| it == PageKind::Ram);
        &self.arena[..pages.count() * PAGE_SIZE]
    }

    pub fn footprints(&mut self) -> &mut Footprints {
        self.arena.last_chunk_mut().expect("the arena is larger")
    }

    pub fn page(&self, page: usize) -> &Page {
        &self.arena.as_chunks().0[page]
    }

    /// For RAM. A ROM is changed by [installing](Self::install) it.
    pub fn page_mut(&mut self, page: usize) -> &mut Page {
        &mut self.arena.as_chunks_mut().0[page]
    }

    pub fn save(&self, state: &mut NewState<'_>) {
        let kinds = self.kinds.map(|kind| kind as u8);
        let pages = self.kinds.iter().zip(self.arena.chunks_exact(PAGE_SIZE));
        let present =
            pages.filter_map(|(&kind, bytes)| (kind != PageKind::Absent).then_some(bytes));
        state.section_of(SECTION, [&kinds[..]].into_iter().chain(present));
    }

    pub(super) fn restore(&mut self, saved: SavedMemory<'_>) {
        let mut pages = saved.pages.iter();
        for (page, kind) in saved.kinds.into_iter().enumerate() {
            let was = std::mem::replace(&mut self.kinds[page], kind);
            if let Some(bytes) = (kind != PageKind::Absent).then(|| pages.next()).flatten() {
                // A ROM is nearly always the one that is there, and marked, already.
                if (was, kind) != (PageKind::Rom, PageKind::Rom) || self.page(page) != bytes {
                    self.install(page, kind, bytes);
                }
            } else if was != PageKind::Absent {
                self.page_mut(page).fill(0);
            }
        }
    }
}

/// Memory that has been read and checked. Its pages are still in the state's own bytes.
pub(super) struct SavedMemory<'a> {
    kinds: PageKinds,
    pages: &'a [Page],
}

impl<'a> SavedMemory<'a> {
    pub fn read(state: &Sections<'a>) -> Result<Self, StateError> {
        state.read(SECTION, |input: &mut Reader<'a>| {
            let kinds: PageKinds = input.get()?;
            let count = kinds.iter().filter(|&&it| it != PageKind::Absent).count();
            if count > MOST_PAGES {
                return Err(StateError::Invalid("amount of memory"));
            }
            let (pages, _) = input.bytes(count * PAGE_SIZE)?.as_chunks();
            Ok(Self { kinds, pages })
        })
    }
}
