//! The automatic pad, against a small game that can be built with any keys.

mod basic;
mod chosen;
mod exactness;
mod harm;
mod keys;
mod prompts;
mod scenes;

use crate::support::*;

/// The half-rows, each from its bit 0. `^` and `$` are the shifts, `#` is ENTER and `_` SPACE.
const MATRIX: &str = "^ZXCVASDFGQWERT1234509876POIUY#LKJH_$MNB";
const TWO_SECONDS: usize = 100;

/// Each player has a row, a column and a count of shots.
const PLAYERS: [u16; 2] = [0x9000, 0x9004];
const HAS_QUIT: u16 = 0x9008;
/// A test sets this byte to end a title.
const BEGINS: u16 = 0x9018;
const START: [u8; 3] = [12, 8, 0];

/// Code that calls `action` if the key is down.
fn on_key(key: char, action: &str) -> String {
    let place = MATRIX.find(key).unwrap();
    let (port, bit) = (!(1_u8 << (place / 5)), place % 5);
    format!("ld a,{port}\n in a,(254)\n bit {bit},a\n call z,{action}\n")
}

fn on_keys(keys: &str) -> String {
    let actions = ["up", "down", "left", "right", "shoot", "pause", "quit"];
    String::from_iter(keys.chars().zip(actions).map(|(key, it)| on_key(key, it)))
}

/// The same for a game that takes the key from the ROM's scan, after `QUICK_REPEAT`.
fn on_last_key(keys: &str) -> String {
    let actions = ["up", "down", "left", "right", "shoot"]
        .iter()
        .zip(keys.bytes());
    let tests = actions.map(|(action, key)| format!("ld a,e\n cp {key}\n call z,{action}\n"));
    format!(
        "ld hl,5C08h\n ld e,(hl)\n ld (hl),0\n{}",
        String::from_iter(tests)
    )
}

const QUICK_REPEAT: &str = "ld hl,0101h\n ld (5C09h),hl\n";

fn on_kempston() -> String {
    let actions = ["right", "left", "down", "up", "shoot"].iter().enumerate();
    String::from_iter(actions.map(|(bit, it)| format!("in a,(31)\n bit {bit},a\n call nz,{it}\n")))
}

/// After `menu`, each player's block moves a cell every four frames, as his `controls` say.
fn game(setup: &Setup, menu: &str, controls: &[String]) -> Machine {
    let turns = controls.iter().zip(PLAYERS).map(|(controls, player)| {
        format!("ld ix,{player}\n xor a\n call draw\n {controls} ld a,255\n call draw\n")
    });
    let source = format!(
        "call 0D6Bh
        ld hl,080Ch
        ld ({0}),hl
        ld h,24
        ld ({1}),hl
        {menu}
  play: halt
        halt
        halt
        halt
        {2}
        jp play
    up: dec (ix+0)
        ret
  down: inc (ix+0)
        ret
  left: dec (ix+1)
        ret
 right: inc (ix+1)
        ret
 shoot: inc (ix+2)
        ld a,(ix+2)
        ld (4000h),a
        ret
  quit: ld a,1
        ld ({HAS_QUIT}),a
        call 0D6Bh
 pause: jr pause
  draw: ld c,a
        ld a,(ix+0)
        and 15
        add a,4
        call 0E9Eh
        ld a,(ix+1)
        and 31
        or l
        ld l,a
        ld b,8
  line: ld (hl),c
        inc h
        djnz line
        ret",
        PLAYERS[0],
        PLAYERS[1],
        String::from_iter(turns)
    );
    let mut machine = setup.content(
        "game.tap",
        &tap::machine_code(0x8000, &assemble(0x8000, &source)),
    );
    machine.run(TWO_SECONDS);
    machine
}

fn keyed(setup: &Setup, keys: &str) -> Machine {
    game(setup, "", &[on_keys(keys)])
}

/// The signs of the changes that a button makes to a player's row, column and shots.
fn effect(machine: &mut Machine, port: usize, button: Button) -> [i8; 3] {
    let place = |machine: &Machine| [0, 1, 2].map(|it| machine.peek(PLAYERS[port] + it));
    let before = place(machine);
    machine.set_button(port, button, true);
    machine.run(8);
    machine.set_button(port, button, false);
    machine.run(5);
    let after = place(machine);
    [0, 1, 2].map(|it| (after[it].wrapping_sub(before[it]) as i8).signum())
}

fn effects(machine: &mut Machine, port: usize) -> [[i8; 3]; 5] {
    let buttons = [
        Button::Up,
        Button::Down,
        Button::Left,
        Button::Right,
        Button::A,
    ];
    buttons.map(|it| effect(machine, port, it))
}

#[track_caller]
fn assert_plays(machine: &mut Machine, port: usize) {
    let expected = [[-1, 0, 0], [1, 0, 0], [0, -1, 0], [0, 1, 0], [0, 0, 1]];
    assert_eq!(effects(machine, port), expected, "{:?}", machine.said());
    assert_eq!(machine.peek(HAS_QUIT), 0);
}

/// The button has not paused the game, as the player can still go left.
#[track_caller]
fn assert_goes_on_after(machine: &mut Machine, button: Button) {
    machine.tap(button, 8);
    let moved = effect(machine, 0, Button::Left);
    assert_eq!(moved, [0, -1, 0], "{:?}", machine.said());
}

fn spectrum() -> Setup {
    Setup::model("48k")
}

/// Code that moves a speck along the bottom row, so that the picture is never still.
const SPECK: &str = "
        ld hl,(9010h)
        ld h,54h
        ld (hl),0
        ld a,l
        inc a
        or 0E0h
        ld l,a
        ld (hl),1
        ld (9010h),hl
";

/// Code that calls `action` if the key is down, with the action's own code beside it.
fn on_key_do(key: char, action: &str, code: &str) -> String {
    on_key(key, action) + &format!("jr past_{action}\n{action}: {code}\n ret\npast_{action}:\n")
}

/// J starts the game, and 1 and T only change the screen.
fn with_menu() -> Machine {
    let keys = [('1', "mark"), ('T', "mark"), ('J', "start")].map(|(key, it)| on_key(key, it));
    let menu = format!(
        "menu: {} jp menu\n mark: ld (5800h),a\n ret\n start: pop hl\n",
        keys.concat()
    );
    game(&spectrum(), &menu, &[on_keys("QAOP_")])
}

/// Code that runs in each of these pages, as a game's does in many.
fn code_in(pages: std::ops::Range<u16>) -> String {
    String::from_iter(pages.map(|it| format!("ld hl,{it}*256\n ld (hl),201\n call {it}*256\n")))
}
