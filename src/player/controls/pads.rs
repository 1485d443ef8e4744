//! Pads: their buttons become joystick switches, keys, or the mouse.

use super::mapping::SHORTCUTS;
use super::{
    Action, Autofire, Bindings, Buttons, Chord, HostPad, Joystick, Key, Lines, Mapping, Mouse,
    PortType, Steering,
};
use crate::machine::model::Family;
use crate::state::persist;

/// Pixels a frame that the D-pad moves the mouse, and the stick's travel for one pixel a frame.
const MOUSE_STEP: i16 = 2;
const STICK_PER_PIXEL: i16 = 0x1800;

/// One pad's buttons in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Presses {
    pub held: Buttons,
    /// Those that were up in the frame before.
    pub new: Buttons,
}

/// A button keeps the meaning that it had when it went down, so each set here loses a button
/// only when it is released.
#[derive(Clone, Debug, Default)]
pub(super) struct Pad {
    pub held: Buttons,
    /// Taken by the overlay.
    pub captured: Buttons,
    /// Pressed by a host key that is typing, or when their key would pause the game, so they must press no key.
    pub echoes: Buttons,
    /// Pressed while the shortcut button was held.
    pub shortcuts: Buttons,
    /// Pressed in a 128K's menu, where the joystick gives the cursor keys and ENTER.
    in_menu: Buttons,
    /// Frames into the cycle of autofire, or 0 while no such button is held.
    pub beat: u8,
}

persist!(Pad {
    held,
    captured,
    echoes,
    shortcuts,
    in_menu
} apart { beat });

/// The port that a pad is on, with all that gives its buttons their meaning.
#[derive(Clone, Copy)]
pub struct Port<'a> {
    pub index: usize,
    pub mapping: &'a Mapping,
    pub bindings: &'a Bindings,
    pub steering: Steering,
    pub family: Family,
}

impl Port<'_> {
    pub fn port_type(self) -> PortType {
        self.bindings.port_type(self.mapping, self.index)
    }

    /// The key that goes with a switch. Most games for a ZX81 take its cursor keys.
    pub fn key(self, switch: Joystick) -> Option<Key> {
        let port_type = match (self.port_type(), self.steering, self.family) {
            (PortType::Combined, Steering::Unknown, Family::Zx81) => PortType::Cursor,
            (port_type, ..) => port_type,
        };
        port_type.key(self.index, self.steering, switch)
    }

    pub fn action(self, button: Buttons) -> Action {
        self.bindings.action(self.mapping, self.index, button)
    }

    pub fn any_steers(self, buttons: Buttons) -> bool {
        buttons
            .iter()
            .any(|button| matches!(self.action(button), Action::Joystick(_)))
    }

    pub fn any_does(self, buttons: Buttons, action: Action) -> bool {
        buttons.iter().any(|button| self.action(button) == action)
    }
}

impl Pad {
    /// Takes this frame's buttons, and returns those that have just gone down.
    pub fn advance(&mut self, held: Buttons, port: Port<'_>, menu_waits: bool) -> Buttons {
        let new = held - self.held;
        self.held = held;
        self.captured &= held;
        self.echoes &= held;
        self.shortcuts &= held;
        self.in_menu &= held;
        self.in_menu.set(new, menu_waits);
        if !new.is_empty() && port.any_does(held - self.echoes, Action::Shortcuts) {
            self.shortcuts |= new;
        }
        new
    }

    /// Takes autofire one frame on, and returns the held buttons that are between its shots.
    fn pulse(&mut self, port: Port<'_>) -> Buttons {
        let (mut resting, beat) = (Buttons::empty(), std::mem::take(&mut self.beat));
        for button in self.held - self.captured - self.shortcuts - self.in_menu {
            let autofire = port.bindings.autofire(port.index, button);
            if autofire != Autofire::Off {
                resting.set(button, autofire.rests(beat));
                self.beat = beat.wrapping_add(1) % Autofire::CYCLE;
            }
        }
        resting
    }

    pub fn drive(&mut self, port: Port<'_>, host: HostPad, lines: &mut Lines, mouse: &mut Mouse) {
        let port_type = port.port_type();
        let mut joystick = Joystick::empty();
        for button in self.held - self.captured - self.pulse(port) {
            let shortcut = SHORTCUTS
                .iter()
                .find(|&&(it, _)| it == button && self.shortcuts.contains(it));
            let action = shortcut.map_or(port.action(button), |&(_, chord)| Action::Press(chord));
            let types = !self.echoes.contains(button);
            match action {
                Action::Press(chord) if types => lines.press(chord),
                Action::Joystick(switch) if types && self.in_menu.contains(button) => {
                    lines.press(menu_chord(switch))
                }
                Action::Joystick(switch) if port_type == PortType::Mouse => {
                    work_mouse(mouse, switch, button, host);
                }
                Action::Joystick(switch) => {
                    joystick |= switch;
                    if let Some(key) = port.key(switch).filter(|_| types) {
                        lines.press(Chord::plain(key));
                    }
                }
                _ => {}
            }
        }
        if port_type.drives_kempston(port.index) {
            *lines.kempston.get_or_insert(0) |= joystick.kempston();
        } else if port.mapping.ports[port.index].drives_kempston(port.index) {
            // A game that has found the interface would take its loss for every switch at once.
            lines.kempston.get_or_insert(0);
        }
        if let Some(side) = port_type.timex_side(port.index) {
            lines.timex[side] |= joystick.bits();
        }
    }
}

fn menu_chord(switch: Joystick) -> Chord {
    match switch {
        Joystick::UP => Chord::UP,
        Joystick::DOWN => Chord::DOWN,
        Joystick::LEFT => Chord::LEFT,
        Joystick::RIGHT => Chord::RIGHT,
        _ => Chord::plain(Key::ENTER),
    }
}

/// What a button that has this switch does to the mouse.
pub fn switch_of_mouse(switch: Joystick, button: Buttons) -> &'static str {
    match switch {
        Joystick::UP => "Mouse up",
        Joystick::DOWN => "Mouse down",
        Joystick::LEFT => "Mouse left",
        Joystick::RIGHT => "Mouse right",
        _ if button == Buttons::A => "Right click",
        _ => "Left click",
    }
}

fn work_mouse(mouse: &mut Mouse, switch: Joystick, button: Buttons, host: HostPad) {
    let [x, y] = if host.buttons.contains(button) {
        [MOUSE_STEP; 2]
    } else {
        host.stick.map(|lean| (lean / STICK_PER_PIXEL).abs())
    };
    match switch {
        Joystick::UP => mouse.travel(0, -y),
        Joystick::DOWN => mouse.travel(0, y),
        Joystick::LEFT => mouse.travel(-x, 0),
        Joystick::RIGHT => mouse.travel(x, 0),
        _ if button == Buttons::A => mouse.buttons &= !Mouse::RIGHT,
        _ => mouse.buttons &= !Mouse::LEFT,
    }
}
