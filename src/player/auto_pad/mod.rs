//! The automatic pad: finds a game's controls by trying them on a copy of the machine.
//!
//! When the [`scene`] seems to have changed and the [`schedule`] allows, it takes a [`look`] at the
//! program, and a round of the [`search`] may begin. That gives its [`doubts`] their [`trials`] on the
//! [`stage`], a few in each frame and all from one [`start`]. Beside the usual [`films`], each key's
//! [`motion`] and [`traces`] go into the [`findings`]. Their [`clues`], the [`habits`] of the time and
//! what the player has [`typed`] earn [`points`] for the [`verdict`]. After its [`completion`] and
//! [`vetting`], the [`handover`] decides what becomes of it. The [`budget`] bounds it all.

mod actor;
mod budget;
mod clues;
mod completion;
mod direction;
mod doubts;
mod films;
mod findings;
mod habits;
mod handover;
mod look;
mod marks;
mod motion;
mod points;
mod scene;
mod schedule;
mod search;
mod situation;
mod stage;
mod start;
mod traces;
mod trials;
mod typed;
mod verdict;
mod vetting;

pub use stage::{Original, Stage};
pub use start::Differences;

use super::controls::{PADS, Steering};
use crate::machine::{Editor, Joystick, Key, Keys, Lines};
use crate::state::persist;
use budget::Budget;
use look::Look;
use scene::{News, Scene};
use schedule::Schedule;
use search::Search;
use situation::Situation;
use typed::Typed;

/// Most games go round their loop within this many frames. BASIC and some others take longer.
const LOOK_FRAMES: usize = 6;
const SLOW_LOOK_FRAMES: usize = 12;

/// What the player is doing.
#[derive(Clone, Copy)]
pub struct Hands {
    /// What the machine has had from them.
    pub lines: Lines,
    pub push: [Joystick; PADS],
    pub have_keyboard_open: bool,
}

