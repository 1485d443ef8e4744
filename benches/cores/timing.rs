//! What is timed, and how.

use crate::support::{Machine, Wanted};
use cpu_time::ProcessTime;

const ROUNDS: usize = 5;
const ROLLBACK_FRAMES: usize = 8;

pub struct Measure {
    pub name: &'static str,
    repeats: u32,
    step: fn(&mut Subject),
}

pub const MEASURES: [Measure; 5] = [
    Measure {
        name: "frame",
        repeats: 300,
        step: Subject::frame,
    },
    Measure {
        name: "hidden",
        repeats: 300,
        step: Subject::hidden_frame,
    },
    Measure {
        name: "save",
        repeats: 100,
        step: Subject::save,
    },
    Measure {
        name: "load",
        repeats: 100,
        step: Subject::load,
    },
    Measure {
        name: "rollback",
        repeats: 20,
        step: Subject::rollback,
    },
];

/// Microseconds for each of `MEASURES`.
pub type Figures = [f64; MEASURES.len()];

pub struct Subject {
    machine: Machine,
    start: Vec<u8>,
    scratch: Vec<u8>,
}

impl Subject {
    pub fn new(mut machine: Machine) -> Self {
        let start = machine.save_state();
        Self {
            scratch: start.clone(),
            start,
            machine,
        }
    }

    fn frame(&mut self) {
        self.machine.run(1);
    }

    /// As in run-ahead or a netplay replay: the frontend wants neither picture nor sound.
    fn hidden_frame(&mut self) {
        self.machine.wanted = Wanted::empty();
        self.machine.run(1);
        self.machine.wanted = Wanted::BOTH;
    }

    fn save(&mut self) {
        assert!(
            self.machine.save_state_into(&mut self.scratch),
            "the core could not save"
        );
    }

    fn load(&mut self) {
        assert!(
            self.machine.load_state(&self.start),
            "the core could not load its own state"
        );
    }

    /// What a late netplay packet costs.
    fn rollback(&mut self) {
        self.load();
        for _ in 0..ROLLBACK_FRAMES {
            self.hidden_frame();
            self.save();
        }
        self.frame();
    }

    /// Every batch starts from the same state, so that each does the same work.
    fn time(&mut self, measure: &Measure) -> f64 {
        self.load();
        let clock = ProcessTime::now();
        for _ in 0..measure.repeats {
            (measure.step)(self);
        }
        clock.elapsed().as_secs_f64() * 1e6 / f64::from(measure.repeats)
    }
}

/// The best of several rounds. The cores take turns, so a busy spell slows them alike.
pub fn compare(subjects: &mut [Subject]) -> Vec<Figures> {
    let mut best = vec![[f64::INFINITY; MEASURES.len()]; subjects.len()];
    for _ in 0..ROUNDS {
        for (column, measure) in MEASURES.iter().enumerate() {
            for (subject, figures) in subjects.iter_mut().zip(&mut best) {
                figures[column] = figures[column].min(subject.time(measure));
            }
        }
    }
    best
}

pub fn geometric_mean(rows: &[Figures]) -> Figures {
    let mean_log =
        |column: usize| rows.iter().map(|row| row[column].ln()).sum::<f64>() / rows.len() as f64;
    std::array::from_fn(|column| mean_log(column).exp())
}
