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
    let hlm2: (_, &[u8]) = (
        b"HLM2",
        include_bytes!("../../states/fixtures/HLM2.section"),
    );
    let program = "10 GO TO 10";
    let mut old = spectrum()
        .option("ts2068_auto_pad", "disabled")
        .listing(program);
    old.run(20);
    let fire = ", fire SPACE";
    for (sections, fire) in [
        (&[auto][..], fire),
        (&[auto, aut2], fire),
        (&[helm], ""),
        (&[hlm2], fire),
    ] {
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

/// One guest is given every state, and another only one from the middle of a round. Returns the
/// length in each state of the section that leads back to the round's start.
#[track_caller]
fn assert_peers_agree(start: impl Fn() -> Machine) -> Vec<Option<usize>> {
    let [mut host, mut guest, mut visitor] = [(); 3].map(|()| start());
    for peer in [&mut guest, &mut visitor] {
        peer.set_option("ts2068_auto_pad", "disabled");
        peer.run(1);
        peer.savestate_context = Some(SavestateContext::Netplay);
    }
    host.set_key(Key::of('j'), true);
    host.run(2);
    host.set_key(Key::of('j'), false);
    let mut lengths = Vec::new();
    for _ in 0..TWO_SECONDS {
        let state = host.save_state();
        assert!(guest.load_state(&state));
        if lengths.iter().flatten().count() < 2 {
            assert!(visitor.load_state(&state));
        }
        let back = layout::sections(&state)
            .into_iter()
            .find(|it| it.0 == "BACK");
        lengths.push(back.map(|it| it.1.len()));
        let [host, guest, visitor] = [&mut host, &mut guest, &mut visitor].map(|it| {
            it.run(1);
            it.save_state()
        });
        assert_eq!(layout::difference(&host, &guest), None);
        assert_eq!(layout::difference(&host, &visitor), None);
    }
    assert!(
        visitor.has_said("up Q, down A, left O, right P"),
        "{:?}",
        visitor.said()
    );
    lengths
}

#[test]
fn a_state_from_the_middle_of_the_search_goes_on_exactly_on_another_peer() {
    assert!(assert_peers_agree(with_menu).iter().any(|&it| it > Some(0)));
}

#[test]
fn so_it_does_when_a_state_has_no_room_for_all_that_the_game_changes() {
    // With every lap, each 64 bytes of six banks have a change.
    let stir = |bank| {
        format!(
            "ld bc,7FFDh\n ld a,16+{bank}\n out (c),a\n ld hl,0C000h\n ld de,64\n ld b,0
            stir{bank}: inc (hl)\n add hl,de\n djnz stir{bank}\n"
        )
    };
    let idlers = "ERTYUIDFGH".chars().map(|key| on_key(key, "shoot"));
    let controls =
        [on_keys("QAOP_") + &String::from_iter(idlers.chain([1, 3, 4, 6, 7, 0].map(stir)))];
    let menu = format!("menu: {} jr menu\n start: pop hl\n", on_key('J', "start"));
    let lengths = assert_peers_agree(|| game(&Setup::model("128k"), &menu, &controls));
    let moves_up = |it: &[Option<usize>]| it[0] > Some(0) && it[1] == Some(0);
    assert!(lengths.windows(2).any(moves_up), "{lengths:?}");
}

#[test]
fn keys_are_found_while_the_frontend_changes_memory_between_frames() {
    let mut machine = with_menu();
    machine.set_key(Key::of('j'), true);
    for frame in 0..TWO_SECONDS {
        machine.poke(0xC000, frame as u8);
        machine.run(1);
        machine.set_key(Key::of('j'), false);
    }
    assert_plays(&mut machine, 0);
}

#[test]
fn a_forged_start_for_the_trials_is_dropped() {
    let mut machine = with_menu();
    let state = machine.save_state();
    for contents in [&[0; 1000][..], &[0xFF; 1000], &[1]] {
        assert!(machine.load_state(&layout::with_section(&state, b"BACK", contents)));
        machine.set_key(Key::of('j'), true);
        machine.run(2);
        machine.set_key(Key::of('j'), false);
        machine.run(TWO_SECONDS);
        assert_plays(&mut machine, 0);
    }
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
