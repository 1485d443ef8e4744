//! libretro.py, a frontend that shares no code with RetroArch or with our own.

use crate::support::{files, project_file};
use std::process::Command;

#[test]
fn libretro_py_loads_runs_saves_and_unloads() {
    let python = project_file(".venv/bin/python");
    if !python.exists() {
        return files::skip("libretro.py is missing; `make test` installs it");
    }
    let mut script = Command::new(python);
    script
        .arg(project_file("tests/retroarch/second_frontend.py"))
        .arg(files::library());
    let output = script.output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{errors}");
    // ctypes prints an exception in a callback and carries on.
    assert!(!errors.contains("Traceback"), "{errors}");
}
