//! Loaded content: the emulator, and its dealings with the frontend.

use std::path::Path;

use super::cheats::Trainers;
use super::descriptors::Descriptors;
use super::frontend::StateContext;
use super::netplay::Netplay;
use super::shared_bytes::{Region, SharedBytes};
use super::timing::Signal;
use super::{Frontend, content, files, globals, input, options};
use crate::firmware::Library;
use crate::keeping::{DiskKeeper, SavePlace, TapeKeeper, Tray};
use crate::machine::Report;
use crate::machine::memory::{Memory, RAM_SIZE};
use crate::media::save_ram::{self, SaveRam};
use crate::player::controls::{PADS, PortType, Steering};
use crate::player::{Emulator, LoadContext, Loaded, Message, Settings, SharedMemory};
use crate::state::Destination;

/// What the player is told, once, when a frame reports it.
const HINTS: [(Report, &str); 5] = [
    (
        Report::LACKS_ULAPLUS,
        "This program can use ULAplus colours, which the core options turn on",
    ),
    (
        Report::NEEDS_TR_DOS,
        "This program needs the real TR-DOS: put trdos.rom in the system folder",
    ),
    (
        Report::RECORDING_ENDED,
        "The recording has ended, and the machine is yours",
    ),
    (
        Report::RECORDING_LOST,
        "The recording has lost sync: it goes on from its next snapshot, if it has one",
    ),
    (
        Report::RECORDING_LEFT,
        "You have taken over from the recording",
    ),
];

/// The deck's door, as the frontend sees it. Which tape is in is the deck's own affair: a state or
/// the tape panel can change that too.
#[derive(Default)]
pub struct Door {
    /// While it is open, the tape that will go in.
    pub chosen: Option<usize>,
}

pub struct Core {
    pub emulator: Emulator,
    pub signal: Signal,
    pub door: Door,
    pub ram: Region,
    pub save_ram: Region,
    /// A panic may have left the machine in any state. It stands until a reset or a loaded state.
    pub is_halted: bool,
    trainers: Trainers,
    descriptors: Descriptors,
    netplay: Netplay,
    place: SavePlace,
    tape_keeper: TapeKeeper,
    disk_keeper: DiskKeeper,
    has_started_disk: bool,
    tray: Tray,
    has_input_bitmasks: bool,
    /// Shown by the next frame, as only a frame tells whether this is the player's own core.
    messages: Vec<Message>,
    hinted: Report,
    announced: [Steering; PADS],
    last_load: Loaded,
    /// Run-ahead's second copy of the core lives in the future, and must leave no trace.
    is_second_copy: bool,
    knows_of_second_copy: bool,
    has_run: bool,
    /// RetroArch with no display never asks for a picture, yet takes its screenshots from it.
    was_ever_shown: bool,
}

impl Core {
    /// `bytes` is the file, from a frontend that has read it already.
    pub fn load(
        frontend: &Frontend,
        path: Option<&Path>,
        bytes: Option<&[u8]>,
    ) -> Result<Self, String> {
        if !frontend.use_rgb565() {
            return Err("This frontend cannot show RGB565 pictures".into());
        }
        let settings = with_port_types(frontend, options::read(frontend));
        let pick = content::pick(frontend, path, bytes);
        let mut content = content::read(frontend, pick.as_ref())?;
        let mut trainers = Trainers::declare(frontend, std::mem::take(&mut content.trainers));
        let mut library = Library::scan(&*frontend.storage(), frontend.system_folder().as_deref());
        library.add_packaged(&*frontend.storage(), &files::packaged_roms());
        let (arena, ram) = SharedBytes::new(RAM_SIZE);
        let (kept, save_ram) = SharedBytes::new(save_ram::SIZE);
        let shared = SharedMemory {
            memory: Memory::new(arena),
            save_ram: SaveRam::new(kept),
        };
        let booted = Emulator::boot(content, library, settings, shared);
        let (mut emulator, mut messages) = booted.map_err(|missing| missing.to_string())?;
        trainers.follow_options(frontend, &mut emulator);
        messages.extend(trainers.announcement());
        let mut descriptors = Descriptors::default();
        descriptors.refresh(frontend, &emulator);
        let mut core = Self {
            signal: Signal::of(&emulator),
            emulator,
            door: Door::default(),
            ram,
            save_ram,
            is_halted: false,
            trainers,
            descriptors,
            netplay: Netplay::default(),
            place: files::save_place(frontend, path.zip(pick.as_ref())),
            tape_keeper: TapeKeeper::default(),
            disk_keeper: DiskKeeper::default(),
            has_started_disk: false,
            tray: Tray::default(),
            has_input_bitmasks: frontend.has_input_bitmasks(),
            messages,
            hinted: Report::empty(),
            announced: Default::default(),
            last_load: Loaded::Whole,
            is_second_copy: false,
            knows_of_second_copy: false,
            has_run: false,
            was_ever_shown: false,
        };
        // A long file of saves is read now, so that no frame waits for it.
        core.gather_saves();
        Ok(core)
    }

