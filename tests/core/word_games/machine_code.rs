//! The bytes in each listing are what the assembly in its comments gives.

use crate::support::*;
use std::fs;

const LOADER: u16 = 61396;
const LOADER_BYTES: usize = 44;
const BYTES_A_LINE: usize = 38;

fn assembly(listing: &str) -> String {
    let lines = listing.lines().filter_map(|line| line.strip_prefix("#|"));
    let code = lines.map(|line| line.split_once(';').map_or(line, |(code, _)| code));
    code.collect::<Vec<_>>().join("\n").replace(" : ", "\n")
}

#[test]
fn the_bytes_match_their_source() {
    for name in ["tapes/boggle.bas", "tapes/cube-it.bas"] {
        let listing = fs::read_to_string(project_file(name)).unwrap();
        let listing = listing.replace("\r\n", "\n").replace(" \\\n  ", "");
        let code = assemble(LOADER, &assembly(&listing));
        let (loader, rest) = code.split_at(LOADER_BYTES);

        let decimal: Vec<_> = loader.iter().map(u8::to_string).collect();
        let data = format!("@loader: DATA {}\n", decimal.join(","));
        assert!(listing.contains(&data), "{name} should have\n{data}");

        let mut remarks = format!("USR {LOADER}\n");
        for line in rest.chunks(BYTES_A_LINE) {
            let hex: Vec<_> = line.iter().map(|byte| format!("{byte:02X}")).collect();
            remarks += &format!("REM {}\n", hex.concat());
        }
        assert!(listing.contains(&remarks), "{name} should have\n{remarks}");
    }
}
