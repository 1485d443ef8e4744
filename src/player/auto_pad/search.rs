//! The trials of one scene, round by round.

use super::doubts::MOST_REPEATS;
use super::films::{Pace, Script};
use super::findings::{Finding, Findings};
use super::habits;
use super::look::Look;
use super::scene::News;
use super::situation::Situation;
use super::stage::{Original, Stage};
use super::trials::{SLANTS, Trials};
use super::verdict::{self, Verdict};
use super::vetting::Vetting;
use crate::machine::{Joystick, Key, Keys, Tested};
use crate::state::persist;

/// A ladder may test this many keys more than the rest of a game.
const KEYS_OF_A_LADDER: usize = 2;
/// With code in this many new pages, a player who was helpless may have come to life.
const PAGES_OF_NEWS: u32 = 4;

/// A large program that picks out its keys is looked at in so many rounds, unasked, in case it has more.
const ROUNDS_OF_HOPE: u8 = 3;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Search {
    pub look: Look,
    pub findings: Findings,
    pub joystick_works: bool,
    /// What is left of this round: pushes of the joystick, keys, and a last check.
    pushes: u8,
    to_try: Keys,
    vetting: Vetting,
    pub script: Script,
    /// Weighing many keys takes as long as trying them, so it has a frame to itself.
    pub awaits_verdict: bool,
    /// Those that have ended.
    pub rounds: u8,
    /// Since the last of them.
    has_new_code: bool,
    /// Controls have been found,
    pub is_play: bool,
    /// and more trials could add little.
    pub is_sure: bool,
    /// The keys that would pause the game or leave it.
    pub harmful: Keys,
}

persist!(Search {
    look,
    findings,
    joystick_works,
    pushes,
    to_try,
    vetting,
    script,
    awaits_verdict,
    rounds,
    has_new_code,
    is_play,
    is_sure,
    harmful
});

impl Search {
    /// After so many rounds, even the player's pushes bring no more.
    pub const MOST_ROUNDS: usize = 6;

    pub fn new(look: Look) -> Self {
        Self {
            look,
            ..Self::default()
        }
    }

    /// Whether the program is still in this scene, after that news. Once play has been seen it may
    /// test fewer keys, or no joystick, as in a jump.
    pub fn is_of(&self, new: &Look, news: News) -> bool {
        let (old, is_same_screen) = (&self.look, news < News::Screen);
        let inputs = |it: &Look| {
            (
                it.tested.keys,
                it.tested.scans,
                it.tested.is_basic,
                it.reads_joystick,
            )
        };
        let has_same_inputs = match self.is_sure || self.has_seen_play() {
            true => {
                (new.tested.keys - old.tested.keys).len() <= KEYS_OF_A_LADDER
                    && (new.reads_joystick == old.reads_joystick
                        || old.reads_joystick && is_same_screen)
            }
            false if new.code.is_empty() => inputs(new) == inputs(old) && news < News::NewReads,
            false => inputs(new) == inputs(old) && is_same_screen,
        };
        has_same_inputs && new.has_code_of(old)
    }

    /// Whether the program picks out the controls that were found here, whatever else it does. A
    /// scan would not show if they had been changed. While there is time to spare, those that left
    /// doubt are tried afresh, as is a joystick in other code: a title may take one that play does not.
    pub fn has_controls_of(&self, new: &Look, now: &Situation) -> bool {
        let (keys, old) = (new.tested.keys, self.look.tested.keys);
        let is_telling = match self.joystick_works {
            true => new.reads_joystick && (!now.can_spare || new.has_code_of(&self.look)),
            false => {
                (keys & old).len() >= Tested::FEWEST_CONTROLS
                    && new.reads_joystick == self.look.reads_joystick
            }
        };
        let is_trusted = self.is_sure && self.has_seen_play() || self.is_play && !now.can_spare;
        is_trusted && is_telling && ((keys - old) | (old - keys)).len() <= KEYS_OF_A_LADDER
    }

    pub fn has_seen_play(&self) -> bool {
        self.joystick_works || self.is_play && self.findings.keys_that(Finding::goes_far).len() >= 2
    }