    pub fn run(&mut self) {
        let frontend = &globals::frontend();
        frontend.poll_input();
        if self.is_halted {
            return self.stand_still();
        }
        let (mut wanted, is_second_copy) = frontend.wanted(self.emulator.settings().mix);
        self.is_second_copy = is_second_copy;
        if frontend.options_changed() {
            if self.read_options(frontend) {
                let text = "Restart the content to change the machine";
                self.messages.push(Message::News(text.into()));
            }
            wanted.sound = wanted.sound.and(Some(self.emulator.settings().mix));
        }
        self.signal.change_to(Signal::of(&self.emulator), frontend);
        // The second copy makes the pictures, so it has gone, and another may come.
        self.knows_of_second_copy &= !wanted.picture;
        self.was_ever_shown |= wanted.picture;
        wanted.picture |= !self.was_ever_shown;
        self.prepare_saves();

        let input = input::poll(
            |port, device, index, id| frontend.input(port, device, index, id),
            self.emulator.mapping(),
            self.has_input_bitmasks,
            self.netplay.is_on(),
        );
        self.netplay.note_frame();
        let report = self.emulator.run_frame(&input, wanted, &mut |page| {
            if !is_second_copy {
                self.messages.extend(self.tray.receive(&self.place, page));
            }
        });
        if !is_second_copy {
            self.keep_saves(false);
            self.hint(report);
            self.announce_steering();
            self.descriptors.refresh(frontend, &self.emulator);
        }
        self.show_messages(frontend);
        frontend.show(&self.emulator.picture());
        match self.emulator.is_paused() {
            true if wanted.sound.is_some() => self.play_silence(frontend),
            true => {}
            false => frontend.play(self.emulator.samples()),
        }
    }

    /// Gives the last picture again, and a frame's worth of silence.
    pub fn stand_still(&mut self) {
        let frontend = globals::frontend();
        frontend.show(&self.emulator.picture());
        self.play_silence(&frontend);
    }

    fn play_silence(&self, frontend: &Frontend) {
        static SILENCE: [i16; 4096] = [0; _];
        frontend.play(&SILENCE[..2 * self.signal.samples_a_frame()]);
    }

    fn gather_saves(&mut self) {
        let (tape, ram) = self.emulator.saves();
        self.tape_keeper.gather(&self.place, tape, ram);
    }

    /// The frontend fills the save RAM after loading, so a disk starts only with the first frame
    /// or state.
    #[inline]
    fn prepare_disks(&mut self) {
        let (drive, ram) = self.emulator.disks();
        if std::mem::take(&mut drive.news.needs_gathering) {
            let messages = self.disk_keeper.gather(&self.place, drive, ram);
            self.messages.extend(messages);
        }
        if !std::mem::replace(&mut self.has_started_disk, true) {
            self.messages.extend(self.emulator.start_disk());
        }
    }

    fn prepare_saves(&mut self) {
        self.prepare_disks();
        if self.emulator.deck_mut().take_need_for_saves() {
            self.gather_saves();
        }
        if !std::mem::replace(&mut self.has_run, true) {
            let (tape, ram) = self.emulator.saves();
            self.messages
                .extend(self.tape_keeper.restore(&self.place, tape, ram));
        }
    }

    fn keep_saves(&mut self, is_last: bool) {
        let (tape, ram) = self.emulator.saves();
        self.tape_keeper
            .keep(&self.place, tape, ram, is_last, &mut self.messages);
        let (drive, ram) = self.emulator.disks();
        if drive.news.has_changed || drive.news.is_full {
            (self.disk_keeper).keep(&self.place, drive, ram, &mut self.messages);
        }
    }

    fn hint(&mut self, report: Report) {
        let hints = HINTS
            .iter()
            .filter(|(cause, _)| (report - self.hinted).contains(*cause));
        self.messages
            .extend(hints.map(|(_, text)| Message::News((*text).into())));
        if (report - self.hinted).contains(Report::ENTERS_TIMEX_CODE) {
            self.messages.extend(self.emulator.lack_of_timex_roms());
        }
        if (report - self.hinted).contains(Report::CALLS_TIMEX_ROM) {
            self.messages.extend(self.emulator.lack_of_2068());
        }
        self.hinted |= report;
    }

