//! What a key leaves behind it besides a picture: code that would not have run without it, and
//! variables that differ. These show when a wall is in the way, and through any flicker.

use std::ops::{BitAnd, BitOrAssign, Sub};

use arrayvec::ArrayVec;

use crate::machine::memory::Footprints;
use crate::state::persist;

/// Variables lie among bytes that stay the same. A page with more changes than this holds graphics.
const MOST_CHANGES_A_PAGE: usize = 32;
const PAGE: usize = 256;
const MOST_CHANGES: usize = 256;
/// No coordinate changes by more than this in one trial.
const LONGEST_DRIFT: u8 = 64;

/// In a [`Sketch`] of code, whose members are runs of up to eight bytes. So few may be chance, or
/// the mere noting of a key.
pub const FEW_INSTRUCTIONS: u32 = 2;
/// So many show that the program acts on a key,
pub const INSTRUCTIONS_OF_A_CONTROL: u32 = 6;
/// and so many are more than a switch needs, as for the music.
pub const MANY_INSTRUCTIONS: u32 = 16;

/// A set that fits in a number. Each member sets one bit, so two may be taken for one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sketch(u128);

persist!(Sketch { 0 });

impl Sketch {
    fn of(member: u64) -> Self {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        Self(1 << (member.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - u128::BITS.ilog2())))
    }

    /// The pages in which code has run.
    pub fn of_code(footprints: &Footprints) -> Self {
        let has_run = |page: &[u8]| page.iter().fold(0, |any, it| any | it);
        let pages = footprints.chunks(PAGE);
        Self(pages.fold(0, |all, page| {
            all.rotate_left(1) | u128::from(has_run(page))
        }))
    }

    /// The members of more than two thirds of the sets.
    pub fn common(sets: impl Iterator<Item = Self> + Clone) -> Self {
        let holders = |bit: u32| sets.clone().filter(|it| it.0 >> bit & 1 != 0).count();
        let all = sets.clone().count();
        let bits = (0..u128::BITS).filter(|&bit| 3 * holders(bit) > 2 * all);
        Self(bits.fold(0, |all, bit| all | 1 << bit))
    }

    /// Whether there are any sets, and some member is in them all.
    pub fn overlap(sets: impl Iterator<Item = Self>) -> bool {
        sets.reduce(Self::bitand).is_some_and(|it| !it.is_empty())
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two have nearly all their members in common. Any two that are nearly full have.
    pub fn is_like(self, other: Self) -> bool {
        (6 * (self.0 ^ other.0).count_ones() + 1..u128::BITS / 2).contains(&(self & other).len())
    }
}

impl BitOrAssign for Sketch {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Sketch {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Sketch {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// The bytes that differ halfway through a trial: where, and by how much.
pub struct Changes(ArrayVec<(usize, i8), MOST_CHANGES>);

impl Changes {
    pub fn between(keyed: &[u8], plain: &[u8]) -> Self {
        let pages = keyed.chunks(PAGE).zip(plain.chunks(PAGE)).enumerate();
        let sparse = pages.filter(|(_, (keyed, plain))| {
            let changes = || keyed.iter().zip(*plain).filter(|(new, old)| new != old);
            keyed != plain && changes().count() <= MOST_CHANGES_A_PAGE
        });
        let places = sparse.flat_map(|(page, _)| PAGE * page..PAGE * (page + 1));
        let changes = places.map(|at| (at, keyed[at].wrapping_sub(plain[at]) as i8));
        Self(changes.filter(|it| it.1 != 0).take(MOST_CHANGES).collect())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traces {
    /// The instructions that only the key leads to.
    pub code: Sketch,
    /// The variables that keep rising while it is held, and those that keep falling.
    rising: Sketch,
    falling: Sketch,
    /// For each bit, the bytes in which the key holds that bit alone. Many games gather their
    /// controls in one byte, as a joystick would give them.
    flags: [Sketch; u8::BITS as usize],
}

persist!(Traces {
    code,
    rising,
    falling,
    flags
});

impl Traces {
    pub fn add_code(&mut self, keyed: &Footprints, plain: &Footprints) {
        let pieces = keyed.as_chunks().0.iter().zip(plain.as_chunks().0);
        for (place, (&keyed, &plain)) in (0_u64..).zip(pieces) {
            let new = u64::from_le_bytes(keyed) & !u64::from_le_bytes(plain);
            if new != 0 {
                self.code |= Sketch::of(new.wrapping_add(place << 1));
            }
        }
    }

    /// Takes the two memories as the trial ends.
    pub fn add_variables(&mut self, halfway: &Changes, keyed: &[u8], plain: &[u8]) {
        for &(at, early) in &halfway.0 {
            let (late, bits) = (
                keyed[at].wrapping_sub(plain[at]) as i8,
                keyed[at] ^ plain[at],
            );
            let drifts = late.signum() == early.signum()
                && (early.unsigned_abs() + 1..=LONGEST_DRIFT).contains(&late.unsigned_abs());
            let set = match late {
                _ if late == early && bits.is_power_of_two() => {
                    &mut self.flags[bits.ilog2() as usize]
                }
                1.. if drifts => &mut self.rising,
                _ if drifts => &mut self.falling,
                _ => continue,
            };
            *set |= Sketch::of(at as u64);
        }
    }

    pub fn add(&mut self, other: &Self) {
        self.code |= other.code;
        self.rising |= other.rising;
        self.falling |= other.falling;
        (self.flags.iter_mut().zip(other.flags)).for_each(|(all, more)| *all |= more);
    }

    /// Whether some variable falls with this key and rises with the other. Of many variables, two
    /// may be taken for one, and then a key would be its own opposite.
    pub fn lowers_what_rises_with(&self, other: &Self) -> bool {
        !((self.falling - other.falling) & (other.rising - self.rising)).is_empty()
    }

    pub fn opposes(&self, other: &Self) -> bool {
        self.lowers_what_rises_with(other) || other.lowers_what_rises_with(self)
    }

    /// The bytes in which the key holds this bit.
    pub fn flag(&self, bit: usize) -> Sketch {
        self.flags[bit]
    }

    /// The bytes in which it holds any one bit.
    fn any_flag(&self) -> Sketch {
        Sketch(self.flags.iter().fold(0, |all, it| all | it.0))
    }

    /// The bytes in which the two keys hold a bit each, and not the same one.
    pub fn flags_beside(&self, other: &Self) -> Sketch {
        let same = (self.flags.iter().zip(other.flags)).fold(0, |all, (a, b)| all | a.0 & b.0);
        (self.any_flag() & other.any_flag()) - Sketch(same)
    }
}

pub fn count_footprints(footprints: &Footprints) -> u32 {
    shared_footprints(footprints, footprints)
}

/// How many of the instructions that ran in one film also ran in the other.
pub fn shared_footprints(one: &Footprints, other: &Footprints) -> u32 {
    let pieces = one.chunks(128).zip(other.chunks(128));
    let shared =
        |(one, other): (&[u8], &[u8])| one.iter().zip(other).map(|(a, b)| a & b).sum::<u8>();
    pieces.map(shared).map(u32::from).sum()
}
