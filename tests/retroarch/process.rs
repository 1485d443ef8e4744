//! Other programs, which end with the test that started them.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Process(Child);

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        match command.stdin(Stdio::null()).spawn() {
            Ok(child) => Self(child),
            Err(error) => panic!(
                "{:?}: {error}; `make test` installs it",
                command.get_program()
            ),
        }
    }

    /// Starts a server that prints its address once it is ready.
    #[track_caller]
    pub fn serve(command: &mut Command) -> (Self, String) {
        let mut server = Self::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut address = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap())
            .read_line(&mut address)
            .unwrap();
        assert!(
            !address.is_empty(),
            "{:?} did not start",
            command.get_program()
        );
        (server, address.trim().to_owned())
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// How many files whose names hold this text are mapped into the process.
    pub fn libraries_named(&self, part: &str) -> usize {
        let maps = std::fs::read_to_string(format!("/proc/{}/maps", self.0.id())).unwrap();
        let paths = maps
            .lines()
            .filter_map(|line| line.split_whitespace().nth(5));
        let names = paths.filter(|path| {
            path.rsplit('/')
                .next()
                .is_some_and(|name| name.contains(part))
        });
        names.collect::<std::collections::HashSet<_>>().len()
    }

    /// Asks politely, so that a server removes its socket.
    pub fn terminate(&mut self) {
        let _ = Command::new("sh")
            .args(["-c", &format!("kill {}", self.0.id())])
            .status();
        let _ = self.0.wait();
    }

    pub fn succeeded(&mut self) -> bool {
        self.0.wait().unwrap().success()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
