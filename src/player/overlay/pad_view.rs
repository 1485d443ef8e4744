//! Draws the pad panel: the layouts, a pad, and beside it what each button does and why.

use arrayvec::ArrayString;

use super::bar::{Message, badge_width, draw_badge};
use super::font::{LARGE, SMALL};
use super::layout::Layout;
use super::pad_layout::PadLayout;
use super::pad_panel::{Deed, PLACES, PadPanel};
use super::paint::{Colour, Painter, Rect, rgb, text};
use super::theme::{self, Theme};
use crate::machine::model::Model;
use crate::player::controls::{
    Action, Autofire, Buttons, Meaning, Port, PortType, Reason, switch_of_mouse,
};

const BODY: Colour = rgb(0x2C3038);
const BODY_EDGE: Colour = rgb(0x585C68);
const BUTTON: Colour = theme::BAR_DIM;
const OPTION: Colour = rgb(0xE896F0);

/// The pad is drawn on a grid of this size.
const GRID: [usize; 2] = [31, 25];
const SHELL: [Rect; 3] = [
    Rect::new(0, 4, 31, 15),
    Rect::new(0, 14, 7, 11),
    Rect::new(24, 14, 7, 11),
];
const HUB: Rect = Rect::new(5, 9, 3, 3);
const SHAPES: [(Buttons, Rect); 16] = [
    (Buttons::L2, Rect::new(4, 0, 5, 1)),
    (Buttons::R2, Rect::new(22, 0, 5, 1)),
    (Buttons::L, Rect::new(2, 2, 8, 2)),
    (Buttons::R, Rect::new(21, 2, 8, 2)),
    (Buttons::UP, Rect::new(5, 6, 3, 3)),
    (Buttons::DOWN, Rect::new(5, 12, 3, 3)),
    (Buttons::LEFT, Rect::new(2, 9, 3, 3)),
    (Buttons::RIGHT, Rect::new(8, 9, 3, 3)),
    (Buttons::X, Rect::new(23, 6, 3, 3)),
    (Buttons::B, Rect::new(23, 12, 3, 3)),
    (Buttons::Y, Rect::new(20, 9, 3, 3)),
    (Buttons::A, Rect::new(26, 9, 3, 3)),
    (Buttons::SELECT, Rect::new(12, 7, 3, 2)),
    (Buttons::START, Rect::new(16, 7, 3, 2)),
    (Buttons::L3, Rect::new(10, 14, 4, 4)),
    (Buttons::R3, Rect::new(17, 14, 4, 4)),
];

/// With no `message` the cursor is in the bar.
pub fn draw(
    painter: &mut Painter<'_, '_>,
    layout: &Layout,
    panel: PadPanel,
    port: Port<'_>,
    model: Model,
    message: Option<Message>,
) {
    let (layout, theme) = (PadLayout::new(layout), Theme::of(model));
    let cursor = message.as_ref().map(|_| panel.button());
    draw_layouts(painter, &layout, port, model, theme);
    painter.rounded(layout.board().outset(1), theme::BAR);
    for (place, button) in PLACES.into_iter().enumerate() {
        let has_cursor = cursor == Some(button);
        draw_button(painter, layout.place(place), port, button, has_cursor);
    }
    draw_pad(painter, layout.drawing(), port, cursor);

    for (index, (deed, button, name)) in Deed::ALL.into_iter().enumerate() {
        let is_possible = match deed {
            Deed::Pick => panel.can_pick(port),
            Deed::Autofire => panel.can_autofire(port),
            Deed::Undo | Deed::Resume => true,
        };
        if is_possible {
            let (rect, width) = (layout.deed(index), badge_width(button.name()));
            painter.cap(rect, theme.key, theme.shade);
            let x = rect.x + (rect.width - width - SMALL.width(name) - 2) / 2;
            let badge = Rect::new(x, rect.y + 2, width, 7);
            painter.rounded(badge, theme::BAR);
            painter.centred(&SMALL, badge, button.name(), theme::BAR_TEXT);
            painter.text(&SMALL, badge.right() + 2, badge.y + 1, name, theme.ink);
        }
    }

    if let Some(mut message) = message {
        message.say(painter, "Paused", theme::BAR_TEXT);
        let rate = match port.bindings.autofire(port.index, panel.button()) {
            Autofire::Off => return message.hint(painter, &[["R2", "KEYS"], ["L/R", "LAYOUT"]]),
            Autofire::Fast => "Fast autofire",
            Autofire::Slow => "Slow autofire",
        };
        message.say(painter, rate, theme::PRESSED);
    }
}

/// The bar over the keyboard, while a key is being chosen.
pub fn ask_for_key(painter: &mut Painter<'_, '_>, mut message: Message, panel: PadPanel) {
    let words = text(format_args!("A key for {}", panel.button().name()));
    message.say(painter, &words, theme::CURSOR);
    message.hint(painter, &[["X", "BACK"], ["A", "TAKE"], ["L2", "LEAP"]]);
}