impl Hands {
    fn steer(&self) -> bool {
        !self.push.iter().all(Joystick::is_empty)
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct AutoPad {
    pub is_on: bool,
    /// What each pad should do from its next press on.
    pub steering: [Steering; PADS],
    /// What the first pad has was sure, in this scene or an earlier one.
    has_steered: bool,
    scene: Scene,
    schedule: Schedule,
    search: Search,
    /// The last scene of play, to come back to after a pause or the loss of a life.
    last_play: Search,
    typed: Typed,
    budget: Budget,
    clock: u8,
}

persist!(AutoPad {
    is_on,
    steering,
    has_steered,
    scene,
    schedule,
    search,
    last_play,
    typed,
    budget,
    clock
});

impl AutoPad {
    pub fn new(is_on: bool) -> Self {
        Self {
            is_on,
            ..Self::default()
        }
    }

    /// With keys that were found earlier. It looks at the program afresh.
    pub fn with(is_on: bool, steering: [Steering; PADS]) -> Self {
        Self {
            steering,
            has_steered: steering[0] != Steering::Unknown,
            schedule: Schedule::AT_ONCE,
            ..Self::new(is_on)
        }
    }

    /// The keys that would pause the game that is being played. Once it is paused there are none,
    /// as the same key may be the way to go on.
    pub fn pausing_keys(&self) -> Keys {
        let is_busy = self.search.look.tested.possible().is_empty() && !self.search.is_play;
        let play = if is_busy {
            &self.last_play
        } else {
            &self.search
        };
        play.harmful - self.assigned()
    }

    /// Call when a button has been kept from pressing one of those. The game may have paused unseen.
    pub fn look_again(&mut self) {
        self.schedule.rouse();
        self.hear(News::NewReads);
    }

    /// Call when the on-screen keyboard opens. Its marks must not come from trials that were made
    /// before the program was ready.
    pub fn forget_prompt(&mut self) {
        if self.is_on && !self.search.is_play {
            (self.search, self.schedule) = (Search::default(), Schedule::AT_ONCE);
        }
    }

    /// The keys that do something now, if they are few enough to be worth marking.
    pub fn marks(&self) -> Keys {
        marks::all(&self.search.findings, &self.search.look.tested)
    }

    pub fn first_mark(&self) -> Option<Key> {
        marks::first(&self.search.findings, &self.search.look.tested)
            .filter(|_| self.schedule.news == News::None)
    }

    /// Call after each of the player's frames in which the program had the machine to itself.
    pub fn follow(&mut self, original: Original<'_>, hands: Hands, stage: &mut Stage) {
        let Original {
            machine,
            memory,
            idle,
        } = original;
        self.clock = self.clock.wrapping_add(1);
        self.schedule.tick();
        self.budget.earn(self.clock);
        let news = self
            .scene
            .follow(machine, memory, self.clock, hands.lines != idle);
        self.hear(news);
        if hands.lines != idle && !hands.steer() {
            self.hear_keys(hands.lines);
        }
        if self.is_lost() && hands.steer() {
            self.budget.rescue();
        }
        let now = self.situation(hands);
        if std::mem::take(&mut self.search.awaits_verdict) {
            return self.judge(&now);
        }
        let looks = self.wants_look(&now);
        let has_work = (looks || self.search.is_in_round()) && self.budget.can_go_on();
        if !has_work && self.steering == [Steering::Unknown; PADS] {
            return;
        }
        if let Some(Editor::LowerScreen(_) | Editor::Menus) = machine.status(memory).editor {
            return self.stand_by();
        }
        if !has_work {
            return;
        }
        let script = self.search.script;
        let spent = match looks {
            true => self.look(original, stage, &now),
            false => self.search.try_next(original, stage, &now),
        };
        if self.search.script != script {
            stage.start.forget();
        }
        self.budget.spend(spent, now.wants_marks);
        self.search.awaits_verdict =
            !self.search.is_in_round() && (!looks || self.search.rounds == 0);
    }

    /// Whether more trials may follow from the same start.
    pub fn is_in_round(&self) -> bool {
        (self.search.is_in_round() || self.search.awaits_verdict) && self.budget.can_go_on()
    }

    fn hear(&mut self, news: News) {
        let (can_spare, reads) = (self.budget.can_spare(), self.scene.reads());
        (self.schedule).hear(news, &self.search, can_spare, reads.joysticks[0]);
    }

    /// The player is pressing keys, and not by the joystick. After a prompt that scans the keyboard,
    /// the game may scan it in the same way, and change too little of the screen to be news.
    fn hear_keys(&mut self, lines: Lines) {
        let is_control = self.assigned().any(|key| lines.is_down(key));
        if !(is_control && self.search.is_play) {
            self.budget.expect_new_scene();
            self.schedule.rouse();
        }
        if !(is_control && self.search.has_seen_play()) {
            self.typed.note(lines);
        }
        let is_prompt = self.search.look.tested.scans && !self.search.is_play;
        if is_prompt && self.marks().any(|key| lines.is_down(key)) {
            self.hear(News::Screen);
        }
    }

    /// The ROM's editor takes every key. Whatever follows it is a new scene.
    fn stand_by(&mut self) {
        if self.search.look != Look::default() || self.steering != [Steering::Unknown; PADS] {
            (self.search, self.last_play, self.steering, self.has_steered) = Default::default();
        }
        self.schedule = Schedule::AT_ONCE;
    }

    /// Whether no controls have been found, in this scene or an earlier one.
    fn is_lost(&self) -> bool {
        !self.search.is_play && !self.last_play.is_play
    }

    fn assigned(&self) -> Keys {
        let keys = self.steering[0].keys().unwrap_or_default();
        keys.into_iter().flatten().collect()
    }

    fn situation(&self, hands: Hands) -> Situation {
        // A game that picks out its keys in play is only at a prompt when it scans them all.
        let scans = |search: &Search| search.look.tested.scans;
        let is_prompt = self.last_play.is_sure && !scans(&self.last_play) && scans(&self.search);
        Situation {
            assigned: self.assigned(),
            typed: self.typed,
            is_asked: hands.steer() && !is_prompt && self.budget.can_spare(),
            wants_marks: hands.have_keyboard_open,
            can_spare: self.budget.can_spare(),
            can_probe: self.is_lost() && self.budget.can_begin(),
            awaits_play: self.is_lost() && self.budget.has_plenty(),
        }
    }

    fn wants_look(&self, now: &Situation) -> bool {
        let (search, tested) = (&self.search, &self.search.look.tested);
        let is_idle = !search.is_in_round();
        if now.wants_marks && is_idle && !(tested.possible() - search.findings.tried).is_empty() {
            return true;
        }
        // BASIC may take longer than a look to come round to its `INKEY$`.
        let awaits_basic = self.scene.reads().has_called_scan()
            && tested.possible().is_empty()
            && !search.is_sure
            && now.can_spare;
        let is_due = self.schedule.news > News::Small
            || is_idle
                && (self.schedule.news == News::Small || awaits_basic || search.wants_repeat(now));
        self.schedule.has_waited() && is_due && (self.budget.can_begin() || now.wants_marks)
    }

    /// Returns the frames that it has taken.
    fn look(&mut self, original: Original<'_>, stage: &mut Stage, now: &Situation) -> u32 {
        let is_slow = self.scene.reads_seldom() || self.search.look.is_slow();
        let frames = if is_slow {
            SLOW_LOOK_FRAMES
        } else {
            LOOK_FRAMES
        };
        let look = stage.look(original, frames, self.scene.reads().joysticks[0]);
        let news = std::mem::take(&mut self.schedule.news);
        if !self.search.is_of(&look, news) && !self.search.has_controls_of(&look, now) {
            self.enter(look, now);
            stage.start.forget();
        } else if !self.search.is_in_round() {
            stage.start.forget();
        }
        self.search.follow(look);
        self.search.begin_round(now);
        self.schedule.note_look(&self.search);
        frames as u32
    }

    fn enter(&mut self, look: Look, now: &Situation) {
        if self.is_lost() && !look.is_small() {
            self.budget.pardon();
        }
        let left = std::mem::replace(&mut self.search, Search::new(look));
        if self.last_play.has_controls_of(&look, now) {
            self.search = self.last_play.clone();
            self.judge(now);
        } else if left.is_sure || left.is_play && !self.last_play.is_sure {
            self.last_play = left;
        }
    }

    fn judge(&mut self, now: &Situation) {
        let rounds = self.search.rounds;
        let verdict = self.search.judge(now);
        if self.search.is_in_round() && !self.search.is_sure {
            return;
        }
        let round = handover::Round {
            search: &self.search,
            verdict,
            reads_joystick: self.scene.reads().joysticks,
            has_steered: self.has_steered,
        };
        let earlier = self.steering;
        self.steering = round.steering_after(earlier);
        self.has_steered =
            self.search.is_sure || self.has_steered && self.steering[0] == earlier[0];
        if self.search.has_seen_play() {
            self.budget.settle_for_play();
        }
        self.schedule.note_round(rounds);
    }
}
