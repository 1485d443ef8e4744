//! Compares two short films of the screen, one with a key held, and says what the key moved.

use arrayvec::ArrayVec;

use crate::machine::Glimpse;
use crate::state::persist;

const COLUMNS: usize = Glimpse::COLUMNS;
const ROWS: usize = Glimpse::ROWS;

pub const LONGEST_FILM: usize = 40;

/// A change of colour alone counts as these pixels of its cell.
const RECOLOURED: u64 = 0x0000_3C3C_3C3C_0000;
/// A change in more cells than this is not one sprite's.
const WIDE_CHANGE: usize = 72;
/// A scroll is shorter than this, which is the period of many a background.
const LONGEST_SCROLL: u32 = 16;

/// A sprite that only changes its pose seems to move by less than this many pixels,
const LEAST_MOVE: i32 = 2;
/// and its edges by less than this many.
const LEAST_GROWTH: i32 = 6;
/// A sprite has about as much ink in one place as in another, to within this factor. A shot only adds ink,
const MOST_IMBALANCE: i32 = 4;
/// as a sprite may on a busy background, but it flies further than this.
const LONGEST_WALK: i32 = 20;

/// In pixels, rightward and downward.
pub type Vector = [i32; 2];

/// A small change of the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    /// Where it began.
    pub start: [u8; 2],
    /// Of the old place and the new. So it lies the way that a sprite went, in any colours.
    pub middle: [u8; 2],
    /// As a shot does.
    pub adds_ink: bool,
}

