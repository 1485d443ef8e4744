//! What a button does at present, and who decided that.

use super::pads::Port;
use super::{Action, Buttons, Chord, Key, Mapping, PADS, PortType, Steering};
use crate::machine::Keys;
use crate::machine::model::Family;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Default,
    /// The automatic pad has found it in the game.
    Found,
    DeviceType,
    Layout,
    Option,
    Binding,
}

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub action: Action,
    pub port_type: PortType,
    /// The key that it presses with no shift, or that goes with its switch.
    pub key: Option<Key>,
    family: Family,
    pub reason: Reason,
}

impl Meaning {
    pub fn key_name(self) -> Option<&'static str> {
        self.key.map(|key| key.name_on(self.family))
    }
}

impl Port<'_> {
    /// Those of the buttons that have one of these keys only by default. Start may well pause.
    pub fn strays(self, buttons: Buttons, keys: Keys) -> Buttons {
        let strays = |&button: &Buttons| {
            let Meaning {
                action,
                reason,
                port_type,
                ..
            } = self.meaning(button);
            let presses = |key| action == Action::Press(Chord::plain(key));
            reason == Reason::Default && port_type == PortType::Combined && keys.iter().any(presses)
        };
        (buttons - Buttons::START).iter().filter(strays).collect()
    }

    pub fn meaning(self, button: Buttons) -> Meaning {
        let (action, port_type) = (self.action(button), self.port_type());
        let key = match action {
            Action::Joystick(switch) => self.key(switch),
            Action::Press(chord) if chord == Chord::plain(chord.key) => Some(chord.key),
            _ => None,
        };
        let steers = matches!(action, Action::Joystick(_));
        let reason = if self.bindings.chord(self.index, button).is_some() {
            Reason::Binding
        } else if action != Mapping::default().buttons[self.index % PADS][button.index()] {
            Reason::Option
        } else if steers && self.bindings.layout(self.mapping, self.index).is_some() {
            Reason::Layout
        } else if steers && port_type != PortType::Combined {
            Reason::DeviceType
        } else if steers && self.steering != Steering::Unknown {
            Reason::Found
        } else {
            Reason::Default
        };
        Meaning {
            action,
            port_type,
            key,
            family: self.family,
            reason,
        }
    }
}
