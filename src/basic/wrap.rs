//! Finds the lines of a numbered listing in its rows: a title may come first, a line may be
//! wrapped over several rows, and notes may follow.

use super::characters::is_quote;
use super::error::{Cause, Fault};
use super::keywords::{self, AND, INKEY, LINE, OR, PI, REM, RND, STEP, THEN};
use super::source::{Line, Row, begins_statement, is_continued, line_number, split_number};

/// The widths of the machine's screen and printer, and of terminals.
const USUAL_WIDTHS: [usize; 5] = [32, 40, 64, 72, 80];

/// The number of a row that plainly begins a line.
pub fn numbered_statement(text: &str) -> Option<u32> {
    let (digits, rest) = split_number(text);
    let rest = rest.trim_start_matches([' ', '\t', ':']);
    // Run together, "10 FORI=1TO9" is a line, but "10 NEWEST GAMES" is not.
    let run_together =
        keywords::at_start_of(rest, keywords::is_command).is_some_and(|(token, length)| {
            token == REM || rest.contains(['=', '$', '(']) || rest.len() == length + 1
        });
    // A Spectrum lists Timex's commands as the characters whose codes they took.
    let is_statement = begins_statement(rest)
        || run_together
        || rest.starts_with(['{', '}'])
        || rest.starts_with("\\{");
    (is_statement && !digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
}

/// Where the rows of a line have got to.
#[derive(Clone, Copy, Default)]
struct Progress {
    in_string: bool,
    in_remark: bool,
    /// The last row ends in something that more must follow.
    unfinished: bool,
    /// The last row ends in a backslash.
    continued: bool,
}

impl Progress {
    fn advance(&mut self, text: &str) {
        let mut at_word = true;
        for (at, character) in text.char_indices() {
            if self.in_remark {
                break;
            }
            self.in_string ^= is_quote(character);
            self.in_remark = at_word
                && !self.in_string
                && keywords::word_at_start_of(&text[at..], |token| token == REM).is_some();
            at_word = !character.is_ascii_alphabetic();
        }
        let text = text.trim_end();
        let last_word = text
            .rsplit(|c: char| !c.is_ascii_alphabetic())
            .next()
            .unwrap_or(text);
        let needs_operand = |token| match token {
            RND | INKEY | PI => false,
            RND..=STEP => true,
            _ => matches!(
                keywords::spelling(token),
                Some("GO TO" | "GO SUB" | "PAUSE" | "POKE")
            ),
        };
        self.unfinished = !self.in_remark
            && (text.ends_with(['(', '=', '+', '-', '*', '/', '<', '>', '^'])
                || last_word.eq_ignore_ascii_case("SUB")
                || keywords::word_at_start_of(last_word, needs_operand).is_some());
        self.continued = is_continued(text);
    }
}

/// The rows of one line.
struct Group<'a> {
    number: u32,
    rows: Vec<Row<'a>>,
    progress: Progress,
}

impl<'a> Group<'a> {
    fn push(&mut self, row: Row<'a>) {
        self.progress.advance(row.text);
        self.rows.push(row);
    }

    /// Whether a row begins the next line. Any wrapped row may happen to begin with digits.
    fn ends_before(&self, text: &str, next_plain_number: Option<u32>) -> bool {
        let (digits, rest) = split_number(text);
        let Ok(number) = digits.parse::<u32>() else {
            return numbered_statement(text).is_some();
        };
        let Progress {
            in_string,
            in_remark,
            unfinished,
            continued,
        } = self.progress;
        let in_sequence =
            number > self.number && next_plain_number.is_none_or(|next| number < next);
        let is_plain = numbered_statement(text).is_some();
        let rest = rest.trim_start();
        if continued {
            return in_remark && is_plain;
        }
        if in_string {
            return is_plain && in_sequence;
        }
        if is_plain {
            // "GO TO" or "GO TO 1", and then "00: PRINT".
            let ends_number = unfinished || (!in_sequence && number < self.number && !in_remark);
            return !(rest.starts_with(':') && ends_number);
        }
        // What is left is an empty line, a line with a mistyped command, or more of this one.
        let is_joining_word = |token| matches!(token, OR | AND | LINE..=STEP);
        let could_be_line = rest.is_empty()
            || rest.starts_with(char::is_alphabetic)
                && keywords::word_at_start_of(rest, is_joining_word).is_none();
        let after_digit = self
            .rows
            .last()
            .is_some_and(|row| row.text.ends_with(|c: char| c.is_ascii_digit() || c == ','));
        match (rest.is_empty(), in_remark) {
            (true, _) => in_sequence && !unfinished && !after_digit,
            (false, true) => could_be_line && in_sequence,
            (false, false) => could_be_line && !unfinished,
        }
    }

    /// Whether a row that is set off by a blank one is a note, rather than more of this line.
    fn is_followed_by_note(&self, text: &str) -> bool {
        let Progress {
            in_string,
            unfinished,
            continued,
            ..
        } = self.progress;
        let last = self.rows.last().map_or("", |row| row.text.trim_end());
        let text = text.trim_start();
        let is_rule = text.len() > 2 && !text.contains(|c: char| c.is_alphanumeric() || c == '"');
        let is_prose = text.starts_with(char::is_alphabetic)
            && !text.contains(['=', '"'])
            && keywords::word_at_start_of(text, |_| true)
                .is_none_or(|_| text.split(' ').count() > 3);
        !(in_string || unfinished || continued || last.ends_with([':', ',', ';']))
            && (is_rule || is_prose)
    }
}

