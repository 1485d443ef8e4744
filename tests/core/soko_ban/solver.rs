//! Soko-Ban on a board of 16 by 8 tiles, one bit each, and a search for the fewest pushes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, VecDeque};

pub const WIDTH: usize = 16;
pub const TILES: usize = 128;

/// Left, right, down and up, in the order of the keys 6 to 9.
pub const STEPS: [i32; 4] = [-1, 1, WIDTH as i32, -(WIDTH as i32)];

pub type Tiles = u128;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Level {
    /// Every tile that is not wall. None is on the board's edge.
    pub floor: Tiles,
    pub goals: Tiles,
    pub boxes: Tiles,
    pub player: Tiles,
}

pub struct Solution {
    pub pushes: usize,
    /// Every step, pushing or not.
    pub steps: Vec<i32>,
}

pub fn moved(tiles: Tiles, step: i32) -> Tiles {
    tiles.rotate_left(step.rem_euclid(TILES as i32) as u32)
}

pub fn each(mut tiles: Tiles) -> impl Iterator<Item = Tiles> {
    std::iter::from_fn(move || {
        let tile = tiles & tiles.wrapping_neg();
        tiles ^= tile;
        (tile != 0).then_some(tile)
    })
}

fn grown(tiles: Tiles) -> Tiles {
    STEPS
        .iter()
        .fold(tiles, |all, &step| all | moved(tiles, step))
}

/// Where one can walk to over `free` tiles.
pub fn reach(mut tiles: Tiles, free: Tiles) -> Tiles {
    while grown(tiles) & free != tiles {
        tiles = grown(tiles) & free;
    }
    tiles
}

impl Level {
    /// From rows in the usual notation: `#` wall, `$` box, `.` goal, `@` player, `*` and `+` both.
    pub fn from_picture(rows: &[&str], top: usize, left: usize) -> Self {
        let tiles = |signs: &str| {
            let places = rows.iter().zip(top..).flat_map(|(row, y)| {
                row.match_indices(|sign| signs.contains(sign))
                    .map(move |(x, _)| y * WIDTH + left + x)
            });
            places.fold(0, |tiles, place| tiles | 1 << place)
        };
        let player = tiles("@+");
        Self {
            floor: reach(player, !tiles("#")),
            goals: tiles(".*+"),
            boxes: tiles("$*"),
            player,
        }
    }

    /// The level after a step, which does nothing if the rules forbid it.
    pub fn after(self, step: i32) -> Self {
        let (player, free) = (moved(self.player, step), self.floor & !self.boxes);
        let beyond = moved(player, step);
        if player & free != 0 {
            Self { player, ..self }
        } else if player & self.boxes != 0 && beyond & free != 0 {
            Self {
                player,
                boxes: self.boxes ^ player ^ beyond,
                ..self
            }
        } else {
            self
        }
    }

    pub fn solve(self) -> Option<Solution> {
        let position = |boxes: Tiles, player| (boxes, reach(player, self.floor & !boxes));
        let start = position(self.boxes, self.player);
        let mut came_from = HashMap::from([(start, None)]);
        let mut queue = VecDeque::from([start]);
        while let Some(here @ (boxes, walkable)) = queue.pop_front() {
            if boxes == self.goals {
                let last = came_from[&here];
                let trail = std::iter::successors(last, |(before, _, _)| came_from[before]);
                let pushes: Vec<_> = trail.map(|(_, pushed, step)| (pushed, step)).collect();
                return Some(self.walk_through(pushes.into_iter().rev()));
            }
            for step in STEPS {
                for pushed in
                    each(boxes & moved(walkable, step) & moved(self.floor & !boxes, -step))
                {
                    let next = position(boxes ^ pushed ^ moved(pushed, step), pushed);
                    if let Entry::Vacant(entry) = came_from.entry(next) {
                        entry.insert(Some((here, pushed, step)));
                        queue.push_back(next);
                    }
                }
            }
        }
        None
    }

    /// Puts the shortest walk before each push.
    fn walk_through(mut self, pushes: impl ExactSizeIterator<Item = (Tiles, i32)>) -> Solution {
        let mut solution = Solution {
            pushes: pushes.len(),
            steps: Vec::new(),
        };
        for (pushed, push) in pushes {
            let mut rings = vec![moved(pushed, -push)];
            while let Some(&ring) = rings.last().filter(|&&ring| ring & self.player == 0) {
                rings.push(grown(ring) & self.floor & !self.boxes);
            }
            for ring in rings.iter().rev().skip(1) {
                let step = STEPS
                    .into_iter()
                    .find(|&step| moved(self.player, step) & ring != 0);
                solution.steps.extend(step);
                self = self.after(step.expect("each ring touches the next"));
            }
            solution.steps.push(push);
            self = self.after(push);
        }
        solution
    }
}
