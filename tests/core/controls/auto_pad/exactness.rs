//! The search is part of the state, and leaves no other trace.

use super::*;
use crate::states::layout;

#[test]
fn the_keys_that_an_earlier_release_found_come_with_its_state() {
    let auto: (_, &[u8]) = (
        b"AUTO",
        include_bytes!("../../states/fixtures/AUTO.section"),
    );
    let aut2: (_, &[u8]) = (
        b"AUT2",
        include_bytes!("../../states/fixtures/AUT2.section"),
    );
    let helm: (_, &[u8]) = (
        b"HELM",
        include_bytes!("../../states/fixtures/HELM.section"),
    );
    let program = "10 GO TO 10";
    let mut old = spectrum()
        .option("ts2068_auto_pad", "disabled")
        .listing(program);
    old.run(20);
    let fire = ", fire SPACE";
    for (sections, fire) in [(&[auto][..], fire), (&[auto, aut2], fire), (&[helm], "")] {
        let mut state = old.save_state();
        for (tag, contents) in sections {
            state = layout::with_section(&state, tag, contents);
        }
        let mut machine = spectrum().listing(program);
        machine.run(1);
        machine.messages.clear();
        assert!(machine.load_state(&state));
        machine.run(2);
        assert_eq!(
            machine.said(),
            [format!("Pad 1: up K, down M, left A, right C{fire}")]
        );
    }
}

#[test]
fn a_state_from_the_middle_of_the_search_goes_on_exactly_on_another_peer() {
    let mut host = with_menu();
    let mut guest = with_menu();
    guest.set_option("ts2068_auto_pad", "disabled");
    guest.run(1);
    guest.savestate_context = Some(SavestateContext::Netplay);
    host.set_key(Key::of('j'), true);
    host.run(2);
    host.set_key(Key::of('j'), false);
    for _ in 0..40 {
        assert!(guest.load_state(&host.save_state()));
        host.run(1);
        guest.run(1);
        assert!(host.save_state() == guest.save_state());
    }
    assert_plays(&mut guest, 0);
}

#[test]
fn trying_keys_leaves_no_trace() {
    let program = r#"10 IF INKEY$="o" THEN LPRINT "page": BEEP .1,0
        20 IF INKEY$="p" THEN POKE 30000,1: SAVE "x"
        30 IF INKEY$="q" THEN CLS
        40 GO TO 10"#;
    let [on, off] = ["enabled", "disabled"].map(|value| {
        let mut machine = spectrum().option("ts2068_auto_pad", value).listing(program);
        machine.run(300);
        let seen = (
            machine.system_ram().to_vec(),
            machine.audio.clone(),
            machine.save_ram().to_vec(),
        );
        let folder = machine.save_folder();
        machine.unload();
        assert_eq!(std::fs::read_dir(folder).map_or(0, Iterator::count), 0);
        seen
    });
    assert!(on == off);
}
