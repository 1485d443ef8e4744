//! States that are cut, foreign, damaged or forged.

use super::layout;
use super::scenario::{Program, Scenario, assert_same_state};
use crate::support::*;

fn busy(model: &'static str) -> Machine {
    Scenario::running(model, Program::MachineCode)
        .start()
        .unwrap()
}

#[track_caller]
fn assert_refused(machine: &mut Machine, bad: &[u8], cause: &str) {
    let before = machine.save_state();
    machine.messages.clear();
    assert!(!machine.load_state(bad));
    assert!(machine.has_said(cause), "{:?}", machine.said());
    assert_same_state(&machine.save_state(), &before, 0);
}

#[test]
fn a_cut_or_foreign_state_is_refused_and_the_game_is_untouched() {
    let (mut machine, state) = (busy("48k"), busy("128k").save_state());
    for length in [8, 19, 20, 1000, layout::end(&state) - 1, layout::SIZE - 1] {
        assert_refused(&mut machine, &state[..length], "cut short");
    }
    for foreign in [&[][..], b"ZXST\x01\x04", &vec![0; layout::SIZE]] {
        assert_refused(&mut machine, foreign, "not a TS2068 save state");
    }
    let mut later = state.clone();
    later[layout::VERSION].copy_from_slice(&7u32.to_be_bytes());
    assert_refused(&mut machine, &later, "version 7");
}

#[test]
fn one_changed_bit_in_any_section_is_refused() {
    let (mut machine, state) = (busy("48k"), busy("ts2068").save_state());
    let places = (layout::VERSION.end..layout::HEADER).chain(
        layout::sections(&state)
            .into_iter()
            .flat_map(|(_, at)| [at.start - 1, at.start, at.end - 1]),
    );
    for at in places {
        let mut damaged = state.clone();
        damaged[at] ^= 1 << (at % 8);
        assert_refused(&mut machine, &damaged, "damaged");
    }
}

#[test]
fn a_buffer_that_is_too_small_gets_no_state() {
    assert!(!busy("48k").save_state_into(&mut vec![0; layout::SIZE - 1]));
}

/// Every byte outside the memory's pages takes extreme values in turn, alone and as the start of
/// a longer number, under a checksum that is right.
fn forge_every_field(mut machine: Machine) {
    let state = machine.save_state();
    let memory = layout::section(&state, "MEM ");
    let places =
        (layout::HEADER..memory.start + layout::PAGE_KINDS).chain(memory.end..layout::end(&state));
    let (mut taken, mut refused) = (0, 0);
    let mut forged = state.clone();
    machine.records = false;
    machine.savestate_context = Some(SavestateContext::Netplay);
    machine.input.pads[0] = Button::A.bit() | Button::Down.bit();
    for at in places {
        for bytes in [
            &[0][..],
            &[1],
            &[0xFF],
            &[0x80, 0, 0, 0],
            &[0x7F, 0xFF, 0xFF, 0xFF],
            &[0xFF; 4],
        ] {
            let field = at..at + bytes.len();
            if state[field.clone()] == *bytes {
                continue;
            }
            forged[field.clone()].copy_from_slice(bytes);
            layout::seal(&mut forged);
            if machine.load_state(&forged) {
                machine.run(1);
                taken += 1;
            } else {
                refused += 1;
            }
            let place = || layout::difference(&state, &forged);
            assert!(
                !machine.has_said("Internal error"),
                "{:?} as {bytes:x?}: {:?}",
                place(),
                machine.said()
            );
            machine.messages.clear();
            forged[field.clone()].copy_from_slice(&state[field]);
        }
    }
    assert!(taken > 500 && refused > 100, "{taken} and {refused}");
}

#[test]
fn no_forged_state_of_a_busy_machine_causes_a_panic() {
    let mut machine = busy("ts2068");
    machine.tap(Button::Select, 3);
    // Each forged state runs a frame, so the search for marks should be over.
    machine.run(30);
    forge_every_field(machine);
}

#[test]
fn no_forged_state_of_a_loading_machine_causes_a_panic() {
    let loading = Scenario {
        fast_load: false,
        lead_in: 200,
        ..Scenario::running("48k", Program::Basic)
    };
    forge_every_field(loading.start().unwrap());
}

#[test]
fn a_state_with_a_later_releases_device_loads_and_says_what_is_missing() {
    let mut machine = busy("48k");
    let state = machine.save_state();
    assert!(machine.load_state(&layout::with_section(&state, b"DISC", b"a drive")));
    assert!(machine.has_said("a device (DISC) that needs a later release"));
    assert_same_state(&machine.save_state(), &state, 0);

    let mut lacking = state.clone();
    let tag = layout::section(&state, "PADS").start - 8;
    lacking[tag] = b'X';
    layout::seal(&mut lacking);
    assert_refused(&mut machine, &lacking, "no PADS section");
}
