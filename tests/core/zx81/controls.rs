//! The pad and the host's keyboard, with the real ROM.

use super::{program, setup, wait_for};
use crate::support::*;

#[test]
fn keywords_can_be_typed_letter_by_letter() {
    let Some(setup) = setup() else { return };
    let setup = setup.option("ts2068_keywords", "letters");
    let mut machine = setup.option("ts2068_model", "ts1000").boot();
    machine.run(150);
    machine.type_text("10 input a$\n20 if 6*7<>0 then print a$;\" to \";len a$;chr$ 38\nrun\n");
    machine.run(600);
    machine.type_text("print\n");
    wait_for(&mut machine, "PRINT TO 5A");
}

/// The column of the player's block.
const COLUMN: u16 = 0x4021;

#[track_caller]
fn assert_steers(mut machine: Machine) {
    machine.run(300);
    for (button, way) in [(Button::Right, 1), (Button::Left, -1)] {
        let before = machine.peek(COLUMN) as i8;
        machine.tap(button, 40);
        machine.run(30);
        let moved = machine.peek(COLUMN) as i8 - before;
        assert_eq!(moved.signum(), way, "{:?}", machine.said());
    }
}

#[test]
fn the_pad_finds_the_keys_of_a_basic_game_and_is_the_cursor_keys_until_then() {
    let Some(setup) = setup() else { return };
    let game = |left, right| {
        program(&format!(
            "10 LET X=15
             20 PRINT AT 9,X;\" %  \"
             30 LET X=X+(INKEY$=\"{right}\")-(INKEY$=\"{left}\")
             40 POKE {COLUMN},X
             50 GOTO 20"
        ))
    };
    assert_steers(setup.content("a.p", &game('Z', 'M')));
    let fixed = setup.option("ts2068_auto_pad", "disabled");
    assert_steers(fixed.content("a.p", &game('5', '8')));
}

#[test]
fn the_full_stop_goes_by_its_own_name() {
    let Some(setup) = setup() else { return };
    let mut machine = setup.content("a.p", &program("10 GOTO 10"));
    machine.run(2);
    let label = crate::controls::descriptor(&machine, 0, Button::R);
    assert_eq!(label.unwrap(), "Key .");
}

#[test]
fn the_on_screen_keyboard_opens_on_a_key_that_slow_basic_answers_to() {
    let Some(setup) = setup() else { return };
    let mut machine = setup.file(project_file("tapes/tic-tac-toe-1000.p"));
    wait_for(&mut machine, "X TO PLAY");
    machine.tap(Button::Select, 2);
    machine.run(100);
    machine.tap(Button::A, 30);
    wait_for(&mut machine, "O TO PLAY");
}

#[test]
fn a_pads_space_does_not_stop_basic_but_the_keyboards_does() {
    const REPORT: u16 = 0x4000;
    const BREAK_LESS_ONE: u8 = 0x0C;
    let Some(setup) = setup() else { return };
    let mut machine = setup.content("a.p", &program("10 GOTO 10"));
    machine.run(50);
    machine.tap(Button::Y, 20);
    assert_eq!(machine.peek(REPORT), 0xFF);
    machine.set_key(Key::named("space").unwrap(), true);
    machine.run(20);
    assert_eq!(machine.peek(REPORT), BREAK_LESS_ONE);
}

/// Code that shows a block at HL for a moment.
const FLASH_BLOCK: &str = "ld (hl),80h
         ld bc,2000
   wait: dec bc
         ld a,b
         or c
         jr nz,wait
         ld (hl),b";

fn running(setup: &Setup, source: &str) -> Machine {
    const IN_FIRST_REMARK: u16 = 16514;
    let code = assemble(IN_FIRST_REMARK, source);
    let code = String::from_iter(code.iter().map(|byte| format!("[{byte}]")));
    let listing = format!("1 REM {code}\n2 CLS\n3 RAND USR {IN_FIRST_REMARK}");
    setup.content("a.p", &program(&listing))
}

#[test]
fn space_is_not_taken_for_a_direction() {
    let Some(setup) = setup() else { return };
    // Q and A move a block up and down. SPACE moves it right, as a pause seems to when all goes left.
    let keys = [(0xFB, -33_i16), (0xFD, 33), (0x7F, 1), (0xDF, 0)].map(|(row, step)| {
        format!(
            "ld a,{row}\n in a,(0FEh)\n rra\n ld bc,{}\n call nc,move\n",
            step as u16
        )
    });
    let source = format!(
        "ld hl,(400Ch)
         ld de,379
         add hl,de
   turn: {FLASH_BLOCK}
         {}
         jr turn
   move: add hl,bc
         ret",
        keys.concat()
    );
    let mut machine = running(&setup, &source);
    machine.run(200);
    let notice = "up Q, down A, left O, right P";
    assert!(machine.has_said(notice), "{:?}", machine.said());
}

#[test]
fn the_pad_finds_the_keys_of_machine_code_however_it_reads_them() {
    let Some(setup) = setup() else { return };
    // Each leaves bits 3 and 4 of A low for F and G.
    let by_scan =
        |source| format!("{source}\n ld a,l\n cp 0FDh\n ld a,h\n rra\n jr z,read\n ld a,255\n");
    let reads = [
        "ld a,0FDh\n in a,(0FEh)".into(),
        by_scan("ld hl,(4025h)"),
        by_scan("push de\n call 02BBh\n pop de"),
    ];
    for read in reads {
        let source = format!(
            "ld e,15
   turn: ld hl,(400Ch)
         ld d,0
         add hl,de
         {FLASH_BLOCK}
         {read}
   read: bit 3,a
         jr nz,other
         dec e
  other: bit 4,a
         jr nz,moved
         inc e
  moved: ld a,e
         ld ({COLUMN}),a
         jr turn"
        );
        let mut machine = running(&setup, &source);
        machine.run(200);
        assert!(machine.has_said("left F, right G"), "{:?}", machine.said());
        assert_steers(machine);
    }
}
