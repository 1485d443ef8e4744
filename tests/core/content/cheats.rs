use super::assert_said;
use crate::support::*;

const TWO_POKES: &str = r"M 8 40000 1 0\nZ 8 40001 2 0";

fn idle() -> Snapshot {
    Snapshot::running(0x8000, &[0x18, 0xFE]).with(40000, &[7, 8])
}

fn idling(setup: Setup) -> Machine {
    let mut machine = setup.content("game.sna", &idle().sna());
    machine.run(1);
    machine
}

fn after_a_frame(machine: &mut Machine) -> Vec<u8> {
    machine.run(1);
    machine.peek_bytes(40000, 2)
}

#[test]
fn a_cheat_holds_while_it_is_on_and_then_puts_the_bytes_back() {
    let mut machine = idling(Setup::new());
    machine.set_cheat(0, false, TWO_POKES);
    assert_eq!(after_a_frame(&mut machine), [7, 8]);
    machine.set_cheat(0, true, TWO_POKES);
    assert_eq!(after_a_frame(&mut machine), [1, 2]);
    machine.poke(40000, 9);
    assert_eq!(after_a_frame(&mut machine), [1, 2]);
    machine.set_cheat(0, false, TWO_POKES);
    assert_eq!(after_a_frame(&mut machine), [9, 8]);

    machine.set_cheat(0, true, "POKE 40001,3");
    machine.set_cheat(1, true, "POKE 40001,4");
    machine.reset_cheats();
    assert_eq!(after_a_frame(&mut machine), [9, 8]);
}

#[test]
fn a_poke_that_knows_the_original_spares_other_data() {
    let mut machine = idling(Setup::new());
    machine.set_cheat(0, true, "Z 8 40000 1 53");
    assert_eq!(after_a_frame(&mut machine)[0], 1);
    for (loaded, expected) in [(60, 60), (53, 1)] {
        machine.poke(40000, loaded);
        assert_eq!(after_a_frame(&mut machine)[0], expected);
    }
    machine.reset_cheats();
    assert_eq!(after_a_frame(&mut machine)[0], 53);
}

#[test]
fn a_cheat_set_before_the_tape_loads_works_and_spoils_nothing() {
    let program = "10 LOAD \"\" CODE : PAUSE 5: PRINT PEEK 40000;\" of \";PEEK 23733";
    let tape = [tap::listing(program), tap::code("game", 40000, &[3])].concat();
    for model in ["48k", "128k", "ts2068"] {
        for setup in [Setup::model(model), Setup::model(model).real_time_loading()] {
            let mut machine = setup.content("a.tap", &tape);
            machine.set_cheat(0, true, "POKE 40000,99");
            // The ROM's memory test found all the RAM.
            machine.wait_for_text("99 of 255", 2000);
            machine.reset_cheats();
            assert_eq!(machine.peek(40000), 3);
        }
    }
}

#[test]
fn on_a_128k_a_poke_keeps_to_its_bank() {
    let code = assemble(0x8000, " ld bc,7ffdh\n ld a,11h\n out (c),a\n jr $");
    let mut machine = Setup::new().content("a.z80", &Snapshot::running(0x8000, &code).z80("128k"));
    machine.set_cheat(0, true, r"M 8 49152 5 0\nZ 3 49152 6 0");
    machine.run(3);
    // The memory map has the banks in the order 5, 2, 0, 1, 3.
    let banks = [2, 3, 4].map(|place| machine.system_ram()[place * 0x4000]);
    assert_eq!(banks, [5, 0, 6]);
}

#[test]
fn a_bad_cheat_is_reported_and_none_of_it_is_used() {
    let mut machine = idling(Setup::new());
    machine.set_cheat(3, true, "POKE 40000,1: POKE 40001,300");
    assert_said(&machine, "Cheat 3 is not used: value 300 is over 255");
    machine.set_cheat(4, true, &"POKE 40000,1:".repeat(257));
    assert_said(&machine, "no more than 256 pokes");
    assert_eq!(after_a_frame(&mut machine), [7, 8]);
}

#[test]
fn a_pok_file_beside_the_game_becomes_options() {
    let pok = b"NInfinite lives\r\nZ 8 40000 0 0\r\nNLevel\r\nZ 8 40001 256 0\r\nNBad\r\nZ\r\nY";
    for setup in [Setup::new(), Setup::new().frontend(|it| it.old())] {
        let mut machine = idling(setup.beside("GAME.POK", pok));
        assert_said(&machine, "2 cheats for this game");
        assert_said(&machine, "is left out: line 6");
        assert_eq!(after_a_frame(&mut machine), [7, 8]);
        let keys = ["Infinite lives", "Level"].map(|label| {
            let mut options = machine.declared.options.iter();
            options.find(|it| it.label == label).unwrap().key.clone()
        });
        machine.set_option(&keys[0], "enabled");
        machine.set_option(&keys[1], "20");
        assert_eq!(after_a_frame(&mut machine), [0, 20]);
        machine.reset_cheats();
        machine.set_option(&keys[0], "disabled");
        assert_eq!(after_a_frame(&mut machine), [7, 20]);
        machine.unload();
        assert!(machine.declared.options.iter().all(|it| it.key != keys[0]));
    }
}

#[test]
fn a_state_brings_its_cheats_only_under_netplay() {
    let (mut host, mut guest) = (idling(Setup::new()), idling(Setup::new()));
    host.set_cheat(0, true, "POKE 40000,1");
    guest.set_cheat(0, true, "POKE 40001,2");
    host.poke_bytes(40000, &[7, 8]);
    let state = host.save_state();

    guest.savestate_context = Some(SavestateContext::Netplay);
    assert!(guest.load_state(&state));
    assert_eq!(after_a_frame(&mut guest), [1, 8]);
    host.run(1);
    assert!(guest.save_state() == host.save_state());

    guest.savestate_context = Some(SavestateContext::Normal);
    assert!(guest.load_state(&state));
    assert_eq!(after_a_frame(&mut guest), [7, 2]);
}
