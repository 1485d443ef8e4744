//! From content to a running machine: the model, its ROMs, and what the player is told of them.

use super::steering::Helm;
use super::{Emulator, Message, Settings, SharedMemory};
use crate::content::choice::{self, Candidate, Choice, Reason, Rom, Wishes, has_dock};
use crate::content::{Content, Snapshot};
use crate::firmware::{self, Library, MissingRoms, TimexFirmware};
use crate::machine::memory::Memory;
use crate::machine::model::{Family, Model};
use crate::machine::spectrum::cartridge::Start;
use crate::machine::spectrum::memory::BANK_SIZE;
use crate::machine::{self, Hardware, Machine, RamPack, RomKind, Roms, Setup};
use crate::media::disk::System;
use crate::media::recording::Playback;
use crate::media::tape::Tape;
use crate::state::STATE_SIZE;

/// What a reset starts from. The content's tapes are in the deck.
#[derive(Default)]
pub struct Origin {
    content: Content,
    library: Library,
}

/// A machine that is ready to be switched on.
struct Plan {
    model: Model,
    roms: Roms,
    hardware: Hardware,
    messages: Vec<Message>,
}

impl Emulator {
    pub fn boot(
        mut content: Content,
        library: Library,
        settings: Settings,
        shared: SharedMemory,
    ) -> Result<(Self, Vec<Message>), MissingRoms> {
        let tapes = std::mem::take(&mut content.tapes);
        let playback = Playback::new(content.recording.take());
        let disks = std::mem::take(&mut content.disks);
        let warnings = std::mem::take(&mut content.warnings);
        let origin = Origin { content, library };
        let mut plan = origin.plan(
            tapes.first().map(|(label, tape)| (&label[..], tape)),
            disks.first().map(|(_, disk)| disk.system),
            &settings,
        )?;
        let problems = origin.library.problems(plan.model).into_iter();
        let warnings = problems.map(String::from).chain(warnings);
        plan.messages.extend(warnings.map(Message::Warning));
        let mut emulator = Self::new(
            origin,
            (plan.model, &plan.roms, plan.hardware),
            tapes,
            settings,
            shared,
        );
        emulator.peripherals.playback = playback;
        let drive = &mut emulator.peripherals.drive;
        for (label, disk) in disks {
            drive.add_disk(drive.disks(), label, disk);
        }
        drive.insert(0);
        emulator.start_content();
        if emulator.helm.finder.is_on {
            (emulator.stage).prepare(emulator.machine.as_ref(), &emulator.memory);
        }
        Ok((emulator, plan.messages))
    }

    fn new(
        origin: Origin,
        (model, roms, hardware): (Model, &Roms, Hardware),
        tapes: Vec<(String, Tape)>,
        settings: Settings,
        shared: SharedMemory,
    ) -> Self {
        let SharedMemory {
            mut memory,
            save_ram,
        } = shared;
        let mut emulator = Self {
            machine: origin.power_on(model, roms, hardware, &mut memory),
            memory,
            peripherals: Default::default(),
            save_ram,
            interaction: Default::default(),
            loading: Default::default(),
            helm: Helm::new(!settings.has_fixed_pad),
            stage: Default::default(),
            mapping: settings.mapping.clone(),
            cheats: Default::default(),
            settings,
            origin,
            glass: Default::default(),
            paused_state: Vec::with_capacity(STATE_SIZE),
        };
        emulator.peripherals.deck.load(tapes);
        emulator
    }

    /// With nothing but the built-in ROMs. Those of the 128K serve for the +2A.
    fn on_trial(mut on: Candidate, tape: &Tape) -> Self {
        let firmware = match on.rom {
            Rom::Timex => TimexFirmware::StandIn,
            Rom::Spectrum => TimexFirmware::Spectrum,
        };
        let origin = Origin::default();
        let mut roms = loop {
            match origin.library.roms(on.model, firmware) {
                Ok(roms) => break roms,
                Err(_) => on.model = Model::Spectrum128,
            }
        };
        if on.usr_0 {
            roms.kind = RomKind::Sinclair48;
        }
        let tapes = vec![(String::new(), tape.clone())];
        let mut emulator = Self::new(
            origin,
            (on.model, &roms, Hardware::default()),
            tapes,
            Settings::default(),
            SharedMemory::default(),
        );
        emulator.start_content();
        emulator
    }

    /// What to tell the player when a program has entered code that only Timex's ROMs have.
    pub fn lack_of_timex_roms(&self) -> Option<Message> {
        let is_stand_in = firmware::is_stand_in(&self.machine.roms(&self.memory));
        let need = "This program has entered a part of the Timex ROM that the stand-in lacks";
        is_stand_in.then(|| Message::Warning(self.origin.ask_for_timex_roms(need)))
    }

