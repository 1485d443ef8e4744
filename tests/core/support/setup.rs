//! Chooses a frontend, options, ROMs and content, and starts the core on them.

use super::host::{Config, Core};
use super::machine::Machine;
use super::{Snapshot, assemble, files, tap};
use std::fs;
use std::path::{Path, PathBuf};

/// Starts as a new user does: default options, and empty system and save folders.
#[derive(Clone, Default)]
pub struct Setup {
    config: Config,
    library: Option<PathBuf>,
    files: Vec<(PathBuf, Vec<u8>)>,
    no_folders: bool,
}

impl Setup {
    /// Where `assembly` and `bare_assembly` put their code: uncontended on every model.
    pub const ORIGIN: u16 = 0x8000;

    pub fn new() -> Self {
        Self::default()
    }

    pub fn model(model: &str) -> Self {
        Self::new().option("ts2068_model", model)
    }

    pub fn option(mut self, key: &str, value: &str) -> Self {
        self.config.options.push((key.to_owned(), value.to_owned()));
        self
    }

    pub fn real_time_loading(self) -> Self {
        self.option("ts2068_fast_load", "disabled")
    }

    /// Changes what the frontend offers, for instance with `Config::old`.
    pub fn frontend(mut self, change: impl FnOnce(Config) -> Config) -> Self {
        self.config = change(self.config);
        self
    }

    /// The frontend names no system or save folder.
    pub fn without_folders(mut self) -> Self {
        self.no_folders = true;
        self
    }

    /// Another core than ours.
    pub fn library(mut self, path: &Path) -> Self {
        self.library = Some(path.to_owned());
        self
    }

    pub fn system_file(mut self, name: &str, bytes: &[u8]) -> Self {
        self.files
            .push((Path::new("system").join(name), bytes.to_vec()));
        self
    }

    /// A file in the content's folder.
    pub fn beside(mut self, name: &str, bytes: &[u8]) -> Self {
        self.files
            .push((Path::new("content").join(name), bytes.to_vec()));
        self
    }

    /// The Timex, +2 and +2A ROMs. `None` if the test data is missing, and the test should return.
    pub fn all_roms(mut self) -> Option<Self> {
        for name in [
            "tc2068-0", "tc2068-1", "tc2048", "plus2-0", "plus2-1", "plus3-0", "plus3-1",
            "plus3-2", "plus3-3",
        ] {
            let image = fs::read(files::test_data(&format!("firmware/{name}.rom"))?).unwrap();
            self = self.system_file(&format!("{name}.rom"), &image);
        }
        Some(self)
    }

    /// The core, initialised but with nothing loaded.
    #[track_caller]
    pub fn open(&self) -> Machine {
        let folder = tempfile::tempdir().unwrap();
        for name in ["system", "saves", "content"] {
            fs::create_dir(folder.path().join(name)).unwrap();
        }
        for (name, bytes) in &self.files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        let mut config = self.config.clone();
        if !self.no_folders {
            config
                .system_folder
                .get_or_insert(folder.path().join("system"));
            config
                .save_folder
                .get_or_insert(folder.path().join("saves"));
        }
        let library = self.library.clone().unwrap_or_else(files::library);
        Machine::new(Core::open(&library, config).unwrap(), folder)
    }

    /// No content. Like the others below, it has not yet run a frame.
    #[track_caller]
    pub fn boot(&self) -> Machine {
        let mut machine = self.open();
        machine.load(None).expect("the core starts with no content");
        machine
    }

    #[track_caller]
    pub fn file(&self, path: impl AsRef<Path>) -> Machine {
        let mut machine = self.open();
        machine
            .load(Some(path.as_ref()))
            .expect("the core takes the content");
        machine
    }

    #[track_caller]
    pub fn content(&self, name: &str, bytes: &[u8]) -> Machine {
        let mut machine = self.open();
        machine
            .load_bytes(name, bytes)
            .expect("the core takes the content");
        machine
    }

    /// What the core shows as it refuses the content.
    #[track_caller]
    pub fn refusal(&self, name: &str, bytes: &[u8]) -> String {
        self.open()
            .load_bytes(name, bytes)
            .expect_err("the core refuses the content")
    }

    /// A BASIC program, on a tape that starts by itself.
    #[track_caller]
    pub fn listing(&self, text: &str) -> Machine {
        self.content("test.tap", &tap::listing(text))
    }

    /// Machine code that BASIC loads from tape and calls.
    #[track_caller]
    pub fn assembly(&self, source: &str) -> Machine {
        let code = assemble(Self::ORIGIN, source);
        self.content("test.tap", &tap::machine_code(Self::ORIGIN, &code))
    }

    /// Machine code that runs from the first frame, as `Snapshot::running` describes.
    #[track_caller]
    pub fn bare_assembly(&self, source: &str) -> Machine {
        self.snapshot(&Snapshot::running(
            Self::ORIGIN,
            &assemble(Self::ORIGIN, source),
        ))
    }

    /// As a `.z80` of the model that is set, or else of a 48K.
    #[track_caller]
    pub fn snapshot(&self, snapshot: &Snapshot) -> Machine {
        let set = self
            .config
            .options
            .iter()
            .rfind(|(key, _)| key == "ts2068_model");
        self.content(
            "test.z80",
            &snapshot.z80(set.map_or("48k", |(_, model)| model)),
        )
    }
}
