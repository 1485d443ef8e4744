//! Writes the end of `tapes/soko-ban.bas`; `make tapes` then builds the tape.
//!
//! `cargo run --example soko-ban` packs `soko-ban.asm` again. With the argument `levels` it also
//! generates the levels again, which takes a minute or two.

#[path = "../../tests/core/support/assembler.rs"]
mod assembler;
mod generate;
mod pack;
#[path = "../../tests/core/soko_ban/solver.rs"]
mod solver;

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use generate::{Order, Random};
use solver::Level;

const MARKER: &str = "# The rest of this file is written by `cargo run --example soko-ban`.\n";

const SEED: u64 = 2068;

/// By Einar Saukas.
#[rustfmt::skip]
const SOKO_BONUS: [&str; 6] = [
    "####",
    "#  ########",
    "# $  #@ $.#",
    "# $  $    ##",
    "#    ###...#",
    "############",
];

/// For levels 2 to 10: the room's width and height, the boxes, and the pushes.
const ORDERS: [[usize; 4]; 9] = [
    [6, 4, 2, 7],
    [7, 4, 2, 11],
    [6, 5, 3, 15],
    [8, 4, 3, 20],
    [7, 5, 3, 26],
    [8, 5, 3, 32],
    [7, 5, 4, 38],
    [8, 5, 4, 46],
    [9, 5, 4, 56],
];

fn main() -> Result<(), Box<dyn Error>> {
    let tapes = Path::new(env!("CARGO_MANIFEST_DIR")).join("tapes");
    let old = fs::read_to_string(tapes.join("soko-ban.bas"))?;
    let (head, tail) = old
        .split_once(MARKER)
        .ok_or("soko-ban.bas has lost its marker")?;
    let mut text = format!("{head}{MARKER}\n#!define code");

    let source = fs::read_to_string(tapes.join("soko-ban.asm"))?;
    let code = pack::code(&assembler::assemble(pack::PAGE, &source));
    let rows: Vec<String> = code.chunks(32).map(pack::text).collect();
    writeln!(text, " \\\n{}", rows.join("\\\n"))?;

    match (env::args().nth(1).as_deref(), tail.find("\n#!program")) {
        (None, Some(levels)) => text += &tail[levels..],
        (None | Some("levels"), _) => text += &levels()?,
        _ => return Err("the only argument is `levels`".into()),
    }
    Ok(fs::write(tapes.join("soko-ban.bas"), text)?)
}

fn levels() -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    let mut random = Random(SEED);
    let generated = ORDERS.map(|[width, height, boxes, pushes]| {
        generate::level(
            &Order {
                width,
                height,
                boxes,
                pushes,
            },
            &mut random,
        )
    });
    let levels = [Level::from_picture(&SOKO_BONUS, 1, 2)]
        .into_iter()
        .chain(generated);
    for (number, level) in (1..).zip(levels) {
        let pushes = level.solve().ok_or("a level cannot be solved")?.pushes;
        writeln!(
            text,
            "\n#!program LEVEL {number}\n# Fewest pushes: {pushes}"
        )?;
        for row in pack::picture(level) {
            writeln!(text, "# {row}")?;
        }
        writeln!(text, "#!define number {number}")?;
        writeln!(
            text,
            "#!define map {}\n1 \\(level)",
            pack::text(&pack::map(level))
        )?;
    }
    Ok(text)
}
