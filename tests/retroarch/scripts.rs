//! The scripts behind `make run`, `make install` and `make dist`, in a copy of the checkout.

use crate::instance::decode_png;
use crate::support::{files, project_file};
use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use tempfile::TempDir;

const CORE: &str = "ts2068_libretro.so";
const INFO: &str = "ts2068_libretro.info";

/// A checkout in which `make` has been run, and a home folder beside it.
struct User(TempDir);

impl User {
    fn new() -> Self {
        let user = Self(tempfile::tempdir().unwrap());
        for folder in ["a checkout", "home"] {
            fs::create_dir(user.path(folder)).unwrap();
        }
        let parts = [
            "scripts",
            "info",
            "tapes",
            "docs",
            "Cargo.toml",
            "README.md",
            "NOTICE",
            "LICENSE-MIT",
            "LICENSE-APACHE",
        ];
        let mut copy = Command::new("cp");
        assert!(
            copy.arg("-R")
                .args(parts.map(project_file))
                .arg(user.path("a checkout"))
                .status()
                .unwrap()
                .success()
        );
        fs::copy(files::library(), user.path("a checkout").join(CORE)).unwrap();
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// What the script printed, or its complaint if it failed.
    fn run(&self, script: &str, variables: &[(&str, &str)]) -> Result<String, String> {
        let output = Command::new("sh")
            .args(["-c", script])
            .current_dir(self.path("a checkout"))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .env("HOME", self.path("home"))
            .envs([("CORE", CORE), ("TAPE", "soko-ban")])
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() {
            Ok(text(&output.stdout))
        } else {
            Err(text(&output.stderr))
        }
    }

    #[track_caller]
    fn assert_has(&self, files: &[String]) {
        for file in files {
            assert!(self.path(file).is_file(), "there is no {file}");
        }
    }
}

#[test]
fn run_with_no_display_writes_a_screenshot_and_leaves_the_home_folder_alone() {
    let user = User::new();
    let said = user.run("scripts/run.sh alone", &[]).unwrap();
    let (_, path) = said
        .trim_end()
        .split_once("The screenshot is ")
        .expect(&said);
    let picture = decode_png(&fs::read(path).unwrap()).unwrap();
    assert!(
        picture.pixels().collect::<HashSet<_>>().len() > 4,
        "Soko-Ban's menu has five colours"
    );
    assert_eq!(fs::read_dir(user.path("home")).unwrap().count(), 0);
}

#[test]
fn run_names_what_is_wrong() {
    let user = User::new();
    fs::write(user.path("cut.tzx"), b"ZXTape!").unwrap();
    for (mode, variable, value, complaint) in [
        (
            "alone",
            "TAPE",
            "chess",
            "boggle cube-it soko-ban tic-tac-toe",
        ),
        ("alone", "CONTENT", "absent.tap", "no file absent.tap"),
        ("alone", "CONTENT", "../cut.tzx", "[TS2068]"),
        ("join", "HOST", "", "HOST=address"),
    ] {
        let said = user
            .run(&format!("scripts/run.sh {mode}"), &[(variable, value)])
            .unwrap_err();
        assert!(said.contains(complaint), "{said}");
    }
}

#[test]
fn install_follows_the_users_retroarch_settings() {
    let user = User::new();
    let settings = "libretro_directory = \"~/my cores\"\r\nlibretro_info_path = \":/info\"\r\n";
    fs::create_dir_all(user.path("home/.config/retroarch")).unwrap();
    fs::write(user.path("home/.config/retroarch/retroarch.cfg"), settings).unwrap();
    user.run("scripts/install.sh", &[]).unwrap();
    user.assert_has(&[
        format!("home/my cores/{CORE}"),
        format!("home/.config/retroarch/info/{INFO}"),
        "home/.config/retroarch/downloads/TS2068/boggle.tap".into(),
    ]);
}

#[test]
fn install_takes_a_prefix_and_a_staging_folder() {
    let user = User::new();
    user.run(
        "scripts/install.sh",
        &[("DESTDIR", "../stage"), ("PREFIX", "/opt")],
    )
    .unwrap();
    user.assert_has(&[
        format!("stage/opt/lib/libretro/{CORE}"),
        format!("stage/opt/share/libretro/info/{INFO}"),
        "stage/opt/share/ts2068/tapes/cube-it.tap".into(),
        "stage/opt/share/doc/ts2068/NOTICE".into(),
    ]);
}

#[test]
fn dist_unpacks_as_a_retroarch_folder() {
    let user = User::new();
    user.run("scripts/dist.sh && unzip ts2068-*.zip -d ../unpacked", &[])
        .unwrap();
    user.assert_has(&[
        format!("unpacked/cores/{CORE}"),
        format!("unpacked/info/{INFO}"),
        "unpacked/downloads/TS2068/tic-tac-toe.tap".into(),
        "unpacked/NOTICE".into(),
    ]);
}