    /// The Sinclair keys are no news, nor is going on with the same game.
    fn announce_steering(&mut self) {
        for (pad, steering) in self.emulator.steering().into_iter().enumerate() {
            let is_news = ![Steering::Unknown, self.announced[pad]].contains(&steering)
                && steering != Steering::sinclair()[pad];
            if is_news && self.emulator.port(pad).port_type() == PortType::Combined {
                self.announced[pad] = steering;
                let keys = steering.describe(self.emulator.port(pad).family);
                self.messages
                    .push(Message::News(format!("Pad {}: {keys}", pad + 1)));
            }
        }
    }

    fn show_messages(&mut self, frontend: &Frontend) {
        for message in self.messages.drain(..).filter(|_| !self.is_second_copy) {
            match message {
                Message::News(text) => frontend.tell(text),
                Message::Warning(text) => frontend.complain(text),
            }
        }
    }

    /// Returns whether a change waits for a reset.
    fn read_options(&mut self, frontend: &Frontend) -> bool {
        self.trainers.follow_options(frontend, &mut self.emulator);
        let settings = with_port_types(frontend, options::read(frontend));
        self.emulator.change_settings(settings)
    }

    pub fn reset(&mut self) {
        if self.netplay.is_on() {
            self.emulator.reset_as_it_is();
        } else {
            // Frontends report a changed option only once, and may not have done so yet.
            self.read_options(&globals::frontend());
            self.messages = self.emulator.reset();
            self.hinted -= Report::ENTERS_TIMEX_CODE;
        }
        self.is_halted = false;
    }

    pub fn follow_port_types(&mut self) {
        let frontend = &globals::frontend();
        let settings = with_port_types(frontend, self.emulator.settings().clone());
        self.emulator.change_settings(settings);
        self.descriptors.refresh(frontend, &self.emulator);
    }

    /// True as a state is first saved for run-ahead's second copy, which itself saves none.
    pub fn learns_of_second_copy(&mut self, frontend: &Frontend) -> bool {
        frontend.state_context() == StateContext::SecondCopy
            && !std::mem::replace(&mut self.knows_of_second_copy, true)
    }

    fn note_state(&mut self, frontend: &Frontend) -> LoadContext {
        self.netplay
            .note_state(frontend.state_context() == StateContext::Netplay)
    }

    pub fn save_state(&mut self, state: &mut dyn Destination) -> bool {
        let frontend = &globals::frontend();
        self.note_state(frontend);
        self.prepare_disks();
        if !self.is_halted {
            self.emulator.save_state(state);
        }
        !self.is_halted
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let frontend = globals::frontend();
        let context = self.note_state(&frontend);
        self.prepare_disks();
        let loaded = match self.emulator.load_state(state, context) {
            Ok(loaded) => loaded,
            Err(cause) => {
                frontend.complain(format_args!("The state was not loaded: {cause}"));
                return false;
            }
        };
        self.is_halted = false;
        // Rewinding through such states must not say it for each of them.
        if std::mem::replace(&mut self.last_load, loaded) != loaded && !self.is_second_copy {
            match loaded {
                Loaded::Whole => {}
                Loaded::WithAnotherTape => {
                    frontend.complain("This state was saved with a different tape")
                }
                Loaded::WithAnotherDisk => {
                    frontend.complain("This state was saved with a different disk")
                }
                Loaded::Without(tag) => frontend.complain(format_args!(
                    "This state has a device ({}) that needs a later release of this core",
                    tag.escape_ascii()
                )),
            }
        }
        true
    }

    pub fn unload(mut self) {
        let frontend = &globals::frontend();
        self.trainers.withdraw(frontend);
        if !self.is_second_copy {
            self.messages.clear();
            self.emulator.saves().0.move_remade_to_end();
            self.emulator.disks().0.switch_off();
            self.keep_saves(true);
            let page = self.emulator.unfinished_page();
            self.messages
                .extend(page.and_then(|page| self.tray.receive(&self.place, page)));
            self.show_messages(frontend);
        }
    }
}

fn with_port_types(frontend: &Frontend, mut settings: Settings) -> Settings {
    for (port, set) in settings.mapping.ports.iter_mut().zip(frontend.port_types) {
        *port = set.unwrap_or(*port);
    }
    settings
}
