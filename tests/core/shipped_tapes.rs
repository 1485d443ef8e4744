//! The committed tapes are what their sources build to.

use std::fs;

use crate::support::*;

#[test]
fn each_tape_is_built_from_the_source_beside_it() {
    for name in ["soko-ban", "cube-it", "boggle", "tic-tac-toe"] {
        let read =
            |extension| fs::read(project_file(&format!("tapes/{name}.{extension}"))).unwrap();
        let built = ts2068::basic::to_tap(&format!("{name}.bas"), &read("bas")).unwrap();
        assert!(
            built == read("tap"),
            "{name}.tap differs from its source: run `make tapes`"
        );
    }
}
