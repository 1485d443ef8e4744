//! The CPU's longest repetitions, `HALT` and the block loads, done without a cycle for each.

use super::board::Board;
use super::video::LINES;
use crate::chips::z80::{BlockLoad, FETCH_TICKS};
use crate::machine::address_space::Place;
use crate::machine::memory::{ARENA_SIZE, PAGE_SIZE};

impl Board<'_> {
    /// Copies at once as many bytes as nothing could delay, see or interrupt.
    #[inline(never)]
    pub fn repeat_load(&mut self, load: BlockLoad, t: u32) -> u16 {
        let map = &self.memory.map;
        let (source, target) = (map.reading(load.source), map.writing(load.target));
        let [prefix, opcode] = [0, 1].map(|it| map.reading(load.pc.wrapping_add(it)));
        let is_contended = [source, target, prefix, opcode]
            .map(Place::is_contended)
            .contains(&true);
        let (mut until, paper) = (self.deadline, self.paper_time());
        if is_contended && t < paper.end {
            until = until.min(paper.start);
        } else if target.is_contended() {
            self.catch_up_beam(t);
        }
        let time = until.saturating_sub(t + 1) / BlockLoad::TICKS;

        let (from, to, step) = (source.index(), target.index(), load.direction as usize);
        let room_in_page = |at: usize| if step == 1 { !at } else { at } % PAGE_SIZE;
        let distance_to = |code: Place| code.index().wrapping_sub(to).wrapping_mul(step);
        let count = usize::from(load.repeats)
            .min(time as usize)
            .min(room_in_page(from).min(room_in_page(to)))
            .min(distance_to(prefix).min(distance_to(opcode)));
        // One by one, as a fill counts on reading what it has just written.
        for offset in (0..count).map(|done| done.wrapping_mul(step)) {
            let [from, to] = [from, to].map(|it| it.wrapping_add(offset) % ARENA_SIZE);
            self.memory.arena[to] = self.memory.arena[from];
        }
        count as u16
    }

    /// How many fetches a halted CPU makes before the deadline, and when the last one ends.
    #[inline(never)]
    pub fn halted_fetches(&self, place: Place, t: u32, deadline: u32) -> (u32, u32) {
        let run_freely = |(fetches, t): (u32, u32), until: u32| {
            let more = until.saturating_sub(t).div_ceil(FETCH_TICKS);
            (fetches + more, t + more * FETCH_TICKS)
        };
        if !place.is_contended() {
            return run_freely((0, t), deadline);
        }
        let (start, line) = (self.spec.first_contended, self.spec.line_ticks);
        let end = deadline.min(start + LINES as u32 * line);
        let (mut fetches, mut t) = run_freely((0, t), deadline.min(start));
        while t < end {
            let (fetches_before, line_later) = (fetches, t + line);
            while t < end.min(line_later) {
                t += self.delays.at(t) + FETCH_TICKS;
                fetches += 1;
            }
            // Once the CPU has fallen into step with the video chip, every line is the same.
            if t == line_later {
                let lines = end.saturating_sub(t) / line;
                fetches += lines * (fetches - fetches_before);
                t += lines * line;
            }
        }
        run_freely((fetches, t), deadline)
    }
}