    /// The same when a tape on another machine calls a Timex routine, too late for its trial.
    pub fn lack_of_2068(&self) -> Option<Message> {
        let advice = "This program seems to call the Timex ROM: if it fails, choose the TS2068";
        let is_tape = self.origin.content.snapshot.is_none() && self.peripherals.deck.tapes() > 0;
        (is_tape && !has_dock(self.model())).then(|| Message::Warning(advice.into()))
    }

    /// Switches off and on, and starts the content again with the present options. The tape in
    /// the deck stays there, so this is also how a second side is started.
    pub fn reset(&mut self) -> Vec<Message> {
        let deck = &self.peripherals.deck;
        let mut settings = self.settings.clone();
        let tape = deck
            .inserted()
            .map(|index| deck.tape_label(index))
            .zip(deck.tape());
        if tape.is_none() && deck.tapes() > 0 {
            settings.default_model = Some(self.machine.model());
        }
        match self
            .origin
            .plan(tape, self.peripherals.drive.system(), &settings)
        {
            Ok(mut plan) => {
                self.peripherals.drive.reveal_saves();
                self.peripherals.deck.reveal_saves();
                self.power_on(plan.model, &plan.roms, plan.hardware);
                plan.messages.extend(self.start_disk());
                plan.messages
            }
            Err(missing) => vec![Message::Warning(missing.to_string())],
        }
    }

    /// The same for netplay peers, whose options and ROM files may differ: the machine and the
    /// saves in view stay those that they share.
    pub fn reset_as_it_is(&mut self) {
        let roms = self.machine.roms(&self.memory);
        self.power_on(self.model(), &roms, self.machine.hardware());
        self.start_disk();
    }

    fn power_on(&mut self, model: Model, roms: &Roms, hardware: Hardware) {
        self.machine = (self.origin).power_on(model, roms, hardware, &mut self.memory);
        self.start_content();
    }

    /// Goes on from a snapshot of a recording, with the ROMs that are fitted. Returns false if it
    /// cannot run on this machine.
    pub(super) fn resume(&mut self, snapshot: &Snapshot) -> bool {
        let (model, roms) = (self.model(), self.machine.roms(&self.memory));
        let fits = snapshot.model.spec().ram_banks <= model.spec().ram_banks;
        let setup = Setup {
            model,
            roms: &roms,
            rom_entries: &firmware::ROM_ENTRIES,
            hardware: self.machine.hardware(),
            cartridge: self.origin.content.cartridge.as_ref(),
            snapshot: Some(snapshot),
        };
        if fits {
            self.machine = machine::power_on(&setup, &mut self.memory);
        }
        fits
    }

    fn start_content(&mut self) {
        self.peripherals.playback.rewind();
        let is_48k = self.model().spec().ram_banks <= 3;
        self.peripherals.deck.reset(is_48k);
        self.loading = Default::default();
        self.helm = Helm::new(self.helm.finder.is_on);
        let starts_otherwise = self.origin.starts_itself() || self.peripherals.drive.disks() > 0;
        if !starts_otherwise && self.peripherals.deck.inserted().is_some() {
            self.start_loading();
        }
    }
}

impl Origin {
    pub(super) fn starts_itself(&self) -> bool {
        let start = self.content.cartridge.as_ref().map(|it| it.start());
        self.content.snapshot.is_some()
            || matches!(
                start,
                Some(Start::MachineCode | Start::Basic { at_once: true })
            )
    }

    fn power_on(
        &self,
        model: Model,
        roms: &Roms,
        hardware: Hardware,
        memory: &mut Memory,
    ) -> Box<dyn Machine> {
        let adapted = self.snapshot_for_stand_in(roms).and_then(Result::ok);
        let setup = Setup {
            model,
            roms,
            rom_entries: &firmware::ROM_ENTRIES,
            hardware,
            cartridge: self.content.cartridge.as_ref(),
            snapshot: adapted.as_ref().or(self.content.snapshot.as_ref()),
        };
        machine::power_on(&setup, memory)
    }

