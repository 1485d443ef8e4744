//! Draws the keyboard.

use arrayvec::ArrayString;

use super::Scene;
use super::bar::{Message, draw_badge};
use super::font::{LARGE, SMALL};
use super::keyboard::Keyboard;
use super::layout::Layout;
use super::legends::Legends;
use super::paint::{Colour, Painter, Rect, text};
use super::theme::{self, Theme};
use crate::machine::model::Family;
use crate::player::controls::{Chord, Key};

const HINTS: [[&str; 2]; 4] = [
    ["X", "DELETE"],
    ["A", "TYPE"],
    ["L2", "LEAP"],
    ["R2", "TAPE"],
];
const COMPACT_HINTS: [[&str; 2]; 4] = [
    ["X", "DEL"],
    ["Y", "SPACE"],
    ["L/R", "SHIFTS"],
    ["START", "ENTER"],
];

/// The keys that have a name in place of a character, and the buttons that stand for them.
const NAMED_KEYS: [(Key, &[&str], &str); 4] = [
    (Key::ENTER, &["ENTER"], "START"),
    (Key::CAPS_SHIFT, &["CAPS", "SHIFT"], "L"),
    (Key::SYMBOL_SHIFT, &["SYMBOL", "SHIFT"], "R"),
    (Key::SPACE, &["BREAK", "SPACE"], "Y"),
];

const ZX81_NAMED_KEYS: [(Key, &[&str], &str); 3] = [
    (Key::ENTER, &["FUNC", "ENTER"], "START"),
    (Key::CAPS_SHIFT, &["SHIFT"], "L"),
    (Key::SPACE, &["BREAK", "SPACE"], "Y"),
];

fn is_zx81(scene: &Scene<'_>) -> bool {
    scene.model.spec().family == Family::Zx81
}

fn legends_of(key: Key, scene: &Scene<'_>) -> Legends {
    match is_zx81(scene) {
        true => Legends::of_zx81(key),
        false => Legends::of(key, scene.status.has_timex_keywords),
    }
}

