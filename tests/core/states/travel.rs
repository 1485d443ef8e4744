//! What a state brings with it to another player, and what that player keeps.

use super::layout;
use super::scenario::{Program, Scenario, assert_same_state};
use crate::support::*;

const COUNTER: &str = "10 FOR i=1 TO 9999: POKE 30000,i-256*INT (i/256): NEXT i";
const KEY_WATCHER: &str = "10 POKE 30000,CODE INKEY$: GO TO 10";
const WATCHED: u16 = 30000;

#[test]
fn every_model_has_one_size_and_the_documented_sections() {
    for model in MODELS {
        let Some(mut machine) = Scenario::running(model, Program::Basic).start() else {
            continue;
        };
        assert_eq!(machine.state_size(), layout::SIZE);
        let state = machine.save_state();
        assert!(state.starts_with(b"TS2068ST\0\0\0\x02"));
        let tags: Vec<_> = layout::sections(&state)
            .into_iter()
            .map(|(tag, _)| tag)
            .collect();
        assert_eq!(
            tags.join(",").replace(",KEYS", ""),
            "MEM ,CHIP,SND ,LOAD,DECK,PRNT,PLYR,PADS,POKE,HLM3"
        );
        assert!(state[layout::end(&state)..].iter().all(|&byte| byte == 0));
    }
}

#[test]
fn the_fullest_machine_fits() {
    let all_ram = |bank: u8| [&[bank][..], &[1; 8]].concat();
    // Timex BASIC cannot start with RAM for its EXROM, so the cartridge brings the Spectrum's.
    let rom = include_bytes!(concat!(env!("OUT_DIR"), "/48.rom"));
    let home = [&[0xFF, 2, 2, 0, 0, 0, 0, 0, 0][..], rom].concat();
    let cartridge = [all_ram(0x00), all_ram(0xFE), home].concat();
    let mut machine = Setup::new()
        .beside("ram.dck", &cartridge)
        .beside("print.tap", &tap::listing("10 LPRINT \"a line\": GO TO 10"))
        .content("both.m3u", b"ram.dck\nprint.tap\n");
    let mut longest_page = 0;
    for _ in 0..1500 {
        machine.run(5);
        let state = machine.save_state();
        assert_eq!(
            layout::section(&state, "MEM ").len(),
            layout::PAGE_KINDS + 25 * layout::PAGE
        );
        longest_page = longest_page.max(layout::section(&state, "PRNT").len());
        if machine.has_said("Printed to") {
            break;
        }
    }
    assert!(
        machine.has_said("Printed to") && longest_page > 28_000,
        "{longest_page}"
    );
}

#[test]
fn frame_rate_and_shape_follow_the_state() {
    let full = |model| Setup::model(model).option("ts2068_border", "full").boot();
    let (mut timex, mut spectrum) = (full("ts2068"), full("48k"));
    assert!(spectrum.load_state(&timex.save_state()));
    spectrum.run(1);
    assert_eq!(spectrum.declared.av_info, timex.av_info());
    assert_eq!(
        (spectrum.picture.width, spectrum.picture.height),
        (352, 240)
    );
    assert!(!spectrum.is_pal());
}

#[test]
fn memory_stays_where_it_is_when_a_state_changes_the_model() {
    let mut other = Scenario::running("128k", Program::MachineCode)
        .start()
        .unwrap();
    let mut machine = Setup::model("ts2068").boot();
    let address = machine.system_ram().as_ptr();
    assert!(machine.load_state(&other.save_state()));
    assert_eq!(machine.system_ram().as_ptr(), address);
    assert!(machine.system_ram() == other.system_ram());
}

fn counts_in_20_frames(machine: &mut Machine) -> u8 {
    let before = machine.peek(WATCHED);
    machine.run(20);
    machine.peek(WATCHED).wrapping_sub(before)
}

