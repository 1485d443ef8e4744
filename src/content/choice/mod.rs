//! Chooses the machine for a piece of content: by what the file says, then by tags in its name,
//! then by what is in it. `docs/formats.md` gives the rules.

mod clues;
mod machine_code;
mod tags;

use super::cartridge::Bank;
use super::snapshot::Origin;
use super::{Content, Snapshot};
use crate::model::{Model, Paging};
use crate::tape::Tape;
use clues::Clues;
pub use clues::Rom;

/// The user's options.
#[derive(Clone, Copy, Debug)]
pub struct Wishes {
    /// `None` leaves the choice to the core.
    pub model: Option<Model>,
    /// For content that gives no sign.
    pub default_model: Option<Model>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub model: Model,
    /// The ROM that the content is known to depend on, for models that can have either.
    pub rom: Option<Rom>,
    pub reason: Reason,
    /// The content sets a ULAplus palette, which the user may want to allow.
    pub uses_ulaplus: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// There is no content.
    Nothing,
    /// The user's model, and what about the content speaks against it.
    Set(Option<&'static str>),
    /// Why the content asks for this model.
    Told(&'static str),
    /// The content cannot run on the user's model, and why.
    Overruled(Model, &'static str),
}

pub fn choose(content: &Content, wishes: Wishes) -> Choice {
    let default = wishes.default_model.unwrap_or(Model::Spectrum48);
    let (model, rom, reason) = if let Some(snapshot) = &content.snapshot {
        let (model, reason) = for_snapshot(snapshot, content.cartridge.is_some(), wishes.model);
        (model, rom_of(snapshot, content), reason)
    } else if content.cartridge.is_some() {
        let (model, reason) = for_cartridge(content, wishes);
        (model, Some(Rom::Timex), reason)
    } else if let Some((_, tape)) = content.tapes.first() {
        return for_tape(tape, &content.names, wishes.model, default);
    } else {
        let model = wishes.model.or(wishes.default_model);
        (model.unwrap_or(Model::Ts2068), None, Reason::Nothing)
    };
    Choice {
        model,
        rom,
        reason,
        uses_ulaplus: false,
    }
}

pub fn has_dock(model: Model) -> bool {
    matches!(model, Model::Ts2068 | Model::Tc2068)
}

fn for_cartridge(content: &Content, wishes: Wishes) -> (Model, Reason) {
    let tagged = content.names.iter().find_map(|name| tags::in_name(name));
    let mut preferred = tagged.into_iter().chain(wishes.default_model);
    let own = preferred.find(|&model| has_dock(model));
    let own = own.unwrap_or(Model::Ts2068);
    match wishes.model {
        None => (own, Reason::Told("this is a Timex cartridge")),
        Some(set) if has_dock(set) => (set, Reason::Set(None)),
        Some(set) => (own, Reason::Overruled(set, NO_DOCK)),
    }
}

fn for_snapshot(snapshot: &Snapshot, has_cartridge: bool, set: Option<Model>) -> (Model, Reason) {
    let why = match snapshot.origin {
        Origin::Program => "as the snapshot says",
        Origin::Picture => "to show this screen",
    };
    let Some(set) = set else {
        return (snapshot.model, Reason::Told(why));
    };
    match obstacle(snapshot, set).or((has_cartridge && !has_dock(set)).then_some(NO_DOCK)) {
        Some(obstacle) if set != snapshot.model => {
            (snapshot.model, Reason::Overruled(set, obstacle))
        }
        _ => (set, Reason::Set(None)),
    }
}

const NO_DOCK: &str = "it has no cartridge dock";

/// Why a snapshot cannot go on running on another model.
pub fn obstacle(snapshot: &Snapshot, model: Model) -> Option<&'static str> {
    const ROM_48_BASIC: u8 = 0x10;
    const ALL_RAM: u8 = 0x01;
    let (from, to) = (snapshot.model.spec(), model.spec());
    let is_program = snapshot.origin == Origin::Program;
    // Only the 48 BASIC ROM is the same in each 128K model. A program that has paged another in
    // but is not in it, and takes its interrupts elsewhere, does not depend on it.
    let registers = &snapshot.registers;
    let may_enter_rom = registers.pc < 0x4000 || registers.iff1 && registers.interrupt_mode != 2;
    let in_editor_rom = from.rom_banks > 1 && snapshot.port_7ffd & ROM_48_BASIC == 0;

    if model == snapshot.model {
        None
    } else if is_program && to.ram_banks < from.ram_banks {
        Some("it has too little memory")
    } else if from.paging == Paging::Timex && to.paging != Paging::Timex {
        Some("it lacks the Timex hardware")
    } else if has_dock(snapshot.model) && !has_dock(model) {
        Some("it lacks the 2068's sound chip and ROMs")
    } else if snapshot.port_1ffd & ALL_RAM != 0 {
        Some("it lacks the +2A's paging")
    } else if snapshot.rom.is_some() && to.rom_banks != from.rom_banks {
        Some("the snapshot has a ROM of its own")
    } else if in_editor_rom && may_enter_rom {
        Some("its 128 BASIC ROM is different")
    } else {
        None
    }
}

fn rom_of(snapshot: &Snapshot, content: &Content) -> Option<Rom> {
    const BOTH_ROM_CHUNKS: u8 = 0b11;
    if snapshot.origin == Origin::Picture {
        return None;
    }
    let has_spectrum_basic = snapshot.peek_word(clues::PROG) == Some(clues::SPECTRUM_PROGRAM);
    // A Z80 file leaves out the Spectrum cartridge that was paged in.
    let cartridge = content.cartridge.as_ref();
    let has_lost_cartridge = cartridge.is_none_or(|it| it.chunk(Bank::Dock, 0).is_none())
        && snapshot.port_f4 == BOTH_ROM_CHUNKS
        && snapshot.port_ff & 0x80 == 0;
    let ran_spectrum_rom = has_spectrum_basic && (snapshot.port_f4 == 0 || has_lost_cartridge);
    Some(if ran_spectrum_rom || !has_dock(snapshot.model) {
        Rom::Spectrum
    } else {
        Rom::Timex
    })
}

fn for_tape(tape: &Tape, names: &[String], set: Option<Model>, default: Model) -> Choice {
    let clues = Clues::of(tape);
    let in_names = |tag_in: fn(&str) -> Option<Model>| names.iter().find_map(|name| tag_in(name));
    let told = (tags::in_hardware_block(tape.hardware(), default))
        .map(|model| (model, "as the tape says"))
        .or(in_names(tags::in_name).map(|model| (model, "as the name says")));
    let found = (told.or(by_clues(&clues, default)))
        .or(in_names(tags::hint_in_name).map(|model| (model, "as the name suggests")));
    let (model, reason) = match (set, found) {
        (Some(set), _) => (set, Reason::Set(objection(&clues, set))),
        (None, Some((model, why))) => (model, Reason::Told(why)),
        (None, None) => (default, Reason::Told("the default machine")),
    };
    // A tape that is labelled for a Timex runs on its own ROM unless its code says otherwise, and
    // one that is labelled for a Spectrum on the Spectrum's.
    let labelled_spectrum = told.is_some_and(|(model, _)| !has_dock(model));
    Choice {
        model,
        rom: clues.rom().or(labelled_spectrum.then_some(Rom::Spectrum)),
        reason,
        uses_ulaplus: clues.ulaplus,
    }
}

fn by_clues(clues: &Clues, default: Model) -> Option<(Model, &'static str)> {
    let or_default = |model, suits: bool| if suits { default } else { model };
    let a_2068 = or_default(Model::Ts2068, has_dock(default));
    let a_128k = or_default(Model::Spectrum128, default.spec().ram_banks == 8);
    let rom = clues.rom();
    // Spectrum programs that have music for every AY interface also write to Timex's.
    let timex_sound = clues.timex_sound && !clues.sound_128k;
    Some(if clues.timex_keywords {
        (a_2068, "the program has Timex keywords")
    } else if rom == Some(Rom::Timex) {
        (a_2068, "the program uses the Timex ROM")
    } else if timex_sound {
        (a_2068, "the program uses Timex sound or joysticks")
    } else if clues.timex_video && !clues.paging_128k {
        // Timex modes with the Spectrum's ROM are what the TC2048 had.
        let model = match rom {
            Some(Rom::Spectrum) => Model::Tc2048,
            _ => or_default(a_2068, default == Model::Tc2048),
        };
        (model, "the program uses Timex screen modes")
    } else if clues.keywords_128k {
        (a_128k, "the program has 128 BASIC keywords")
    } else if clues.paging_128k {
        (a_128k, "the program uses 128K paging")
    } else if clues.sound_128k {
        (a_128k, "the program uses the 128K's sound chip")
    } else if clues.too_big_for_48k {
        (a_128k, "the program is too big for 48K")
    } else {
        return None;
    })
}

/// Only what is certain to go wrong is worth a warning.
fn objection(clues: &Clues, set: Model) -> Option<&'static str> {
    if clues.timex_keywords && !has_dock(set) {
        Some("the program has Timex keywords")
    } else if clues.keywords_128k && set.spec().rom_banks == 1 {
        Some("the program has 128 BASIC keywords")
    } else {
        None
    }
}
