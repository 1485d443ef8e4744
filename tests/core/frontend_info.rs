//! The info file, which RetroArch believes over the core, says what the core says.

use crate::support::{Setup, project_file, test_data};
use std::collections::HashMap;
use std::fs;

fn info() -> HashMap<String, String> {
    let text = fs::read_to_string(project_file("info/ts2068_libretro.info")).unwrap();
    let entry = |line: &str| {
        let (key, value) = line
            .split_once(" = ")
            .unwrap_or_else(|| panic!("a bad line: {line}"));
        (key.to_owned(), value.trim_matches('"').to_owned())
    };
    text.lines()
        .filter(|line| !line.is_empty())
        .map(entry)
        .collect()
}

#[test]
fn names_and_features_agree() {
    let (info, mut machine) = (info(), Setup::new().boot());
    machine.run(1);
    let system = machine.system_info();
    assert_eq!(info["corename"], system.name);
    assert_eq!(info["display_version"], system.version);
    assert_eq!(info["supported_extensions"], system.extensions);
    assert_eq!(
        info["core_options_version"],
        format!("{}.0", machine.declared.options_version.unwrap())
    );
    assert_eq!(
        info["savestate_features"], "deterministic",
        "or RetroArch refuses netplay"
    );
    assert!(info["description"].len() < 1024);
    for (key, offered) in [
        ("needs_fullpath", system.need_fullpath),
        ("savestate", machine.state_size() > 0),
        ("disk_control", machine.disks().is_some()),
        ("load_subsystem", machine.accepts_subsystem(0)),
        ("libretro_saves", !machine.save_ram().is_empty()),
        ("supports_no_game", machine.declared.supports_no_game),
        (
            "input_descriptors",
            !machine.declared.descriptors.is_empty(),
        ),
        (
            "memory_descriptors",
            !machine.declared.memory_map.is_empty(),
        ),
        ("core_options", !machine.declared.options.is_empty()),
    ] {
        assert_eq!(info[key], offered.to_string(), "{key}");
    }
    machine.set_cheat(0, true, "POKE 40000,77");
    machine.run(300);
    assert_eq!(info["cheats"], (machine.peek(40000) == 77).to_string());
}

#[test]
fn the_firmware_is_optional_and_is_found_where_it_is_listed() {
    let (info, mut setup) = (info(), Setup::new());
    let count: usize = info["firmware_count"].parse().unwrap();
    assert!(!info.contains_key(&format!("firmware{count}_path")));
    for index in 0..count {
        assert_eq!(info[&format!("firmware{index}_opt")], "true");
        let path = &info[&format!("firmware{index}_path")];
        let Some(rom) = test_data(&path.replace("ts2068/", "firmware/")) else {
            return;
        };
        setup = setup.system_file(path, &fs::read(rom).unwrap());
    }
    for (model, sign) in [
        ("ts2068", "Timex Computer Corp"),
        ("plus2", "Amstrad Consumer"),
        ("plus2a", "+3 BASIC"),
    ] {
        setup
            .clone()
            .option("ts2068_model", model)
            .boot()
            .wait_for_text(sign, 400);
    }
}
