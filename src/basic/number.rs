//! The five bytes that follow each number in a program, and are all that the machine reads of it.
//!
//! A whole number up to 65535 is `00 00 low high 00`. Any other is an exponent, biased by 128,
//! and a 32-bit fraction from 0.5 up, high byte first, whose top bit gives way to the sign.

pub type Form = [u8; 5];

const EXPONENT_BIAS: i32 = 128;
const FRACTION_BITS: i32 = 32;

/// Beyond this power of ten, either way, nothing is in range.
const DECIMAL_RANGE: i64 = 40;

/// More digits than the halfway point between any two neighbouring forms has.
const SIGNIFICANT_DIGITS: usize = 200;

pub fn whole(value: u16) -> Form {
    let [low, high] = value.to_le_bytes();
    [0, 0, low, high, 0]
}

/// The length of the decimal number that `text` begins with, or 0.
pub fn decimal_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let after_digits = |at: usize| {
        at + bytes[at..]
            .iter()
            .take_while(|b| b.is_ascii_digit())
            .count()
    };
    let end = match bytes[after_digits(0)..] {
        [b'.', ..] => after_digits(after_digits(0) + 1),
        _ => after_digits(0),
    };
    match (&bytes[..end], &bytes[end..]) {
        (b"" | b".", _) => 0,
        (_, [b'e' | b'E', b'0'..=b'9', ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..]) => {
            after_digits(end + 2)
        }
        _ => end,
    }
}

/// The nearest form to a number that [`decimal_length`] accepts whole. `None` if it is too big.
pub fn decimal(text: &str) -> Option<Form> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let overflowed = if exponent.starts_with('-') {
        i32::MIN
    } else {
        i32::MAX
    };
    let exponent = exponent.parse().unwrap_or(overflowed);
    let (before_point, after_point) = mantissa.split_once('.').unwrap_or((mantissa, ""));

    let all_digits = before_point
        .bytes()
        .chain(after_point.bytes())
        .map(|digit| digit - b'0');
    let mut digits: Vec<u8> = all_digits.skip_while(|&digit| digit == 0).collect();
    let point = digits.len() as i64 - after_point.len() as i64 + i64::from(exponent);
    if digits.is_empty() || point < -DECIMAL_RANGE {
        return Some(whole(0));
    }
    if point > DECIMAL_RANGE {
        return None;
    }

    let whole_digits = point.max(0) as usize;
    digits.resize(digits.len().clamp(whole_digits, SIGNIFICANT_DIGITS), 0);
    let mut fraction = vec![0; (-point).max(0) as usize];
    fraction.extend(digits.drain(whole_digits..));
    let integer = digits.iter().try_fold(0_u128, |sum, &digit| {
        sum.checked_mul(10)?.checked_add(digit.into())
    })?;
    nearest(integer, &mut fraction)
}

/// The form of a `BIN` number's digits. `None` if it is too big.
pub fn in_radix(digits: &str, radix: u32) -> Option<Form> {
    match digits {
        "" => Some(whole(0)),
        _ => nearest(u128::from_str_radix(digits, radix).ok()?, &mut []),
    }
}

/// Rounds `integer` and the decimal digits of `fraction` to 32 bits; a half rounds up.
fn nearest(integer: u128, fraction: &mut [u8]) -> Option<Form> {
    if let Ok(small) = u16::try_from(integer)
        && fraction.iter().all(|&digit| digit == 0)
    {
        return Some(whole(small));
    }
    // Scale to 33 bits: the fraction, and one more to round by.
    let (mut bits, mut exponent) = (integer, FRACTION_BITS + 1);
    while bits >> FRACTION_BITS == 0 {
        bits = (bits << 1) | u128::from(double(fraction));
        exponent -= 1;
    }
    while bits >> (FRACTION_BITS + 1) != 0 {
        bits >>= 1;
        exponent += 1;
    }
    bits = (bits + 1) >> 1;
    if bits >> FRACTION_BITS != 0 {
        bits >>= 1;
        exponent += 1;
    }
    if exponent + EXPONENT_BIAS < 1 {
        return Some(whole(0));
    }
    let [a, b, c, d] = (bits as u32).to_be_bytes();
    Some([
        u8::try_from(exponent + EXPONENT_BIAS).ok()?,
        a & 0x7F,
        b,
        c,
        d,
    ])
}

/// Doubles a decimal fraction, and returns the bit that crosses the point.
fn double(fraction: &mut [u8]) -> u8 {
    fraction.iter_mut().rev().fold(0, |carry, digit| {
        let doubled = *digit * 2 + carry;
        *digit = doubled % 10;
        doubled / 10
    })
}

/// Whether two forms differ by no more than the ROM's own conversion errs, rounding at each digit.
pub fn nearly_equal(a: Form, b: Form) -> bool {
    const LAST_PLACES: u64 = 8;
    // Positive forms, once normalised, are in the order of these integers.
    let rank = |form: Form| match form {
        [0, 0, 0, 0, 0] => Some(0),
        [0, 0, low, high, 0] => {
            let value = u32::from(u16::from_le_bytes([low, high]));
            let exponent = (EXPONENT_BIAS + FRACTION_BITS) as u32 - value.leading_zeros();
            Some((u64::from(exponent) << 31) | u64::from(value << value.leading_zeros() << 1 >> 1))
        }
        [exponent @ 1..=0xFF, a @ ..0x80, b, c, d] => {
            Some((u64::from(exponent) << 31) | u64::from(u32::from_be_bytes([a, b, c, d])))
        }
        _ => None,
    };
    a == b
        || rank(a)
            .zip(rank(b))
            .is_some_and(|(a, b)| a.abs_diff(b) <= LAST_PLACES)
}