#[test]
fn the_cpu_speed_is_the_hosts_in_netplay_and_else_the_players() {
    let mut host = Setup::model("48k")
        .option("ts2068_cpu_speed", "4x")
        .listing(COUNTER);
    host.run(10);
    let state = host.save_state();
    let fast = counts_in_20_frames(&mut host);
    let mut guest = Setup::model("48k").listing(COUNTER);
    assert!(guest.load_state(&state));
    let own = counts_in_20_frames(&mut guest);
    assert!((4 * own - 4..=5 * own).contains(&fast), "{own} and {fast}");
    guest.savestate_context = Some(SavestateContext::Netplay);
    assert!(guest.load_state(&state));
    assert_eq!(counts_in_20_frames(&mut guest), fast);
}

#[test]
fn the_mapping_is_the_hosts_in_netplay_and_else_the_players() {
    let mut host = Setup::model("48k")
        .option("ts2068_pad1_y", "h")
        .listing(KEY_WATCHER);
    let mut guest = Setup::model("48k")
        .option("ts2068_pad1_y", "g")
        .listing(KEY_WATCHER);
    host.run(10);
    let state = host.save_state();
    guest.set_button(0, Button::Y, true);
    for (context, key) in [(None, b'g'), (Some(SavestateContext::Netplay), b'h')] {
        guest.savestate_context = context;
        assert!(guest.load_state(&state));
        guest.run(5);
        assert_eq!(guest.peek(WATCHED), key);
    }
}

#[test]
fn a_state_made_with_another_tape_resumes_and_says_so_once() {
    let mut maker = Setup::model("48k").listing(COUNTER);
    maker.run(10);
    let state = maker.save_state();
    let expected = counts_in_20_frames(&mut maker);
    let mut machine = Setup::model("48k").listing(KEY_WATCHER);
    for _ in 0..3 {
        assert!(machine.load_state(&state));
        assert_eq!(counts_in_20_frames(&mut machine), expected);
    }
    let warnings = machine
        .said()
        .into_iter()
        .filter(|text| text.contains("different tape"));
    assert_eq!(warnings.count(), 1);
}

#[test]
fn a_reset_keeps_netplay_peers_together_and_afterwards_follows_the_options() {
    for model in MODELS {
        let scenario = Scenario::running(model, Program::MachineCode);
        let Some(mut host) = scenario.start() else {
            continue;
        };
        let mut guest = Setup::model("16k")
            .real_time_loading()
            .content("busy.tap", &scenario.tape());
        guest.savestate_context = Some(SavestateContext::Netplay);
        host.savestate_context = guest.savestate_context;
        assert!(guest.load_state(&host.save_state()));
        for peer in [&mut host, &mut guest] {
            peer.reset();
            assert!(peer.system_ram().iter().all(|&byte| byte == 0));
            peer.run(20);
        }
        assert_same_state(&guest.save_state(), &host.save_state(), 0);

        guest.savestate_context = None;
        guest.run(20);
        guest.reset();
        let state = guest.save_state();
        let pages = layout::section(&state, "MEM ").len() / layout::PAGE;
        assert_eq!(pages, 4, "a 16K has two pages of RAM and two of ROM");
    }
}

#[test]
fn a_state_saved_before_a_snapshot_has_run_its_first_frame_loads() {
    /// In a Z80 file: the ticks left in this quarter of the frame, and the quarter.
    const TIME: std::ops::Range<usize> = 55..58;
    let code = assemble(
        Setup::ORIGIN,
        &format!("ld hl,{WATCHED}\nagain: inc (hl)\njr again"),
    );
    let mut file = Snapshot::running(Setup::ORIGIN, &code).z80("48k");
    file[TIME].copy_from_slice(&[100, 0, 2]);
    for speed in ["1x", "8x"] {
        let setup = Setup::new().option("ts2068_cpu_speed", speed);
        let mut machine = setup.content("late.z80", &file);
        let state = machine.save_state();
        machine.run(2);
        let expected = machine.save_state();
        assert!(machine.load_state(&state), "{:?}", machine.said());
        machine.run(2);
        assert_same_state(&machine.save_state(), &expected, 2);

        let mut slow = Setup::new().content("late.z80", &file);
        assert!(slow.load_state(&state));
        for _ in 0..10 {
            slow.run(1);
            let state = slow.save_state();
            assert!(slow.load_state(&state), "{:?}", slow.said());
        }
        assert_ne!(counts_in_20_frames(&mut slow), 0);
    }
}
