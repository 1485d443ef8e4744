//! From text to programs: directives, comments, labels and line numbers.
//!
//! A *row* is a line of the text file, and a *line* is one of the BASIC program.

use std::collections::BTreeMap;

use super::error::{Cause, Fault, excerpt};
use super::{characters, keywords, tap, wrap};

const LAST_LINE_NUMBER: u16 = 9999;

/// Lines without numbers get those that zmakebas gives them.
const FIRST_AUTOMATIC_NUMBER: u16 = 10;
const AUTOMATIC_STEP: u16 = 2;

pub type Labels = BTreeMap<String, u16>;

/// One program of a listing.
pub struct Source {
    pub name: Option<tap::Name>,
    pub start: Option<u16>,
    /// In the order of their numbers.
    pub lines: Vec<Line>,
    pub labels: Labels,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    /// Counted from 1.
    pub place: usize,
    pub text: &'a str,
}

pub struct Line {
    pub number: u16,
    /// What follows the number, with its rows joined.
    pub text: String,
    /// Where in `text` each row begins, and that row's place in the file.
    rows: Vec<(usize, usize)>,
}

impl Line {
    pub fn new(number: u16, row: Row) -> Self {
        Self {
            number,
            text: row.text.to_owned(),
            rows: vec![(0, row.place)],
        }
    }

    pub fn append(&mut self, row: Row) {
        self.rows.push((self.text.len(), row.place));
        self.text.push_str(row.text);
    }

    /// Takes off the backslash that asks for the next row, if the text ends in one.
    pub fn take_continuation(&mut self) -> bool {
        let continued = is_continued(&self.text);
        if continued {
            self.text.truncate(self.text.trim_end().len() - 1);
        }
        continued
    }

    pub fn fault(&self, offset: usize, cause: Cause) -> Fault {
        let row = self
            .rows
            .iter()
            .rfind(|row| row.0 <= offset)
            .map(|row| row.1);
        Fault {
            row,
            line_number: Some(self.number),
            cause,
        }
    }
}

pub fn is_continued(text: &str) -> bool {
    text.trim_end()
        .bytes()
        .rev()
        .take_while(|&byte| byte == b'\\')
        .count()
        % 2
        == 1
}

/// The programs of a listing; there is at least one.
pub fn read(rows: &[(usize, String)]) -> Result<Vec<Source>, Fault> {
    let rows: Vec<Row> = rows
        .iter()
        .map(|(place, text)| Row {
            place: *place,
            text,
        })
        .collect();
    let starts_program = |row: &Row| directive(row.text).is_some_and(|(word, _)| word == "program");
    let mut sources = Vec::new();
    for section in rows.chunk_by(|_, next| !starts_program(next)) {
        let source = program(section)?;
        match (source.lines.is_empty(), source.name) {
            (false, _) => sources.push(source),
            (true, Some(_)) => return Err(Cause::NoLines.on_row(section[0].place)),
            (true, None) => {}
        }
    }
    if sources.is_empty() {
        return Err(Cause::NoLines.into());
    }
    Ok(sources)
}

pub fn looks_like_basic(text: &str) -> bool {
    let rows = rows(text);
    let code = || {
        rows.iter()
            .map(|row| row.text.trim())
            .filter(|text| !is_blank_or_comment(text))
    };
    let statements = code().filter(|text| begins_statement(text) || label(text).is_some());
    code().any(|text| wrap::numbered_statement(text).is_some())
        || statements.count() * 2 > code().count()
}

pub fn rows(text: &str) -> Vec<Row<'_>> {
    let is_fence = |text: &str| text.trim_start().starts_with("```");
    let rows = (1..)
        .zip(text.lines())
        .map(|(place, text)| Row { place, text });
    rows.filter(|row| !is_fence(row.text)).collect()
}

fn is_blank_or_comment(text: &str) -> bool {
    matches!(text.trim_start().bytes().next(), None | Some(b'#'))
}

pub fn begins_statement(text: &str) -> bool {
    keywords::word_at_start_of(text.trim_start(), keywords::is_command).is_some()
}

/// The word and the argument of `#!word argument`.
pub fn directive(text: &str) -> Option<(String, &str)> {
    let rest = text.trim().strip_prefix("#!")?;
    let (word, argument) = rest.split_once([' ', '\t']).unwrap_or((rest, ""));
    // "#!/usr/bin/env" and the like are comments.
    let is_word = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphabetic());
    is_word.then(|| (word.to_ascii_lowercase(), argument.trim_start()))
}

/// The name in `@name:`, and what follows.
fn label(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.trim_start().strip_prefix('@')?.split_once(':')?;
    (!name.is_empty() && !name.contains([' ', '\t', '"'])).then_some((name, rest))
}