    /// Takes in a later look at the same scene.
    pub fn follow(&mut self, new: Look) {
        let old = &mut self.look;
        self.has_new_code |= (new.code - old.code).len() >= PAGES_OF_NEWS;
        old.code |= new.code;
        old.tested.named |= new.tested.named;
        let keys = old.tested.keys | new.tested.keys;
        if keys != old.tested.keys {
            (old.tested, self.is_sure) = (Tested { keys, ..new.tested }, self.joystick_works);
        }
    }

    pub fn is_in_round(&self) -> bool {
        self.pushes > 0 || !self.to_try.is_empty() || self.vetting.is_due()
    }

    /// Whether it is time to go over the keys that left doubt.
    pub fn wants_repeat(&self, now: &Situation) -> bool {
        let listens = self.look.reads_joystick || !self.look.tested.possible().is_empty();
        // A program that scans the keyboard does so in the same way once play has begun.
        let may_begin = now.awaits_play
            && (self.look.tested.scans || self.rounds < ROUNDS_OF_HOPE)
            && !self.look.is_small();
        let is_hopeful =
            listens && (now.is_asked || self.has_new_code || may_begin || self.may_be_slow());
        (1..Self::MOST_ROUNDS).contains(&self.rounds.into())
            && is_hopeful
            && now.can_spare
            && !(self.is_sure || self.is_in_round())
    }

    /// What has been found, less what any key does. Only guesses or a great many keys can tell
    /// what that is.
    fn own_findings(&self) -> Findings {
        const ENOUGH_GUESSES: usize = 5;
        const ENOUGH_KEYS: usize = 18;
        let tried = self.findings.tried;
        let guesses = tried - self.look.tested.keys;
        match guesses.len() >= ENOUGH_GUESSES || tried.len() >= ENOUGH_KEYS {
            true => self.findings.without_crowd(),
            false => self.findings.clone(),
        }
    }

    pub fn begin_round(&mut self, now: &Situation) {
        let repeats = self.wants_repeat(now);
        self.script.pace = self.pace(now);
        self.script.is_basic = self.look.tested.is_basic;
        // Guesses that came to nothing may have been made before play began.
        if repeats && self.look.tested.scans && !self.is_play && !now.wants_marks {
            self.findings = Findings::default();
        }
        let findings = &self.own_findings();
        let doubts = now.doubts(findings, &self.look);
        self.to_try |= match now.wants_marks {
            true => self.look.tested.possible() - findings.tried,
            false if self.joystick_works => self.stray(),
            false => doubts.untried() | doubts.unclear(now.assigned).filter(|_| repeats),
        };
        if self.look.reads_joystick && !self.joystick_works && (repeats || self.rounds == 0) {
            self.pushes = SLANTS.len() as u8;
        }
        self.has_new_code &= !repeats;
        // With nothing to try again, the round is over as it begins.
        self.rounds += u8::from(repeats && !self.is_in_round());
    }

    /// Whether BASIC has acted on a few keys that it names, and perhaps had no time to show it.
    fn may_be_slow(&self) -> bool {
        let named = self
            .findings
            .keys_that(|it| it.is_heard() && !it.leads_away())
            & self.look.tested.named;
        self.rounds > 0
            && self.script.pace < Pace::Slowest
            && !self.has_seen_play()
            && habits::may_steer(named)
            && named.len() <= MOST_REPEATS
    }

    fn pace(&self, now: &Situation) -> Pace {
        let tested = &self.look.tested;
        let only_probes = tested.scans && !self.is_play && !now.is_asked;
        let is_zx81_basic = tested.is_basic && tested.is_for_zx81 && !tested.scans;
        match self.script.pace {
            Pace::Slowest => Pace::Slowest,
            _ if is_zx81_basic || self.may_be_slow() && self.wants_repeat(now) => Pace::Slowest,
            _ if !self.look.is_slow() && (self.rounds == 0 || only_probes) => Pace::Quick,
            _ => Pace::Slow,
        }
    }

    /// Returns the work that it has done, in frames of a busy program.
    pub fn try_next(&mut self, original: Original<'_>, stage: &mut Stage, now: &Situation) -> u32 {
        let script = self.script;
        let mut trials = stage.trials(original, script);
        while trials.have_room() && self.is_in_round() && self.script == script {
            match self.to_try.iter().next() {
                _ if self.pushes > 0 => self.try_joystick(&mut trials),
                Some(key) => self.try_key(key, &mut trials, now),
                None => self.findings.convict(self.vetting.go_on(&mut trials)),
            }
        }
        trials.spent()
    }

