//! Putting keys on buttons from the on-screen keyboard.

use super::*;

#[test]
fn holding_a_key_and_pressing_a_button_binds_them() {
    let mut thumbs = Thumbs::open(probe(&Setup::model("48k")), 1);
    let unbound = thumbs.machine.save_state();
    thumbs.bind('H', Button::A, Button::Left);
    thumbs.bind('^', Button::B, Button::A);
    thumbs.bind('K', Button::A, Button::Y);
    thumbs.bind('K', Button::A, Button::Y);
    thumbs.tap(&[Button::Select]);
    let machine = &mut thumbs.machine;
    assert_eq!(
        hold(machine, 1, &[Button::Left, Button::A, Button::Y]),
        "^H_"
    );
    assert_eq!(descriptor(machine, 1, Button::Left), Some("Key H"));
    hold(machine, 1, &[]);
    assert_eq!(
        (
            hold(machine, 0, &[Button::Left]).as_str(),
            kempston(machine)
        ),
        ("6", 2)
    );

    let bound = machine.save_state();
    for (state, label) in [(unbound, "Joystick left (1)"), (bound, "Key H")] {
        assert!(machine.load_state(&state));
        machine.run(1);
        assert_eq!(descriptor(machine, 1, Button::Left), Some(label));
    }
}

#[test]
fn rolling_from_one_button_to_the_next_binds_nothing() {
    let mut machine = probe(&Setup::new());
    machine.tap(Button::Select, 1);
    machine.set_button(0, Button::A, true);
    machine.run(8);
    machine.tap(Button::Right, 3);
    assert_eq!(
        descriptor(&machine, 0, Button::Right),
        Some("Joystick right (7)")
    );
}

#[test]
fn each_game_keeps_its_own_bindings_until_an_option_takes_the_button() {
    let play = |setup: &Setup, save_ram: Option<&[u8]>| {
        let mut machine = setup.bare_assembly(PROBE);
        if let Some(bytes) = save_ram {
            machine.save_ram_mut().copy_from_slice(bytes);
        }
        machine.run(2);
        machine
    };
    let games = ['H', 'K'].map(|key| {
        let mut thumbs = Thumbs::open(play(&Setup::new(), None), 0);
        thumbs.bind(key, Button::A, Button::Y);
        (key, thumbs.machine.save_ram().to_vec())
    });
    for (key, save_ram) in games {
        let mut machine = play(&Setup::new(), Some(&save_ram));
        assert_eq!(hold(&mut machine, 0, &[Button::Y]), key.to_string());
        machine.reset();
        machine.run(2);
        assert_eq!(hold(&mut machine, 0, &[Button::Y]), key.to_string());

        machine.set_option("ts2068_pad1_y", "m");
        assert_eq!(hold(&mut machine, 0, &[Button::Y]), "M");
        let mut later = play(&Setup::new(), Some(machine.save_ram()));
        assert_eq!(hold(&mut later, 0, &[Button::Y]), "_");
    }
}
