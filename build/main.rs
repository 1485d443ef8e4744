//! Makes what the core needs of the Spectrum's ROMs, which this repository does not hold.

#[path = "../src/chips/z80/shape.rs"]
mod shape;

mod passages;
mod roms;

use std::path::Path;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build");

    let (basic, [editor, basic_of_128]) = (roms::spectrum_48(), roms::spectrum_128());
    write("48.rom", &basic);
    write("128-0.rom", &editor);
    write("128-1.rom", &basic_of_128);
    write("passages.rs", passages::source(&basic).as_bytes());
}

fn write(name: &str, bytes: &[u8]) {
    let folder = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&folder).join(name), bytes).expect("OUT_DIR is writable");
}
