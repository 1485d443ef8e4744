//! The five-byte form of numbers.

use proptest::prelude::*;

use super::*;

fn form(number: &str) -> [u8; 5] {
    *body(&format!("PRINT {number}")).last_chunk().unwrap()
}

/// An independent way there: the standard library's 53-bit conversion, cut to 32 bits.
fn by_way_of_f64(number: &str) -> [u8; 5] {
    let value: f64 = number.parse().unwrap();
    if value.fract() == 0.0 && value < 65536.0 {
        let [low, high] = (value as u16).to_le_bytes();
        return [0, 0, low, high, 0];
    }
    let rounded = value.to_bits() + (1 << 20);
    let [a, b, c, d] = ((rounded >> 21) as u32 & 0x7FFF_FFFF).to_be_bytes();
    [((rounded >> 52) + 129 - 1023) as u8, a, b, c, d]
}

#[test]
fn the_edges_of_the_range_are_exact() {
    for (number, expected) in [
        ("65535", [0, 0, 0xFF, 0xFF, 0]),
        ("6.5535e4", [0, 0, 0xFF, 0xFF, 0]),
        ("65536", [0x91, 0, 0, 0, 0]),
        (".1", [0x7D, 0x4C, 0xCC, 0xCC, 0xCD]),
        ("4294967295", [0xA0, 0x7F, 0xFF, 0xFF, 0xFF]),
        ("4294967295.5", [0xA1, 0, 0, 0, 0]),
        // Too near the half for a 64-bit float to tell.
        (
            "4294967295.49999999999999999999",
            [0xA0, 0x7F, 0xFF, 0xFF, 0xFF],
        ),
        ("1.7014118342e38", [0xFF, 0x7F, 0xFF, 0xFF, 0xFF]),
        ("2.938735877056e-39", [1, 0, 0, 0, 0]),
        ("1e-39", [0; 5]),
        ("0e99999999999", [0; 5]),
        ("BIN", [0; 5]),
    ] {
        assert_eq!(form(number), expected, "{number}");
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_number_gets_the_nearest_form(number in r"[0-9]{0,7}\.[0-9]{1,7}([eE][+-]?[0-2]?[0-9])?|[0-9]{1,9}") {
        prop_assert_eq!(form(&number), by_way_of_f64(&number));
    }
}
