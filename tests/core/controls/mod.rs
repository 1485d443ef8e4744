//! Everything that the player presses. The functions here watch the ports, as a program would.

mod auto_pad;
mod host_keyboard;
mod options;
mod overlay;
mod pads;

use crate::support::*;

/// Copies every input port to memory, over and over.
const PROBE: &str = "
        di
again:  ld hl,0x9000
        ld bc,0xFEFE
row:    in a,(c)
        cpl
        and 31
        ld (hl),a
        inc hl
        rlc b
        jr c,row
        ld bc,0x001F
        call copy
        ld bc,0xFBDF
        call copy
        ld b,0xFF
        call copy
        ld b,0xFA
        call copy
        ld a,14
        out (0xF5),a
        ld bc,0x01F6
        call copy
        inc b
        call copy
        jr again
copy:   in a,(c)
        ld (hl),a
        inc hl
        ret
";
const HALF_ROWS: u16 = 0x9000;
const KEMPSTON: u16 = 0x9008;
const MOUSE: u16 = 0x9009;
const TIMEX: u16 = 0x900C;
const E_LINE: u16 = 23641;

/// The matrix, from A8 and bit 0. `^` is CAPS SHIFT, `$` SYMBOL SHIFT, `_` SPACE and `#` ENTER.
const MATRIX: &str = "^ZXCVASDFGQWERT1234509876POIUY#LKJH_$MNB";

fn probe(setup: &Setup) -> Machine {
    // It reads the joysticks, which would win over the keys.
    let setup = setup.clone().option("ts2068_auto_pad", "disabled");
    let mut machine = setup.bare_assembly(PROBE);
    machine.run(2);
    machine
}

/// The keys that are down, in the order of `MATRIX`.
fn keys_down(machine: &Machine) -> String {
    let is_down = |index: usize| machine.peek(HALF_ROWS + index as u16 / 5) >> (index % 5) & 1 != 0;
    let keys = MATRIX.char_indices();
    keys.filter_map(|(index, key)| is_down(index).then_some(key))
        .collect()
}

/// Runs a frame with just these buttons held on a pad, and gives the keys that are down in it.
fn hold(machine: &mut Machine, port: usize, buttons: &[Button]) -> String {
    machine.input.pads[port] = buttons.iter().map(|button| button.bit()).sum();
    machine.run(1);
    keys_down(machine)
}

/// The same for keys of the host.
fn hold_keys(machine: &mut Machine, keys: &[Key]) -> String {
    machine.input.keys = keys.iter().copied().collect();
    machine.run(1);
    keys_down(machine)
}

fn kempston(machine: &Machine) -> u8 {
    machine.peek(KEMPSTON)
}

/// The left and right sticks, with 1 for pressed.
fn timex(machine: &Machine) -> [u8; 2] {
    [!machine.peek(TIMEX), !machine.peek(TIMEX + 1)]
}

pub fn descriptor(machine: &Machine, port: u32, button: Button) -> Option<&str> {
    let mut all = machine.declared.descriptors.iter();
    all.find(|it| (it.port, it.device, it.id) == (port, device::JOYPAD, button as u32))
        .map(|it| it.label.as_str())
}

/// At the K cursor of a 48K, or in the 128's full-screen editor.
fn editor(setup: &Setup, model: &str) -> Machine {
    let mut machine = setup.clone().option("ts2068_model", model).boot();
    machine.wait_for_text("©", 400);
    machine.run(30);
    if has_menu(model) {
        machine.press_keys(&[Key::DOWN]);
        machine.press_keys(&[Key::ENTER]);
        machine.run(60);
    }
    machine
}

fn has_menu(model: &str) -> bool {
    ["128k", "plus2", "plus2a"].contains(&model)
}

/// The bytes of the line in the 48K's editor.
fn edit_line(machine: &Machine) -> Vec<u8> {
    let line = (machine.peek_word(E_LINE)..).map(|address| machine.peek(address));
    line.take_while(|&byte| byte != b'\r').collect()
}
