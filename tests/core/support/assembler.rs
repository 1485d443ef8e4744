//! Z80 assembly, by pasmo.

use std::fs;
use std::process::Command;

/// The bytes from `origin` on. pasmo is not fussy about columns, so the source may be indented.
#[track_caller]
pub fn assemble(origin: u16, source: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (
        folder.path().join("code.asm"),
        folder.path().join("code.bin"),
    );
    fs::write(&input, format!("org {origin}\n{source}\n")).unwrap();
    let result = Command::new("pasmo")
        .arg("--bin")
        .args([&input, &output])
        .output();
    let result = result.expect("pasmo is needed; `make test` installs it");
    let complaint = String::from_utf8_lossy(&result.stderr);
    assert!(
        result.status.success(),
        "pasmo (its line 2 is the source's first): {complaint}"
    );
    fs::read(output).unwrap()
}
