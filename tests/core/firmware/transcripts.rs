//! Dialogues at the keyboard, and the screens that Timex's ROMs show after them. The stand-in must
//! show the same and, where the real ROMs are at hand, leave the same system variables and program.
//!
//! In a transcript an empty line ends a dialogue. `>` enters a line, `|` is a row of the final screen
//! (empty rows are left out) and `#` a comment. `! keys` presses host keys in turn, `! hold` holds
//! them for some frames, and `! wait` lets frames pass.

use super::{booted, both_firmwares, keyboard};
use crate::support::*;

const ERR_SP: u16 = 0x5C3D;
const PROG: u16 = 0x5C53;
const E_LINE: u16 = 0x5C59;

/// All but those that hold a ROM address, the time, or the leavings of a routine.
const SYSTEM_VARIABLES: [(&str, u16, usize); 12] = [
    ("STRMS to ERR_NR", 0x5C10, 43),
    ("ERR_SP", ERR_SP, 2),
    ("NEWPPC to VARS", 0x5C42, 11),
    ("CHANS to PROG", 0x5C4F, 6),
    ("DATADD to K_CUR", 0x5C57, 6),
    ("WORKSP to STKEND", 0x5C61, 6),
    ("FLAGS2", 0x5C6A, 1),
    ("OLDPPC and OSPCC", 0x5C6E, 3),
    ("UDG", 0x5C7B, 2),
    ("RAMTOP and P_RAMT", 0x5CB2, 4),
    ("ERRLN to ERRT", 0x5CB6, 6),
    ("SYSCON to the AROS's state", 0x5CBC, 15),
];

/// The host key for EDIT.
const HOME: Key = Key(278);

/// How long a line may run before the dialogue goes on regardless.
const PATIENCE: usize = 100;

struct Subject {
    name: &'static str,
    machine: Machine,
    at_power_on: Vec<u8>,
    editors_handler: u16,
}

impl Subject {
    fn new((name, setup): (&'static str, Setup)) -> Self {
        let mut machine = booted(&setup);
        Self {
            name,
            at_power_on: machine.save_state(),
            editors_handler: machine.peek_word(machine.peek_word(ERR_SP)),
            machine,
        }
    }

    /// The editor has an error handler of its own, which tells that it is running.
    fn is_editing(&self) -> bool {
        let handler = self.machine.peek_word(ERR_SP);
        handler >= 0x4000 && self.machine.peek_word(handler) == self.editors_handler
    }

    fn settle(&mut self) {
        let mut idle_frames = 0;
        for _ in 0..PATIENCE {
            self.machine.run(1);
            idle_frames = if self.is_editing() {
                idle_frames + 1
            } else {
                0
            };
            if idle_frames == 3 {
                break;
            }
        }
    }

    fn play(&mut self, dialogue: &str) {
        assert!(self.machine.load_state(&self.at_power_on));
        for line in dialogue.lines() {
            match line.split_at(2) {
                ("> ", text) => keyboard::enter(&mut self.machine, text),
                ("! ", action) => self.act(action),
                ("| " | "# ", _) => continue,
                _ => panic!("unknown line {line:?}"),
            }
            self.settle();
        }
    }

    fn act(&mut self, action: &str) {
        let chord = |names: &str| -> Vec<Key> {
            let keys = names.split('+');
            keys.map(|name| match name {
                "home" => HOME,
                _ => Key::named(name).unwrap(),
            })
            .collect()
        };
        match action.split(' ').collect::<Vec<_>>()[..] {
            ["keys", ref chords @ ..] => {
                for names in chords {
                    self.machine.press_keys(&chord(names));
                }
                self.machine.run(20);
            }
            ["hold", frames, names] => {
                for key in chord(names) {
                    self.machine.set_key(key, true);
                }
                self.machine.run(frames.parse().unwrap());
                self.machine.press_keys(&chord(names));
            }
            ["wait", frames] => self.machine.run(frames.parse().unwrap()),
            _ => panic!("unknown action {action:?}"),
        }
    }

    fn memory(&self) -> Vec<(&'static str, Vec<u8>)> {
        let [start, end] = [PROG, E_LINE].map(|pointer| self.machine.peek_word(pointer));
        let program = ("the program and variables", start, usize::from(end - start));
        let parts = SYSTEM_VARIABLES.into_iter().chain([program]);
        parts
            .map(|(name, address, length)| (name, self.machine.peek_bytes(address, length)))
            .collect()
    }
}

fn check(transcript: &str) {
    let mut subjects: Vec<_> = both_firmwares().map(Subject::new).collect();
    for dialogue in transcript.replace('\r', "").split("\n\n") {
        let expected: Vec<_> = dialogue
            .lines()
            .filter_map(|line| line.strip_prefix("| "))
            .collect();
        for subject in &mut subjects {
            subject.play(dialogue);
            let screen = subject.machine.text();
            let rows: Vec<_> = screen.lines().filter(|row| !row.is_empty()).collect();
            assert_eq!(rows, expected, "on {}:\n{dialogue}", subject.name);
        }
        if let [ours, timex] = &subjects[..]
            && timex.is_editing()
        {
            for (ours, timex) in ours.memory().into_iter().zip(timex.memory()) {
                assert_eq!(ours, timex, "after:\n{dialogue}");
            }
        }
    }
}

macro_rules! transcripts {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("transcripts/", stringify!($name), ".txt")));
        }
    )*};
}

transcripts!(
    delete, devices, functions, keywords, memory, on_err, repairs, sound, usr
);

#[test]
fn stick_reads_each_players_pad() {
    use Button::*;
    for (name, setup) in both_firmwares() {
        let mut machine = booted(&setup);
        keyboard::enter(
            &mut machine,
            r#"10 PRINT AT 0,0;STICK(1,1);" ";STICK(2,1);" ";STICK(1,2);" ";STICK(2,2),: GO TO 10"#,
        );
        machine.run(40);
        keyboard::enter(&mut machine, "RUN");
        let cases: [(&[Button], &[Button], &str); 4] = [
            (&[Up], &[Down, A], "1 0 2 1"),
            (&[Left, A], &[Right], "4 1 8 0"),
            (&[Down, Right], &[Up, Left], "10 0 5 0"),
            (&[], &[], "0 0 0 0"),
        ];
        for (first, second, expected) in cases {
            for button in [Up, Down, Left, Right, A] {
                machine.set_button(0, button, first.contains(&button));
                machine.set_button(1, button, second.contains(&button));
            }
            machine.run(20);
            assert_eq!(machine.line(0), expected, "on {name}");
        }
    }
}

/// Timex's ROM lets the stack run over the system variables here, so there is nothing to compare.
#[test]
fn an_endless_fn_runs_out_of_memory_and_harms_nothing() {
    let mut machine = booted(&super::stand_in());
    keyboard::enter(&mut machine, "10 DEF FN a(x)=FN a(x)+1: PRINT FN a(1)");
    machine.run(40);
    keyboard::enter(&mut machine, "RUN");
    machine.wait_for_text("4 Out of memory, 10:2", 300);
    assert_eq!(machine.peek_bytes(0x5CB6, 6), [0; 6]);
}