fn name_of(key: Key, scene: &Scene<'_>) -> &'static str {
    key.name_on(scene.model.spec().family)
}

/// The colours of one key.
struct Inks {
    face: Colour,
    character: Colour,
    keyword: Colour,
    symbol: Colour,
    extended: Colour,
}

impl Inks {
    fn of(key: Key, keyboard: &Keyboard, has_cursor: bool, theme: &Theme) -> Self {
        let latched = (key == Key::CAPS_SHIFT && keyboard.caps)
            || (key == Key::SYMBOL_SHIFT && keyboard.symbol);
        let face = if latched {
            theme::LATCHED
        } else if keyboard.hold.is_some_and(|hold| hold.chord.key == key) {
            theme::PRESSED
        } else if has_cursor {
            theme::CURSOR
        } else {
            let Theme {
                key: face,
                ink: character,
                keyword,
                symbol,
                extended,
                ..
            } = *theme;
            return Self {
                face,
                character,
                keyword,
                symbol,
                extended,
            };
        };
        let dark = theme::ON_HIGHLIGHT;
        Self {
            face,
            character: dark,
            keyword: dark,
            symbol: theme::SYMBOL_ON_HIGHLIGHT,
            extended: dark,
        }
    }
}

/// With no `message` the cursor is in the bar.
pub fn draw(
    painter: &mut Painter<'_, '_>,
    layout: &Layout,
    keyboard: &Keyboard,
    scene: &Scene<'_>,
    message: Option<Message>,
) {
    draw_keys(painter, layout, keyboard, scene, message.is_some());
    if let Some(message) = message {
        let keys_have_badges = layout.strip(Key::ENTER).is_some();
        describe(painter, message, keyboard, scene, keys_have_badges);
    }
}

pub fn draw_keys(
    painter: &mut Painter<'_, '_>,
    layout: &Layout,
    keyboard: &Keyboard,
    scene: &Scene<'_>,
    shows_cursor: bool,
) {
    let theme = Theme::of(scene.model);
    let named_keys: &[_] = if is_zx81(scene) {
        &ZX81_NAMED_KEYS
    } else {
        &NAMED_KEYS
    };
    for key in Key::all() {
        let (cap, legends) = (layout.cap(key), legends_of(key, scene));
        let has_cursor = shows_cursor && key == keyboard.cursor;
        let inks = Inks::of(key, keyboard, has_cursor, theme);
        painter.cap(
            cap,
            inks.face,
            if inks.face == theme.key {
                theme.shade
            } else {
                inks.face
            },
        );
        if has_cursor {
            outline(
                painter,
                cap,
                if inks.face == theme::LATCHED {
                    theme::CURSOR
                } else {
                    theme::ON_HIGHLIGHT
                },
            );
        }
        if scene.marks.contains(key) && !has_cursor {
            outline(painter, cap, theme::MARK);
            painter.fill(
                Rect::new(cap.x, cap.bottom() - 2, cap.width, 2),
                theme::MARK,
            );
        }
        if let Some(&(_, lines, button)) = named_keys.iter().find(|&&(it, ..)| it == key) {
            let ink = if key == Key::SYMBOL_SHIFT {
                inks.symbol
            } else {
                inks.character
            };
            draw_name(painter, cap, lines, ink);
            if let Some(strip) = layout.strip(key) {
                let width = SMALL.width(button) + 4;
                draw_badge(
                    painter,
                    Rect {
                        x: strip.x + (strip.width - width) / 2,
                        width,
                        ..strip
                    },
                    button,
                );
            }
            continue;
        }
        draw_legends(painter, cap, key, legends, keyboard, scene, &inks);
        if let Some(strip) = layout.strip(key) {
            let (legend, ink) = case_legend(key, legends, keyboard, scene, theme);
            painter.centred(&SMALL, strip, &shortened(legend, strip.width), ink);
        }
    }
}

fn outline(painter: &mut Painter<'_, '_>, cap: Rect, colour: Colour) {
    for y in [cap.y - 1, cap.bottom()] {
        painter.fill(
            Rect {
                y,
                height: 1,
                ..cap
            },
            colour,
        );
    }
    for x in [cap.x - 1, cap.right()] {
        painter.fill(Rect { x, width: 1, ..cap }, colour);
    }
}

fn draw_name(painter: &mut Painter<'_, '_>, cap: Rect, lines: &[&str], ink: Colour) {
    let pitch = SMALL.height + 1;
    let top = cap.y + (cap.height + 1 - lines.len() * pitch) / 2;
    for (index, line) in lines.iter().enumerate() {
        let rect = Rect {
            y: top + index * pitch,
            height: SMALL.height,
            ..cap
        };
        painter.centred(&SMALL, rect, &shortened(line, cap.width - 2), ink);
    }
}

/// The key's character, its symbol beside that, and under them the word that it would give now.
fn draw_legends(
    painter: &mut Painter<'_, '_>,
    cap: Rect,
    key: Key,
    legends: Legends,
    keyboard: &Keyboard,
    scene: &Scene<'_>,
    inks: &Inks,
) {
    let (top, right) = (cap.y + 1, cap.right() - 2);
    painter.text(&LARGE, cap.x + 2, top, name_of(key, scene), inks.character);
    let font = if legends.symbol.chars().count() > 1 {
        &SMALL
    } else {
        &LARGE
    };
    let symbol_left = (right - font.width(legends.symbol)).max(cap.x + 8);
    painter.text(
        font,
        symbol_left,
        top + (LARGE.height - font.height) / 2,
        legends.symbol,
        inks.symbol,
    );

    let (word, ink) = match scene.status.extended {
        true if shifts_extended(keyboard, key) => (legends.extended_shifted, inks.symbol),
        true => (legends.extended, inks.extended),
        false if keyboard.symbol => return,
        false => (legends.keyword, inks.keyword),
    };
    let rect = Rect {
        y: cap.y + LARGE.height + 2,
        height: SMALL.height,
        ..cap
    };
    painter.centred(&SMALL, rect, &shortened(word, cap.width - 2), ink);
}

/// In extended mode either shift gives a letter's second word, but only SYMBOL SHIFT a digit's.
fn shifts_extended(keyboard: &Keyboard, key: Key) -> bool {
    keyboard.symbol || (keyboard.caps && key.row() > 0)
}

/// Over a key is the first of its extended-mode words that it does not show itself.
fn case_legend(
    key: Key,
    legends: Legends,
    keyboard: &Keyboard,
    scene: &Scene<'_>,
    theme: &Theme,
) -> (&'static str, Colour) {
    match key.row() {
        _ if scene.status.extended && !shifts_extended(keyboard, key) => {
            (legends.extended_shifted, theme.case_shifted)
        }
        0 => (
            legends.extended,
            theme
                .colour_names
                .get(key.column())
                .map_or(theme.case_ink, |&ink| ink),
        ),
        _ => (legends.extended, theme.case_extended),
    }
}

/// Drops vowels from the end until the word fits, as the makers did.
fn shortened(word: &str, width: usize) -> ArrayString<80> {
    let mut word = text(format_args!("{word}"));
    while SMALL.width(&word) > width {
        let Some(at) = word
            .rfind(['A', 'E', 'I', 'O', 'U', ' '])
            .filter(|&at| at > 0)
        else {
            break;
        };
        word = text(format_args!("{}{}", &word[..at], &word[at + 1..]));
    }
    word
}

fn describe(
    painter: &mut Painter<'_, '_>,
    mut message: Message,
    keyboard: &Keyboard,
    scene: &Scene<'_>,
    keys_have_badges: bool,
) {
    let name = |chord: Chord| match chord == Chord::plain(chord.key) {
        true => text(format_args!("{}", name_of(chord.key, scene))),
        false => text(format_args!("{chord}")),
    };
    if let Some(chord) = keyboard.offers().map(name) {
        return message.say(
            painter,
            &text(format_args!("Press a button to give it {chord}")),
            theme::CURSOR,
        );
    }
    if let Some(notice) = keyboard.notice {
        let button = notice.button.name();
        let words = match notice.chord.map(name) {
            Some(chord) => text(format_args!("{button} now presses {chord}")),
            None => text(format_args!("{button} is as it was before")),
        };
        return message.say(painter, &words, theme::BAR_GREEN);
    }
    let legends = legends_of(keyboard.cursor, scene);
    message.say(painter, name_of(keyboard.cursor, scene), theme::CURSOR);
    message.say(painter, legends.extended, theme::BAR_GREEN);
    message.say(painter, legends.extended_shifted, theme::BAR_RED);
    message.hint(
        painter,
        if keys_have_badges {
            &HINTS
        } else {
            &COMPACT_HINTS
        },
    );
}
