//! One frame, from its interrupt to the next.

use super::board::Board;
use super::bus;
use super::disks::stand_in;
use super::port_fe::{Access, SPEAKER, Watch};
use super::{cassette, snow};
use crate::chips::z80::Registers;
use crate::machine::census::Census;
use crate::machine::model::Model;
use crate::machine::{Effort, Reads, Report, Wanted};

pub struct Frame<'a> {
    pub cpu: &'a mut Registers,
    pub ticks: u32,
    pub board: Board<'a>,
    /// Takes the cassette's place at the keyboard's port, in a copy of the machine.
    pub census: Option<Box<Census>>,
}

impl Frame<'_> {
    pub fn run(&mut self, wanted: Wanted) -> Report {
        self.run_start(wanted);
        self.run_to_end()
    }

    /// As far as the interrupt.
    pub fn run_start(&mut self, wanted: Wanted) {
        self.begin(wanted);
        self.board.set_in_border(true);
        self.run_interrupt_window();
    }

    /// In three parts: above the paper, beside it and below it.
    pub fn run_to_end(&mut self) -> Report {
        let paper = self.board.paper_time();
        self.run_until(paper.start);
        self.board.set_in_border(false);
        self.run_until(paper.end);
        self.board.catch_up_beam(paper.end);
        self.board.set_in_border(true);
        self.run_until(self.board.frame_ticks());
        self.end();
        self.board.report
    }

    pub fn begin(&mut self, wanted: Wanted) {
        let board = &mut self.board;
        board.beam.begin_frame(board.video, wanted.picture);
        board.sound.begin_frame(wanted.sound);
        board.watch = Watch::new(board.deck.is_idle() && self.census.is_none());
        *board.reads = Reads::default();
        *board.effort = Effort(board.frame_ticks());
    }

    /// The interrupt is a short pulse, so the CPU need only look for it at the frame's start.
    pub fn run_interrupt_window(&mut self) {
        while self.ticks < self.board.spec.interrupt_ticks {
            if self.cpu.accepts_interrupt() && !self.board.latches.blocks_interrupt() {
                self.ticks = bus::interrupt(self.cpu, &mut self.board, self.ticks);
            } else {
                self.run_until(self.ticks + 1);
            }
        }
    }

    /// Runs whole instructions until the deadline.
    pub fn run_until(&mut self, deadline: u32) {
        while self.ticks < deadline {
            if self.board.model == Model::Pentagon || self.board.leaves_footprints {
                self.board.fetches_left = i32::MAX;
                self.run_watched(deadline);
            } else if snow::falls(&self.board, self.cpu.i) {
                self.ticks = snow::step(self.cpu, &mut self.board, self.ticks);
            } else {
                self.ticks = bus::run(self.cpu, &mut self.board, self.ticks, deadline);
            }
            let (cpu, board) = (&mut *self.cpu, &mut self.board);
            match (board.watch.stopped_for.take(), &mut self.census) {
                (Some(Access::Read { port, value }), Some(census)) => {
                    census.note(cpu, board.memory.view(), port, value)
                }
                (None, _) | (_, Some(_)) => {}
                (Some(access), None) => {
                    self.ticks = cassette::serve(cpu, board, self.ticks, access, deadline)
                }
            }
        }
    }

    /// Runs until the deadline, the last of the fetches that are left, or a call for help.
    #[inline(never)]
    pub fn run_watched(&mut self, deadline: u32) {
        self.ticks = bus::run_watched(self.cpu, &mut self.board, self.ticks, deadline);
        if std::mem::take(&mut self.board.calls_stand_in) {
            self.ticks = stand_in::serve(self.cpu, &mut self.board, self.ticks);
        }
    }

    pub fn end(&mut self) {
        let end = self.board.frame_ticks();
        let board = &mut self.board;
        self.ticks -= end;
        board.catch_up_beam(end);
        board.video.frames = board.video.frames.wrapping_add(1);
        board.tape_level(end);
        if board.watch.written & SPEAKER != 0 {
            board.deck.note_sound();
        }
        board.deck.end_frame(end, self.cpu.iff1);
        if board.model.drive().is_some() {
            board.end_disk_frame(end);
        }
        board.sound.end_frame();
        board.printer.end_frame(board.spec.frame_ticks());
    }
}
