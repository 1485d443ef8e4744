//! The game as published, with no help from the program.

pub struct Language {
    /// Its place in the menu.
    pub index: usize,
    pub name: &'static str,
    /// Sixteen dice. `q`, `c`, `l` and `r` are Qu, Ch, LL and RR.
    dice: &'static str,
    /// Parts of the prompts and refusals.
    pub start: &'static str,
    pub playing: &'static str,
    pub time_up: &'static str,
    pub length: &'static str,
    pub absent: &'static str,
    pub again: &'static str,
    pub apart: &'static str,
    pub judging: &'static str,
    pub wins: &'static str,
}

pub const ENGLISH: Language = Language {
    index: 0,
    name: "ENGLISH",
    dice: "BTLAYI SHROMA CASLER CDPAME VGTINE GUYKEL OqABMJ TLSEPU \
           GLRUWI EHYEFI UTODKN ORIXFB DANVEZ ACIATO INEHPS NWDOSE",
    start: "starts the clock",
    playing: "ENTER: word",
    time_up: "TIME IS UP!",
    length: "4 to 10 letters",
    absent: "not on the board",
    again: "already",
    apart: "must touch",
    judging: "penalty",
    wins: "WINS!",
};

pub const GERMAN: Language = Language {
    index: 1,
    name: "DEUTSCH",
    dice: "BTLANI EHRÖMA CASLER COPAME VGTINE GURKEL OqABMJ TLSEPU \
           GLRÜWI EHYEFI UTODKN ORIXFB DANVEZ ACIATO INEHPS NWDOSE",
    start: "startet die Uhr",
    playing: "ENTER: Wort",
    time_up: "ZEIT IST UM!",
    length: "4 bis 10 Buchstaben",
    absent: "nicht auf dem Brett",
    again: "schon",
    apart: "müssen sich berühren",
    judging: "Abzug",
    wins: "GEWINNT!",
};

pub const SPANISH: Language = Language {
    index: 2,
    name: "ESPAÑOL",
    dice: "BTLAYI SHROMA CASLOR CDPAMO VGTINE GUAcEL OqABMJ TLSEPU \
           GLRUÑI EHrEFI UTODcN ORIXFB DANVEZ ACIATO INEHPS NlDOSE",
    start: "inicia el reloj",
    playing: "ENTER: palabra",
    time_up: "¡TIEMPO!",
    length: "4 a 10 letras",
    absent: "No está en el tablero",
    again: "Ya tienes",
    apart: "deben tocarse",
    judging: "castigo",
    wins: "¡GANA!",
};

impl Language {
    pub fn dice(&self) -> Vec<Vec<String>> {
        let face = |face| match face {
            'q' => "Qu".to_owned(),
            'c' => "Ch".to_owned(),
            'l' => "LL".to_owned(),
            'r' => "RR".to_owned(),
            _ => face.to_string(),
        };
        let dice = self.dice.split(' ');
        dice.map(|die| die.chars().map(face).collect()).collect()
    }
}

pub fn points(word: &str) -> i32 {
    [1, 2, 3, 5, 11, 20, 40][word.chars().count() - 4]
}

/// The sixteen faces, row by row.
#[derive(Debug, PartialEq)]
pub struct Board(pub Vec<String>);

impl Board {
    pub fn spell(&self, path: &[usize]) -> String {
        path.iter().map(|&die| self.0[die].to_uppercase()).collect()
    }

    /// The first path from `start` that is wanted, of those whose every beginning is promising.
    fn search(
        &self,
        start: Vec<usize>,
        promising: &impl Fn(&str) -> bool,
        wanted: &impl Fn(&str) -> bool,
    ) -> Option<Vec<usize>> {
        let word = self.spell(&start);
        if wanted(&word) {
            return Some(start);
        }
        let touches =
            |a: usize, b: usize| (a / 4).abs_diff(b / 4) < 2 && (a % 4).abs_diff(b % 4) < 2;
        let follows = |die: &usize| {
            !start.contains(die) && start.last().is_none_or(|&last| touches(last, *die))
        };
        // Steps of seven make the paths wander in all directions.
        let dice = (0..16).map(|step| (step * 7 + start.len() * 5) % 16);
        dice.filter(|die| promising(&word) && follows(die))
            .find_map(|die| self.search([&start[..], &[die]].concat(), promising, wanted))
    }

    /// A path from this die that spells so many letters, and none of the words that are taken.
    pub fn path(&self, first: usize, letters: usize, taken: &[String]) -> Vec<usize> {
        let short = |word: &str| word.chars().count() < letters;
        let fresh =
            |word: &str| word.chars().count() == letters && !taken.iter().any(|it| it == word);
        self.search(vec![first], &short, &fresh).unwrap()
    }

    pub fn has(&self, word: &str) -> bool {
        let found = self.search(vec![], &|part| word.starts_with(part), &|part| part == word);
        found.is_some()
    }

    /// Whether each die can be given a place that shows one of its faces.
    pub fn is_a_throw_of(&self, dice: &[Vec<String>]) -> bool {
        let mut reachable = vec![false; 1 << 16];
        reachable[0] = true;
        let fits = |face| (0..16).filter(|&die| dice[die].contains(face)).collect();
        let fits: Vec<Vec<usize>> = self.0.iter().map(fits).collect();
        for used in 0..usize::from(u16::MAX) {
            if reachable[used] {
                for die in &fits[used.count_ones() as usize] {
                    reachable[used | 1 << die] = true;
                }
            }
        }
        reachable[usize::from(u16::MAX)]
    }
}