fn draw_layouts(
    painter: &mut Painter<'_, '_>,
    layout: &PadLayout,
    port: Port<'_>,
    model: Model,
    theme: &Theme,
) {
    for (rect, button) in layout.shoulders().into_iter().zip(["L", "R"]) {
        draw_badge(painter, rect, button);
    }
    let chosen = port.bindings.layout(port.mapping, port.index);
    for (rect, it, name) in layout.tabs(model) {
        let mut ink = theme.case_ink;
        if it == chosen {
            painter.rounded(rect.inset(0, 1).outset(1), theme::LATCHED);
            ink = theme::ON_HIGHLIGHT;
        }
        painter.centred(&SMALL, rect, name, ink);
    }
}

fn explain(reason: Reason) -> (&'static str, Colour) {
    match reason {
        Reason::Default => ("DEFAULT", theme::BAR_DIM),
        Reason::Found => ("FOUND IN GAME", theme::BAR_GREEN),
        Reason::DeviceType => ("DEVICE TYPE", OPTION),
        Reason::Option => ("CORE OPTION", OPTION),
        Reason::Layout => ("YOUR LAYOUT", theme::LATCHED),
        Reason::Binding => ("YOUR KEY", theme::PRESSED),
    }
}

fn name(meaning: Meaning, button: Buttons) -> ArrayString<80> {
    let words = match (meaning.action, meaning.port_type, meaning.key_name()) {
        (Action::Nothing, ..) => "Nothing",
        (Action::Shortcuts, ..) => "Menu keys",
        (Action::Overlay, ..) => "Keyboard",
        (Action::Press(_), _, Some(key)) if key.len() == 1 => {
            return text(format_args!("Key {key}"));
        }
        (Action::Press(_), _, Some(key)) => key,
        (Action::Press(chord), ..) => return text(format_args!("{chord}")),
        (Action::Joystick(switch), PortType::Mouse, _) => switch_of_mouse(switch, button),
        (Action::Joystick(switch), _, key) => {
            let (initial, rest) = switch.name().split_at(1);
            let initial = char::from(initial.as_bytes()[0].to_ascii_uppercase());
            return match key {
                Some(key) => text(format_args!("{initial}{rest}: {key}")),
                None => text(format_args!("Stick {}", switch.name())),
            };
        }
    };
    text(format_args!("{words}"))
}

fn draw_button(
    painter: &mut Painter<'_, '_>,
    rect: Rect,
    port: Port<'_>,
    button: Buttons,
    has_cursor: bool,
) {
    const BADGE: usize = 27;
    let meaning = port.meaning(button);
    let (reason, colour) = explain(meaning.reason);
    let ink = |ink| if has_cursor { theme::ON_HIGHLIGHT } else { ink };
    if has_cursor {
        painter.rounded(rect, theme::CURSOR);
    }
    let badge = Rect::new(rect.x + 1, rect.y + 2, BADGE, rect.height - 4);
    draw_badge(painter, badge, button.name());

    let left = badge.right() + 2;
    let line = Rect::new(left, rect.y + 1, rect.right() - left, LARGE.height);
    let name = name(meaning, button);
    let fits = LARGE.width(&name) < line.width;
    let colour_of_name = match meaning.action {
        Action::Nothing => theme::BAR_DIM,
        _ => theme::BAR_TEXT,
    };
    let font = if fits { &LARGE } else { &SMALL };
    painter.clipped(font, line, &name, ink(colour_of_name));
    painter.text(&SMALL, left, rect.y + 10, reason, ink(colour));
    let arrows = match port.bindings.autofire(port.index, button) {
        Autofire::Off => "",
        Autofire::Fast => ">>",
        Autofire::Slow => ">",
    };
    let x = rect.right() - SMALL.width(arrows) - 1;
    painter.text(&SMALL, x, rect.y + 10, arrows, ink(theme::PRESSED));
}

/// Each button has the colour of its reason.
fn draw_pad(painter: &mut Painter<'_, '_>, area: Rect, port: Port<'_>, cursor: Option<Buttons>) {
    let unit = area.width / GRID[0];
    let x = area.x + (area.width - GRID[0] * unit) / 2;
    let y = area.y + (area.height - GRID[1] * unit) / 2;
    let scaled = |it: Rect| {
        Rect::new(
            x + it.x * unit,
            y + it.y * unit,
            it.width * unit,
            it.height * unit,
        )
    };
    for (colour, margin) in [(BODY_EDGE, 0), (BODY, 1)] {
        for part in SHELL.map(|it| scaled(it).inset(margin, margin)) {
            for cut in 0..=unit {
                painter.rounded(part.inset(cut, unit - cut), colour);
            }
        }
    }
    painter.fill(scaled(HUB), BUTTON);
    for (button, shape) in SHAPES {
        let colour = match cursor == Some(button) {
            true => theme::CURSOR,
            false => explain(port.meaning(button).reason).1,
        };
        match Buttons::D_PAD.contains(button) {
            true => painter.fill(scaled(shape), colour),
            false => painter.rounded(scaled(shape), colour),
        }
    }
    let caption = Rect {
        y: y - 16,
        height: LARGE.height,
        ..area
    };
    let words = text(format_args!("Pad {}", port.index + 1));
    painter.centred(&LARGE, caption, &words, theme::BAR_TEXT);
}