pub fn lines(rows: &[Row]) -> Result<Vec<Line>, Fault> {
    let groups = groups(rows)?;
    let margin = groups
        .iter()
        .flat_map(|group| &group.rows)
        .map(|row| indent(row.text))
        .min()
        .unwrap_or(0);
    let width = fixed_width(&groups, margin);
    groups
        .iter()
        .map(|group| join(&group.rows, margin, width))
        .collect()
}

fn groups<'a>(rows: &[Row<'a>]) -> Result<Vec<Group<'a>>, Fault> {
    let mut next_plain_numbers = vec![None; rows.len()];
    for index in (1..rows.len()).rev() {
        next_plain_numbers[index - 1] =
            numbered_statement(rows[index].text).or(next_plain_numbers[index]);
    }
    let mut groups: Vec<Group> = Vec::new();
    let (mut after_blank, mut in_note) = (false, false);
    for (&row, next_plain_number) in rows.iter().zip(next_plain_numbers) {
        let text = row.text.trim();
        let progress = groups
            .last()
            .map(|group| group.progress)
            .unwrap_or_default();
        let after_print = || {
            groups
                .last()
                .and_then(|group| group.rows.last())
                .is_some_and(|row| {
                    let last = row.text.trim_end().to_ascii_uppercase();
                    ["PRINT", "INPUT", ";", "OPEN", "CLOSE"]
                        .iter()
                        .any(|end| last.ends_with(end))
                })
        };
        let is_stream = || text[1..].starts_with(|c: char| c.is_ascii_digit()) && after_print();
        if text.is_empty()
            || text.starts_with('#') && !(progress.in_string || progress.continued || is_stream())
        {
            after_blank |= text.is_empty();
            continue;
        }
        let begins_line = match groups.last() {
            Some(group) if !in_note => group.ends_before(text, next_plain_number),
            Some(_) => numbered_statement(text).is_some(),
            None => is_first_line(text, next_plain_number),
        };
        if begins_line {
            let number = split_number(text).0.parse().unwrap_or(u32::MAX);
            groups.push(Group {
                number,
                rows: Vec::new(),
                progress: Progress::default(),
            });
            in_note = false;
        }
        match groups.last_mut() {
            Some(group) if begins_line => group.push(row),
            Some(group) if in_note || after_blank && group.is_followed_by_note(text) => {
                in_note = true
            }
            Some(group) => group.push(row),
            None if begins_statement(text) && text.contains('=') && !text.contains("==") => {
                return Err(Cause::NoLineNumber.on_row(row.place));
            }
            None => {}
        }
        after_blank = false;
    }
    Ok(groups)
}

/// Whether a row is the first line, mistyped or not, rather than a title such as "3D MAZE".
fn is_first_line(text: &str, next_plain_number: Option<u32>) -> bool {
    let (digits, rest) = split_number(text);
    let comes_first = digits
        .parse()
        .is_ok_and(|number: u32| Some(number) < next_plain_number);
    numbered_statement(text).is_some() || comes_first && rest.contains(['"', '=', '$'])
}

fn indent(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b' ').count()
}

/// The column at which rows were cut, if they were cut there even within a word, as `LLIST` does.
fn fixed_width(groups: &[Group], margin: usize) -> Option<usize> {
    let length = |row: &Row| row.text[margin..].trim_end().chars().count();
    let width = groups
        .iter()
        .flat_map(|group| &group.rows)
        .map(length)
        .max()?;
    let wrapped = || {
        groups
            .iter()
            .flat_map(|group| &group.rows[..group.rows.len() - 1])
    };
    let full = wrapped().filter(|row| length(row) == width).count();
    // The others end in a space. Wrapping between words fills far fewer rows.
    let mostly_full = full * 2 > wrapped().count();
    (mostly_full && (full > 2 || USUAL_WIDTHS.contains(&width))).then_some(width)
}

fn join(rows: &[Row], margin: usize, width: Option<usize>) -> Result<Line, Fault> {
    let Row { place, text } = rows[0];
    let (digits, text) = split_number(text);
    let number = line_number(digits).map_err(|cause| cause.on_row(place))?;
    let mut line = Line::new(number, Row { place, text });
    for pair in rows.windows(2) {
        let (above, Row { place, text }) = (&pair[0].text[margin..], pair[1]);
        let text = if line.take_continuation() {
            &text[margin..]
        } else if let Some(width) = width {
            line.text.truncate(line.text.trim_end().len());
            line.text.extend(std::iter::repeat_n(
                ' ',
                width - above.trim_end().chars().count(),
            ));
            &text[margin..]
        } else {
            line.text.truncate(line.text.trim_end().len());
            line.text.push(' ');
            text.trim_start()
        };
        line.append(Row { place, text });
    }
    Ok(line)
}
