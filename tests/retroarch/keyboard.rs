//! Real key events, from an X server through RetroArch's keyboard driver.

use crate::instance::RetroArch;
use crate::launch::Launch;
use crate::soko_ban;

/// The POKE puts off the ROM's key repeat, as a busy machine may hold a key for long.
pub const ASKS_FOR_A_WORD: &str = r#"
10 POKE 23561,255
20 INPUT "Word?"; LINE w$
30 PRINT "[";w$;"]"
"#;

/// Presses keys until the `INPUT` of `ASKS_FOR_A_WORD` holds `so_far`.
#[track_caller]
pub fn type_letter(retroarch: &mut RetroArch, keys: &str, so_far: &str) {
    retroarch.press_until(keys, |retroarch| {
        retroarch.text().contains(&format!("Word?{so_far}"))
    });
}

#[test]
fn keys_that_the_default_binds_also_make_buttons_type_once() {
    let mut retroarch = Launch::listing(ASKS_FOR_A_WORD).windowed().start();
    retroarch.wait_for_text("Word?");
    for (keys, so_far) in [
        ("w", "w"),
        ("a", "wa"),
        ("x", "wax"),
        ("shift+q", "waxQ"),
        ("shift+apostrophe", "waxQ\""),
        ("period", "waxQ\"."),
        ("7", "waxQ\".7"),
    ] {
        type_letter(&mut retroarch, keys, so_far);
    }
    retroarch.press_until("BackSpace", |retroarch| !retroarch.text().contains(".7"));
    retroarch.press_until("Return", |retroarch| retroarch.text().contains(']'));
    retroarch.wait_for_text("[waxQ\".]");
}

#[test]
fn the_default_arrow_binds_play_soko_ban() {
    let mut retroarch = Launch::file(&soko_ban::tape()).windowed().start();
    let start = soko_ban::start_level(&mut retroarch);
    let column =
        |retroarch: &mut RetroArch| retroarch.wait_for("the player", soko_ban::player).column;
    retroarch.press_until("Right", |retroarch| column(retroarch) > start.column);
    retroarch.press_until("Left", |retroarch| column(retroarch) <= start.column);
}