fn program(rows: &[Row]) -> Result<Source, Fault> {
    let has_labels = rows.iter().any(|row| label(row.text).is_some());
    let has_numbers = rows
        .iter()
        .any(|row| wrap::numbered_statement(row.text).is_some());
    let (lines, labels) = if has_numbers && !has_labels {
        (wrap::lines(rows)?, Labels::new())
    } else {
        labelled_lines(rows)?
    };
    let lines = in_order(lines)?;
    let start = lines.first().map(|line| line.number);
    let mut source = Source {
        name: None,
        start,
        lines,
        labels,
    };
    for row in rows {
        if let Some((word, argument)) = directive(row.text) {
            source
                .obey(&word, argument)
                .map_err(|cause| cause.on_row(row.place))?;
        }
    }
    Ok(source)
}

impl Source {
    fn obey(&mut self, directive: &str, argument: &str) -> Result<(), Cause> {
        match (directive, argument.strip_prefix('@')) {
            ("program", _) => self.name = Some(name_on_tape(argument)?),
            ("start", Some(label)) => {
                let number = self.labels.get(label).copied();
                self.start = Some(number.ok_or_else(|| Cause::UnknownLabel(excerpt(label)))?);
            }
            ("start", None) if argument.eq_ignore_ascii_case("none") => self.start = None,
            ("start", None) => self.start = Some(line_number(argument).or(Err(Cause::BadStart))?),
            _ => return Err(Cause::UnknownDirective(excerpt(directive))),
        }
        Ok(())
    }
}

fn name_on_tape(mut text: &str) -> Result<tap::Name, Cause> {
    let mut name = tap::Name::default().map(|_| b' ');
    for code in &mut name {
        if !text.is_empty() {
            let length;
            (*code, length) = characters::read(text)?;
            text = &text[length..];
        }
    }
    if text.is_empty() {
        Ok(name)
    } else {
        Err(Cause::NameTooLong)
    }
}

pub fn line_number(digits: &str) -> Result<u16, Cause> {
    let number = digits
        .parse()
        .ok()
        .filter(|&number| number <= LAST_LINE_NUMBER);
    number.ok_or(Cause::LineNumberTooBig)
}

/// The digits that a row begins with, and what follows.
pub fn split_number(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// Reads a listing in which each row is a line, and numbers are optional.
fn labelled_lines(rows: &[Row]) -> Result<(Vec<Line>, Labels), Fault> {
    let (mut lines, mut labels) = (Vec::<Line>::new(), Labels::new());
    let mut waiting = Vec::new();
    let mut next_number = FIRST_AUTOMATIC_NUMBER;
    let mut define = |waiting: &mut Vec<(&str, usize)>, number| {
        waiting.drain(..).try_for_each(|(name, place)| {
            match labels.insert(name.to_owned(), number) {
                Some(_) => Err(Cause::RepeatedLabel(excerpt(name)).on_row(place)),
                None => Ok(()),
            }
        })
    };
    let is_code = |text| {
        begins_statement(text) || label(text).is_some() || wrap::numbered_statement(text).is_some()
    };
    let mut rows = rows
        .iter()
        .filter(|row| !row.text.trim().is_empty())
        .skip_while(|row| !is_code(row.text));
    while let Some(&Row { place, mut text }) = rows.next() {
        while let Some((name, rest)) = label(text) {
            waiting.push((name, place));
            text = rest;
        }
        if is_blank_or_comment(text) {
            continue;
        }
        let (digits, text) = split_number(text);
        let number = match digits {
            "" if next_number <= LAST_LINE_NUMBER => next_number,
            _ => line_number(digits).map_err(|cause| cause.on_row(place))?,
        };
        define(&mut waiting, number)?;
        let mut line = Line::new(number, Row { place, text });
        while line.take_continuation()
            && let Some(&row) = rows.next()
        {
            line.append(row);
        }
        lines.push(line);
        next_number = number + AUTOMATIC_STEP;
    }
    define(&mut waiting, next_number)?;
    Ok((lines, labels))
}

/// Sorts the lines. One that is there twice, as where two pages overlap, counts once.
fn in_order(mut lines: Vec<Line>) -> Result<Vec<Line>, Fault> {
    lines.sort_by_key(|line| line.number);
    lines.dedup_by(|a, b| a.number == b.number && a.text.trim() == b.text.trim());
    match lines
        .windows(2)
        .find(|pair| pair[0].number == pair[1].number)
    {
        Some([first, second]) => Err(second.fault(0, Cause::RepeatedLine(first.rows[0].1))),
        _ => Ok(lines),
    }
}
