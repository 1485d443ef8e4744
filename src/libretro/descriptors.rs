//! Tells the frontend what the ports can be, and what each button does.

use std::ffi::c_uint;
use std::fmt::Write;
use std::ptr::null;
use std::sync::{Mutex, PoisonError};

use arrayvec::{ArrayString, ArrayVec};
use libretro_rs::sys::*;

use super::input::PORT_TYPES;
use super::{Frontend, layout};
use crate::machine::model::Family;
use crate::player::controls::{
    Action, BUTTONS, Bindings, Buttons, Mapping, Meaning, PADS, PORTS, PortType, Steering,
    switch_of_mouse,
};
use crate::player::{Emulator, MOVE_OVERLAY, TURN_PAGE};

type Label = ArrayString<48>;

/// Frontends keep the pointers to these, so they must outlive any content.
static LABELS: Mutex<[[Label; BUTTONS]; PORTS]> =
    Mutex::new([[Label::new_const(); BUTTONS]; PORTS]);

const DEVICES: &[retro_controller_description] = &{
    let mut devices = [retro_controller_description {
        desc: null(),
        id: 0,
    }; PORT_TYPES.len()];
    let mut index = 0;
    while index < devices.len() {
        let (id, _, name) = PORT_TYPES[index];
        devices[index] = retro_controller_description {
            desc: name.as_ptr(),
            id,
        };
        index += 1;
    }
    devices
};

pub fn declare(frontend: &Frontend) {
    let mut ports = [retro_controller_info {
        types: DEVICES.as_ptr(),
        num_types: DEVICES.len() as c_uint,
    }; PORTS + 1];
    ports[PORTS] = retro_controller_info {
        types: null(),
        num_types: 0,
    };
    // SAFETY: the command copies the list, which ends with nulls and points only to constants.
    unsafe { frontend.ask(RETRO_ENVIRONMENT_SET_CONTROLLER_INFO, ports.as_ptr()) };

    // RetroArch turns Game Focus on by itself only for a core that has this callback.
    let keyboard = retro_keyboard_callback {
        callback: Some(layout::note_key),
    };
    // SAFETY: the command reads a `retro_keyboard_callback`.
    unsafe { frontend.ask(RETRO_ENVIRONMENT_SET_KEYBOARD_CALLBACK, &keyboard) };
}

#[derive(Default)]
pub struct Descriptors {
    shown: Option<(Mapping, Bindings, ([Steering; PADS], Family))>,
}

impl Descriptors {
    /// Called on loading, after every frame, and when a port's type is set.
    pub fn refresh(&mut self, frontend: &Frontend, emulator: &Emulator) {
        let (mapping, bindings) = (emulator.mapping(), emulator.bindings());
        let steering = (emulator.steering(), emulator.port(0).family);
        if self
            .shown
            .as_ref()
            .is_none_or(|shown| (&shown.0, &shown.1, shown.2) != (mapping, bindings, steering))
        {
            self.shown = Some((mapping.clone(), bindings.clone(), steering));
            describe(frontend, emulator);
        }
    }
}

fn describe(frontend: &Frontend, emulator: &Emulator) {
    let mapping = emulator.mapping();
    let mut labels = LABELS.lock().unwrap_or_else(PoisonError::into_inner);
    let mut rows = ArrayVec::<_, { PORTS * (BUTTONS + 2) + 1 }>::new();
    let mut add = |port: usize, device, index, id, description| {
        rows.push(retro_input_descriptor {
            port: port as c_uint,
            device,
            index,
            id,
            description,
        });
    };
    for port in (0..PORTS).filter(|&port| mapping.ports[port].has_pad()) {
        for (button, text) in Buttons::all().iter().zip(&mut labels[port]) {
            let meaning = emulator.port(port).meaning(button);
            if meaning.action != Action::Nothing || (MOVE_OVERLAY | TURN_PAGE).contains(button) {
                *text = label(meaning, button);
                add(
                    port,
                    RETRO_DEVICE_JOYPAD,
                    0,
                    button.index() as c_uint,
                    text.as_ptr().cast(),
                );
            }
        }
        let axes = [
            (RETRO_DEVICE_ID_ANALOG_X, c"As Left and Right"),
            (RETRO_DEVICE_ID_ANALOG_Y, c"As Up and Down"),
        ];
        for (axis, text) in axes {
            add(
                port,
                RETRO_DEVICE_ANALOG,
                RETRO_DEVICE_INDEX_ANALOG_LEFT,
                axis,
                text.as_ptr(),
            );
        }
    }
    add(0, 0, 0, 0, null());
    // SAFETY: the command reads the list, which ends with a null. Its texts are static, and each
    // ends with a NUL.
    unsafe { frontend.ask(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, rows.as_ptr()) };
}

/// With a NUL at its end.
fn label(meaning: Meaning, button: Buttons) -> Label {
    let action = meaning.action;
    let mut label = Label::new();
    match (action, meaning.port_type) {
        (Action::Nothing, _) if button == TURN_PAGE => {
            write!(label, "From the keyboard to the tape and pad panels")
        }
        (Action::Nothing, _) => write!(label, "Move the on-screen keyboard"),
        (Action::Joystick(switch), PortType::Mouse) => {
            write!(label, "{}", switch_of_mouse(switch, button))
        }
        (Action::Joystick(_), _) => match meaning.key_name() {
            Some(key) => write!(label, "{action} ({key})"),
            None => write!(label, "{action}"),
        },
        _ => match meaning.key_name() {
            Some(key) if key.len() == 1 => write!(label, "Key {key}"),
            Some(key) => write!(label, "{key}"),
            None => write!(label, "{action}"),
        },
    }
    .expect("every label fits");
    label.push('\0');
    label
}