    fn try_key(&mut self, key: Key, trials: &mut Trials<'_>, now: &Situation) {
        let tested = self.look.tested;
        let is_guess = !tested.keys.contains(key) && key != Key::SPACE;
        let crowd = is_guess.then(|| self.findings.crowd());
        let finding = Finding::of(trials.hold(Some(key), Joystick::empty(), crowd));
        let keys = self.spoken_for(key, &finding);
        self.findings.add(keys, &finding);
        self.to_try = self.to_try - keys;

        // BASIC's trials are too long to spend on the rest of a menu that nobody is looking at.
        let may_take_any_key = tested.scans && tested.keys.len() < Tested::FEWEST_CONTROLS
            || tested.is_basic && !now.wants_marks;
        if may_take_any_key && self.findings.assume_any_key(tested.keys) {
            self.to_try = Keys::default();
        } else if self.script.foil.is_none()
            && let Some(foil) = self.findings.foil(tested.picked())
        {
            self.script.foil = Some(foil);
            self.to_try |= std::mem::take(&mut self.findings).tried;
        }
    }

    /// The keys that a trial of this one speaks for. A program that finds a key down in a row may
    /// look again later to see which way to go, so keys that may steer speak only for themselves.
    fn spoken_for(&self, key: Key, finding: &Finding) -> Keys {
        let twins = self.look.tested.order.twins(key);
        let may_steer = finding.goes_across() || twins.any(|it| self.findings.of(it).goes_across());
        match may_steer || habits::is_digit(key) {
            true => key.into(),
            false => twins & self.to_try,
        }
    }

    fn try_joystick(&mut self, trials: &mut Trials<'_>) {
        self.pushes -= 1;
        let (tested, push) = (
            &self.look.tested,
            SLANTS[usize::from(self.pushes) % SLANTS.len()],
        );
        let has_keys = tested.scans || habits::may_steer(tested.keys - Key::SPACE.into());
        let it = Finding::of(trials.hold(self.script.foil, push, None));
        // A joystick that is only read may still change the program's timing.
        if !it.leads_away() && (it.goes_far() || it.runs_code() || it.changes_screen && !has_keys) {
            (self.joystick_works, self.pushes, self.to_try) = (true, 0, self.stray());
        }
    }

    /// SPACE has a button of its own, so it is tried for the harm that it might do. A game may look
    /// for its pause too seldom, or too far from the port, for a look to have seen that.
    fn stray(&self) -> Keys {
        Keys::from(Key::SPACE) - self.findings.tried
    }

    fn may_guess(&self, verdict: &Verdict, now: &Situation) -> bool {
        let is_picked =
            |key: Option<Key>| key.is_some_and(|it| self.look.tested.picked().contains(it));
        let lacks_nothing = verdict.keys[0].is_some_and(|keys| keys.into_iter().all(is_picked));
        let has_time = !self.findings.tried.is_empty()
            || now.can_spare
            || now.can_probe && !self.look.is_small();
        has_time && !self.is_sure && !lacks_nothing
    }

    /// Call when the round has run out of keys. It may go on with others.
    pub fn judge(&mut self, now: &Situation) -> Verdict {
        let findings = &self.own_findings();
        let verdict = match self.joystick_works {
            true => Verdict::default(),
            false => verdict::judge(findings, &self.look, &now.typed),
        };
        self.is_play = self.joystick_works || verdict.keys[0].is_some();
        self.is_sure = self.joystick_works || verdict.is_sure;
        let harms = |it: &Finding| it.stalls || it.is_sweeping();
        // A shift is seldom a second weapon, and often a pause that no trial would show.
        let shifts = Keys::from_iter([Key::CAPS_SHIFT, Key::SYMBOL_SHIFT]);
        self.harmful = (self.findings.keys_that(harms) | shifts).filter(|_| self.is_play);
        let guesses = now.doubts(findings, &self.look).guesses();
        self.to_try = guesses.filter(|_| self.may_guess(&verdict, now));
        if self.is_play {
            // A key that only habit has put on the pad may do harm too.
            self.to_try |= (verdict.given() - self.findings.tried) | self.stray();
            if self.to_try.is_empty() {
                self.vetting.add(&verdict, findings);
            }
        }
        self.rounds = self.rounds.saturating_add((!self.is_in_round()).into());
        verdict
    }
}