persist!(Spot {
    start,
    middle,
    adds_ink
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Change {
    #[default]
    None,
    /// Something small. It may have stayed where it was.
    Sprite { spot: Spot, moved: Vector },
    /// The view has followed the player by this much.
    Scroll(Vector),
    /// Much of the screen, in no one direction.
    Scene,
}

/// How one cell differs for the key: the ink that has come and the ink that has gone, a byte a line.
#[derive(Clone, Copy)]
struct Cell {
    row: u8,
    column: u8,
    ink: [u64; 2],
}

type Cells = ArrayVec<Cell, WIDE_CHANGE>;

/// Some pixels: how many, the sums of their places, and the corners of the box around them.
#[derive(Clone, Copy)]
struct Ink {
    count: i32,
    sums: Vector,
    least: Vector,
    most: Vector,
}

impl Ink {
    /// Those of the `ink` of each cell.
    fn of(frames: &[Cells], ink: fn([u64; 2]) -> u64) -> Self {
        let mut all = Self {
            count: 0,
            sums: [0; 2],
            least: [i32::MAX; 2],
            most: [0; 2],
        };
        for cell in frames.iter().flatten() {
            let mut bits = ink(cell.ink);
            while bits != 0 {
                let bit = bits.trailing_zeros() as i32;
                let [left, top] = [cell.column, cell.row].map(|it| 8 * i32::from(it));
                all.add([left + 7 - bit % 8, top + bit / 8]);
                bits &= bits - 1;
            }
        }
        all
    }

    fn add(&mut self, place: Vector) {
        self.count += 1;
        for (axis, at) in place.into_iter().enumerate() {
            self.sums[axis] += at;
            self.least[axis] = self.least[axis].min(at);
            self.most[axis] = self.most[axis].max(at);
        }
    }
}

/// `None` if the change is wide. Any key may slow a program a little, so a pixel counts only if no
/// `plain` frame near by has it.
fn changed_cells(keyed: &Glimpse, plain: &[Glimpse]) -> Option<Cells> {
    let mut cells = Cells::new();
    for (row, colours) in keyed.colours.iter().enumerate() {
        let lines = 8 * row..8 * row + 8;
        let is_same = |it: &Glimpse| {
            it.pixels[lines.clone()] == keyed.pixels[lines.clone()] && it.colours[row] == *colours
        };
        if plain.iter().any(is_same) {
            continue;
        }
        let mut changes = [[u8::MAX; COLUMNS]; 8];
        for other in plain {
            let pairs = (keyed.pixels[lines.clone()].as_flattened().iter())
                .zip(other.pixels[lines.clone()].as_flattened());
            for (change, (new, old)) in changes.as_flattened_mut().iter_mut().zip(pairs) {
                *change &= new ^ old;
            }
        }
        for (column, &colour) in colours.iter().enumerate() {
            let cell = |lines: &[[u8; COLUMNS]]| {
                u64::from_le_bytes(std::array::from_fn(|line| lines[line][column]))
            };
            let (change, pixels) = (cell(&changes), cell(&keyed.pixels[lines.clone()]));
            let mut ink = [change & pixels, change & !pixels];
            if change == 0 && plain.iter().all(|it| it.colours[row][column] != colour) {
                // The rarer colour in the row is the sprite's.
                let uses = |colour| colours.iter().filter(|&&it| it == colour).count();
                ink[usize::from(uses(colour) > uses(plain[0].colours[row][column]))] = RECOLOURED;
            }
            if ink != [0; 2] {
                let [row, column] = [row, column].map(|it| it as u8);
                cells.try_push(Cell { row, column, ink }).ok()?;
            }
        }
    }
    Some(cells)
}

/// A sprite that is rubbed out and drawn again is missing from some plain frames too. So it has gone
/// from a place if no `keyed` frame near by has it there.
fn add_vanished(cells: &mut Cells, plain: &Glimpse, keyed: &[Glimpse]) {
    for mut cell in changed_cells(plain, keyed).unwrap_or_default() {
        if !cells
            .iter()
            .any(|it| (it.row, it.column) == (cell.row, cell.column))
        {
            cell.ink.reverse();
            _ = cells.try_push(cell);
        }
    }
}

/// The player's sprite is the first thing to differ, and its old place differs to the end. Enemies
/// that go another way do so later.
fn busiest_cell(frames: &[Cells]) -> Option<Cell> {
    let mut heat = [[0; COLUMNS + 2]; ROWS + 2];
    for (age, cells) in frames.iter().rev().enumerate() {
        for cell in cells {
            let pixels = (cell.ink[0] | cell.ink[1]).count_ones();
            for line in &mut heat[cell.row.into()..][..3] {
                let near = line[cell.column.into()..][..3].iter_mut();
                near.for_each(|it| *it += pixels * (1 + age as u32));
            }
        }
    }
    let heat = |cell: &Cell| heat[usize::from(cell.row) + 1][usize::from(cell.column) + 1];
    frames.iter().flatten().copied().max_by_key(heat)
}

/// Keeps the cells that are joined to `focus` at one time or another, with gaps of one at most.
fn keep_trail(frames: &mut [Cells], focus: Cell) {
    let [mut changed, mut trail] = [[0_u32; ROWS]; 2];
    for cell in frames.iter().flatten() {
        changed[usize::from(cell.row)] |= 1 << cell.column;
    }
    let mut grown = trail;
    grown[usize::from(focus.row)] = 1 << focus.column;
    while grown != trail {
        trail = grown;
        grown = std::array::from_fn(|row| {
            let near = trail[row.saturating_sub(2)..ROWS.min(row + 3)].iter();
            let near = near.fold(0, |all, it| all | it);
            (near << 2 | near << 1 | near | near >> 1 | near >> 2) & changed[row]
        });
    }
    for cells in frames {
        cells.retain(|cell| trail[usize::from(cell.row)] >> cell.column & 1 != 0);
    }
}

/// The change spans the sprite's old place and its new one, so one edge of it stays while the
/// other advances. That holds on any background, but tells nothing of a single step.
fn growth(frames: &[Cells]) -> Vector {
    let third = frames.len().div_ceil(3);
    let [early, late] = [&frames[..third], &frames[frames.len() - third..]]
        .map(|frames| Ink::of(frames, |[came, gone]| came | gone));
    [0, 1].map(|axis| {
        let edges = [
            late.least[axis] - early.least[axis],
            late.most[axis] - early.most[axis],
        ];
        match edges {
            [back, front] if front >= LEAST_GROWTH.max(4 * back.abs()) => front,
            [front, back] if -front >= LEAST_GROWTH.max(4 * back.abs()) => front,
            _ => 0,
        }
    })
}

fn sprite_move(came: Ink, gone: Ink, growth: Vector) -> Vector {
    let length = |it: Vector| it[0].abs().max(it[1].abs());
    if MOST_IMBALANCE * came.count.min(gone.count) < came.count.max(gone.count) {
        return Some(growth)
            .filter(|&it| length(it) <= LONGEST_WALK)
            .unwrap_or_default();
    }
    let middle = |it: Ink, axis: usize| 16 * it.sums[axis] / it.count;
    let shift = [0, 1].map(|axis| (middle(came, axis) - middle(gone, axis)) / 16);

    // The way from the ink that has gone to the ink that has come is lost on a patterned
    // background, and is backward for a sprite in the colour of the paper.
    let is_backward = (0..2).any(|axis| {
        growth[axis] * shift[axis] < 0
            && shift[axis].abs() == length(shift)
            && growth[1 - axis] == 0
    });
    match length(shift) {
        _ if is_backward => growth,
        LEAST_MOVE.. => shift,
        _ => growth,
    }
}

/// The shift of the middle of the screen that accounts for most of its changed pixels. Some games
/// scroll their colours too, and some little else.
fn scroll(keyed: &Glimpse, plain: &Glimpse, with_colours: bool) -> Option<Vector> {
    const INNER: u128 = u128::MAX << (2 * LONGEST_SCROLL) >> LONGEST_SCROLL;
    let middle = |line: &[u8; COLUMNS]| {
        u128::from_be_bytes(std::array::from_fn(|at| line[COLUMNS / 4 + at]))
    };
    let [keyed, plain]: [[u128; 8 * ROWS]; 2] = [keyed, plain].map(|it| {
        std::array::from_fn(|y| {
            middle(&it.pixels[y])
                ^ if with_colours {
                    middle(&it.colours[y / 8])
                } else {
                    0
                }
        })
    });
    let [new, old] =
        [&keyed, &plain].map(|it| it.iter().map(|line| line.count_ones()).sum::<u32>());
    if 4 * new.abs_diff(old) > new.max(old) {
        return None;
    }
    // Each picture must account for the other, or clearing the screen would pass.
    let unexplained = |&[right, down]: &Vector| -> u32 {
        let wrong = |new: &[u128], old: &[u128], y: usize, way: i32| {
            let source = old
                .get(y.wrapping_add_signed((way * down) as isize))
                .unwrap_or(&new[y]);
            let moved = source.rotate_left((way * right).rem_euclid(128) as u32);
            (INNER & (new[y] ^ old[y]) & (new[y] ^ moved)).count_ones()
        };
        let lines = (0..keyed.len()).step_by(3);
        lines
            .map(|y| wrong(&keyed, &plain, y, 1) + wrong(&plain, &keyed, y, -1))
            .sum()
    };
    // Colours move only by whole cells.
    let lengths = if with_colours {
        8..9
    } else {
        1..LONGEST_SCROLL as i32
    };
    let shifts = lengths.flat_map(|by| [[by, 0], [-by, 0], [0, by], [0, -by]]);
    let best = shifts.min_by_key(unexplained)?;
    (4 * unexplained(&best) < unexplained(&[0, 0])).then_some(best)
}

pub fn compare(keyed: &[Glimpse], plain: &[Glimpse], flickers: bool) -> Change {
    let mut frames = ArrayVec::<Cells, LONGEST_FILM>::new();
    // The last frame has no plain one after it.
    for at in 0..keyed.len() - 1 {
        let near = at.saturating_sub(1)..at + 2;
        let Some(mut cells) = changed_cells(&keyed[at], &plain[near.clone()]) else {
            // A scroll takes some frames to draw.
            let later = (at..keyed.len()).step_by(2).take(3);
            let mut ways = later.flat_map(|at| [(at, false), (at, true)]);
            let found = ways.find_map(|(at, colours)| scroll(&keyed[at], &plain[at], colours));
            return found.map_or(Change::Scene, Change::Scroll);
        };
        if flickers {
            add_vanished(&mut cells, &plain[at], &keyed[near]);
        }
        frames.push(cells);
    }
    let Some(focus) = busiest_cell(&frames) else {
        return Change::None;
    };
    keep_trail(&mut frames, focus);
    frames.retain(|cells| !cells.is_empty());
    let late = &frames[frames.len() / 2..];
    let [came, gone] = [Ink::of(late, |it| it[0]), Ink::of(late, |it| it[1])];
    let middle = |axis: usize| (came.sums[axis] + gone.sums[axis]) / (came.count + gone.count);
    Change::Sprite {
        spot: Spot {
            start: [focus.column, focus.row].map(|it| 8 * it),
            middle: [0, 1].map(|axis| middle(axis) as u8),
            adds_ink: came.count > MOST_IMBALANCE * gone.count,
        },
        moved: sprite_move(came, gone, growth(&frames)),
    }
}