    /// Unless there is no snapshot, or the ROMs are others: the snapshot made fit for the stand-in,
    /// or why it cannot be.
    fn snapshot_for_stand_in(&self, roms: &Roms) -> Option<Result<Snapshot, &'static str>> {
        let snapshot = self.content.snapshot.as_ref()?;
        firmware::is_stand_in(roms).then(|| firmware::adapt_snapshot(snapshot))
    }

    fn ask_for_timex_roms(&self, need: &str) -> String {
        match self.library.timex_roms() {
            Err(missing) => format!("{need}. {missing}"),
            Ok(_) => format!("{need}: set the firmware option to automatic"),
        }
    }

    fn plan(
        &self,
        tape: Option<(&str, &Tape)>,
        disk: Option<System>,
        settings: &Settings,
    ) -> Result<Plan, MissingRoms> {
        let wishes = Wishes {
            model: settings.model,
            default_model: settings.default_model,
        };
        let mut choice = match disk {
            Some(system) => choice::for_disk(&self.content, system, settings.model),
            None => choice::choose(&self.content, tape, wishes),
        };
        if let Some((_, tape)) = tape {
            let fixed_rom = match settings.firmware {
                TimexFirmware::Automatic => None,
                TimexFirmware::StandIn => Some(Rom::Timex),
                TimexFirmware::Spectrum => Some(Rom::Spectrum),
            };
            choice.put_to_trial(fixed_rom, |on| Emulator::on_trial(on, tape).try_out());
        }
        let firmware = self.firmware(&choice, settings.firmware);
        let mut warnings = Vec::new();
        let mut roms = match self.library.roms(choice.model, firmware) {
            Ok(roms) => roms,
            Err(missing) if disk.is_some() => return Err(missing),
            Err(missing) if choice.model.spec().family == Family::Zx81 => return Err(missing),
            Err(missing) if settings.model != Some(choice.model) && self.runs_on_128k() => {
                warnings.push(missing.to_string());
                choice.model = Model::Spectrum128;
                choice.reason = Reason::Told("the nearest machine that has its ROMs");
                self.library.roms(choice.model, firmware)?
            }
            Err(missing) => return Err(missing),
        };
        self.take_snapshot_rom(&mut roms);
        if choice.usr_0 && choice.model.spec().rom_banks > 1 {
            roms.kind = RomKind::Sinclair48;
        }
        warnings.extend(self.firmware_warning(&choice, roms.kind));
        let refusal = self.snapshot_for_stand_in(&roms).and_then(Result::err);
        warnings.extend(refusal.map(|why| self.ask_for_timex_roms(why)));

        let mut messages = Vec::from_iter(announcement(&choice, roms.kind));
        messages.extend(warnings.into_iter().map(Message::Warning));
        let mut hardware = settings.hardware;
        if hardware.expansion.ram == RamPack::Growing {
            hardware.expansion.ram = choice.ram.unwrap_or_default();
        }
        Ok(Plan {
            model: choice.model,
            roms,
            hardware,
            messages,
        })
    }

    /// A tape leaves the last word to the option. A snapshot cannot change ROMs as it runs, and
    /// the Spectrum's ROM starts no cartridge.
    fn firmware(&self, choice: &Choice, wanted: TimexFirmware) -> TimexFirmware {
        use TimexFirmware::{Automatic, Spectrum};
        let is_tape = self.content.snapshot.is_none() && self.content.cartridge.is_none();
        match (choice.rom, wanted) {
            (Some(Rom::Spectrum), Automatic) => Spectrum,
            (Some(Rom::Spectrum), _) if !is_tape => Spectrum,
            (Some(Rom::Timex), Spectrum) if !is_tape => Automatic,
            _ => wanted,
        }
    }

    fn runs_on_128k(&self) -> bool {
        let snapshot = self.content.snapshot.as_ref();
        snapshot.is_none_or(|it| choice::obstacle(it, Model::Spectrum128).is_none())
    }

    fn take_snapshot_rom(&self, roms: &mut Roms) {
        let Some(rom) = self
            .content
            .snapshot
            .as_ref()
            .and_then(|it| it.rom.as_ref())
        else {
            return;
        };
        let (home, exrom) = rom.split_at(rom.len() - rom.len() % BANK_SIZE);
        // A Pentagon keeps its TR-DOS.
        (roms.home).splice(..home.len().min(roms.home.len()), home.iter().copied());
        if roms.exrom.is_some() && !exrom.is_empty() {
            roms.exrom = Some(exrom.to_vec());
            roms.kind = RomKind::Timex;
        }
    }

    /// The content is started all the same: it may get far enough.
    fn firmware_warning(&self, choice: &Choice, kind: RomKind) -> Option<String> {
        let snapshot = self.content.snapshot.as_ref();
        if choice.model == Model::Plus2 && snapshot.is_some_and(Snapshot::is_in_128_basic) {
            let missing = self.library.plus_2_roms().err()?;
            return Some(format!("This snapshot was taken in +2 BASIC. {missing}"));
        }
        let lacks_rom = choice.calls_timex_rom && has_dock(choice.model) && kind != RomKind::Timex;
        let advice = "This program calls the Timex ROM: set the firmware option to automatic";
        lacks_rom.then(|| advice.into())
    }
}

fn announcement(choice: &Choice, kind: RomKind) -> Option<Message> {
    let name = choice.model.spec().name;
    let has_spectrum_rom = has_dock(choice.model) && kind == RomKind::Sinclair48;
    let machine = match has_spectrum_rom {
        true => format!("{name} with the Spectrum ROM"),
        false => name.to_owned(),
    };
    Some(match choice.reason {
        Reason::Nothing => return None,
        Reason::Told(why) => Message::News(format!("{machine}: {why}")),
        Reason::Set(None) => has_spectrum_rom.then_some(Message::News(machine))?,
        Reason::Set(Some(objection)) => {
            Message::Warning(format!("{machine}, as set in the options, but {objection}"))
        }
        Reason::Overruled(set, why) => {
            Message::Warning(format!("{machine}, not the {}: {why}", set.spec().name))
        }
    })
}
