//! From the text of one line to its bytes.
//!
//! On the machine a keyword is a key of its own, so a variable may be called `ink` or `free`. In
//! text the two are told apart by where the word stands, and by what the program assigns to.

use std::collections::BTreeSet;

use super::error::{Cause, excerpt};
use super::keywords::{self, *};
use super::program::NUMBER_MARK;
use super::source::Labels;
use super::syntax::{self, Kind, Lexeme};
use super::{characters, number};

/// The most words in a name such as `time to go`, and the most characters in a label.
const LONGEST_NAME: usize = 4;
const LONGEST_LABEL: usize = 64;

/// The labels and variables of a whole program.
pub struct Names<'a> {
    labels: &'a Labels,
    /// In lower case, without spaces.
    variables: BTreeSet<String>,
}

impl<'a> Names<'a> {
    pub fn of<'t>(lines: impl Iterator<Item = &'t str>, labels: &'a Labels) -> Self {
        let nothing_known = Self {
            labels,
            variables: BTreeSet::new(),
        };
        let mut variables = BTreeSet::new();
        for text in lines {
            let mut lexer = Lexer::new(text, &nothing_known);
            // A fault is met again, and reported, when the line is built.
            let _ = lexer.run();
            variables.extend(lexer.assigned);
        }
        Self { labels, variables }
    }

    fn is_variable(&self, name: &str) -> bool {
        name.len() == 1 || self.variables.contains(&plain_name(name))
    }

    /// The line number and the length of the `@label` that `text` begins with.
    fn label(&self, text: &str) -> Option<(u16, usize)> {
        let in_word = |character: char| character.is_alphanumeric() || character == '_';
        (2..=text.len().min(LONGEST_LABEL + 1))
            .rev()
            .find_map(|end| {
                let number = self.labels.get(text.strip_prefix('@')?.get(..end - 1)?)?;
                (!text[end..].starts_with(in_word)).then_some((*number, end))
            })
    }
}

fn plain_name(name: &str) -> String {
    name.split_whitespace()
        .collect::<String>()
        .to_ascii_lowercase()
}

/// The length of the letter, and the letters and digits after it, that `text` begins with.
fn word_length(text: &str) -> usize {
    match text.as_bytes() {
        [first, ..] if first.is_ascii_alphabetic() => {
            text.bytes().take_while(u8::is_ascii_alphanumeric).count()
        }
        _ => 0,
    }
}

/// A line's body, or the offset in `text` and the cause of its first fault.
pub fn line(text: &str, names: &Names) -> Result<Vec<u8>, (usize, Cause)> {
    let mut lexer = Lexer::new(text, names);
    lexer.run().map_err(|cause| (lexer.start, cause))?;
    // Bytes written as escapes among the code are the author's own affair.
    if !lexer.has_raw_bytes {
        syntax::check(&lexer.lexemes, text)?;
    }
    Ok(lexer.bytes)
}

struct Lexer<'a> {
    names: &'a Names<'a>,
    text: &'a str,
    rest: &'a str,
    /// Where in `text` the present lexeme begins.
    start: usize,
    bytes: Vec<u8>,
    lexemes: Vec<Lexeme>,
    /// The present statement's command, and how many brackets are open in it.
    command: Option<u8>,
    depth: usize,
    assigned: Vec<String>,
    has_raw_bytes: bool,
}

impl<'a> Lexer<'a> {
    fn new(text: &'a str, names: &'a Names) -> Self {
        let text = text.trim_end();
        Self {
            names,
            text,
            rest: text,
            start: 0,
            bytes: Vec::new(),
            lexemes: Vec::new(),
            command: None,
            depth: 0,
            assigned: Vec::new(),
            has_raw_bytes: false,
        }
    }

    fn run(&mut self) -> Result<(), Cause> {
        loop {
            self.rest = self.rest.trim_start();
            self.start = self.text.len() - self.rest.len();
            let Some(first) = self.rest.chars().next() else {
                return Ok(());
            };
            match first {
                _ if characters::is_quote(first) => self.string(first)?,
                _ if number::decimal_length(self.rest) > 0 => self.decimal()?,
                'a'..='z' | 'A'..='Z' => self.word()?,
                '@' => self.label()?,
                _ => self.sign()?,
            }
        }
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length);
        taken
    }

    fn finish(&mut self, kind: Kind) {
        let span = self.start..self.text.len() - self.rest.len();
        self.lexemes.push(Lexeme { kind, span });
    }

    fn last(&self) -> Option<Kind> {
        self.lexemes.last().map(|lexeme| lexeme.kind)
    }

    fn at_command(&self) -> bool {
        matches!(
            self.last(),
            None | Some(Kind::Sign(b':') | Kind::Keyword(THEN | ON_ERR))
        )
    }

    fn after_value(&self) -> bool {
        use Kind::{Keyword, Name, Number, Sign, Text};
        matches!(
            self.last(),
            Some(Name | Number | Text | Sign(b')') | Keyword(RND | INKEY | PI | FREE))
        )
    }

    fn word(&mut self) -> Result<(), Cause> {
        let keyword = if self.at_command() {
            keywords::at_start_of(self.rest, keywords::is_command)
        } else if self.after_value() {
            keywords::at_start_of(self.rest, |token| matches!(token, OR..=STEP))
                .or_else(|| keywords::word_at_start_of(self.rest, |_| true))
        } else {
            self.keyword_for_value()
        };
        match keyword {
            Some((token, length)) => self.keyword(token, length),
            None => {
                self.name();
                Ok(())
            }
        }
    }

    /// Whether a name here is one that the statement assigns to.
    fn at_target(&self) -> bool {
        match self.command {
            Some(LET) => self.last() == Some(Kind::Keyword(LET)),
            Some(READ | INPUT) => {
                self.depth == 0
                    && matches!(
                        self.last(),
                        Some(Kind::Keyword(READ | INPUT) | Kind::Sign(b',' | b';' | b'\''))
                    )
            }
            _ => false,
        }
    }

    /// The keyword that stands where a value is due, unless the word there is a variable.
    fn keyword_for_value(&self) -> Option<(u8, usize)> {
        let (token, length) = keywords::at_start_of(self.rest, |_| true)?;
        let word = &self.rest[..word_length(self.rest)];
        if length > word.len() {
            return Some((token, length));
        }
        let after = self.rest[word.len()..].trim_start();
        let joins = keywords::word_at_start_of(after, |token| matches!(token, OR..=STEP)).is_some();
        let value_follows =
            !joins && after.starts_with(|c: char| c.is_ascii_alphanumeric() || "(\".@".contains(c));
        let is_keyword = if self.at_target() {
            self.command == Some(INPUT)
                && (length == word.len() && value_follows
                    || length < word.len()
                        && !self.names.is_variable(word)
                        && after.starts_with([',', ';'])
                        && matches!(token, AT | TAB | INK..=OVER)
                        && word[length..].starts_with(|c: char| c.is_ascii_digit()))
        } else if self.known_name_length().is_some_and(|known| known > length) {
            false
        } else if length == word.len() {
            let is_borrowed_command = token < RND && keywords::is_command(token);
            !is_borrowed_command && (value_follows || !self.names.is_variable(word))
        } else {
            // Run together, as in "TAB5" or "LENa$".
            let tail = &word[length..];
            matches!(token, FN..=BIN | TO | INK..=OVER)
                && (tail.starts_with(|c: char| c.is_ascii_digit()) || self.names.is_variable(tail))
        };
        is_keyword.then_some((token, length))
    }

    /// Where each of the next few words ends.
    fn word_ends(&self) -> impl Iterator<Item = usize> {
        let next_end = |&end: &usize| {
            let after = self.rest[end..].trim_start();
            let length = after.bytes().take_while(u8::is_ascii_alphanumeric).count();
            (length > 0).then(|| self.rest.len() - after.len() + length)
        };
        std::iter::successors(Some(word_length(self.rest)), next_end).take(LONGEST_NAME)
    }

    fn known_name_length(&self) -> Option<usize> {
        self.word_ends()
            .filter(|&end| self.names.is_variable(&self.rest[..end]))
            .last()
    }

    fn name(&mut self) {
        let word = word_length(self.rest);
        let length = if self.at_target() {
            let length = self.word_ends().last().unwrap_or(word);
            self.assigned.push(plain_name(&self.rest[..length]));
            length
        } else {
            // Run together, as in "aTHEN".
            let before_keyword = |&end: &usize| {
                keywords::at_start_of(&self.rest[end..], |token| matches!(token, OR..=STEP))
                    .is_some()
                    && self.names.is_variable(&self.rest[..end])
            };
            let run_together = || {
                (1..word.min(LONGEST_LABEL))
                    .find(before_keyword)
                    .filter(|_| !self.at_command())
            };
            self.known_name_length()
                .or_else(run_together)
                .unwrap_or(word)
        };
        let length = length + usize::from(self.rest[length..].starts_with('$'));
        let name = self.take(length);
        self.bytes
            .extend(name.bytes().filter(|byte| !byte.is_ascii_whitespace()));

        // The machine keeps a function's arguments in slots after the parameters' names.
        let is_parameter = self.command == Some(DEF_FN) && self.depth == 1;
        if is_parameter {
            self.hidden_form(number::whole(0));
        }
        self.finish(Kind::Name);
    }

    fn keyword(&mut self, token: u8, length: usize) -> Result<(), Cause> {
        let is_command = self.at_command();
        self.take(length);
        self.bytes.push(token);
        if token == BIN {
            return self.binary();
        }
        self.finish(Kind::Keyword(token));
        if is_command {
            (self.command, self.depth) = (Some(token), 0);
        }
        if token == REM { self.remark() } else { Ok(()) }
    }

    fn sign(&mut self) -> Result<(), Cause> {
        let comparisons = [("<=", "≤"), (">=", "≥"), ("<>", "≠")];
        for (token, (plain, typeset)) in (LESS_OR_EQUAL..).zip(comparisons) {
            let (first, second) = plain.split_at(1);
            let spaced = self
                .rest
                .strip_prefix(first)
                .and_then(|rest| rest.trim_start().strip_prefix(second));
            if let Some(after) = spaced.or(self.rest.strip_prefix(typeset)) {
                return self.keyword(token, self.rest.len() - after.len());
            }
        }
        let (code, length) = characters::read(self.rest)?;
        let is_raw = self.rest.starts_with("\\{");
        self.has_raw_bytes |= is_raw;
        match code {
            _ if is_raw => {}
            ON_ERR..=RESET => return self.keyword(code, length),
            b'(' => self.depth += 1,
            b')' => self.depth = self.depth.saturating_sub(1),
            b'=' if self.command == Some(DEF_FN) => self.command = None,
            _ => {}
        }
        self.take(length);
        self.bytes.push(code);
        if !is_raw {
            self.finish(Kind::Sign(code));
        }
        Ok(())
    }

    fn decimal(&mut self) -> Result<(), Cause> {
        let digits = self.take(number::decimal_length(self.rest));
        self.number(digits, number::decimal(digits))
    }

    fn binary(&mut self) -> Result<(), Cause> {
        self.rest = self.rest.trim_start();
        let (prefix, radix) = match self.rest.as_bytes() {
            [b'0', b'x' | b'X', ..] => (2, 16),
            _ => (0, 2),
        };
        let count = self.rest[prefix..]
            .chars()
            .take_while(|digit| digit.is_digit(radix))
            .count();
        let digits = self.take(prefix + count);
        self.number(digits, number::in_radix(&digits[prefix..], radix))
    }

    fn label(&mut self) -> Result<(), Cause> {
        let (line, length) = self.names.label(self.rest).ok_or_else(|| {
            let name = self.rest[1..]
                .split([' ', ':', ',', ')'])
                .next()
                .unwrap_or_default();
            Cause::UnknownLabel(excerpt(name))
        })?;
        self.take(length);
        self.number(&line.to_string(), Some(number::whole(line)))
    }

    fn number(&mut self, digits: &str, form: Option<number::Form>) -> Result<(), Cause> {
        self.bytes.extend(digits.bytes());
        self.hidden_form(form.ok_or_else(|| Cause::NumberTooBig(excerpt(digits)))?);
        self.finish(Kind::Number);
        Ok(())
    }

    /// Adds the five bytes that the machine reads, unless the listing gives its own.
    fn hidden_form(&mut self, form: number::Form) {
        if !matches!(characters::read(self.rest), Ok((NUMBER_MARK, _))) {
            self.bytes.push(NUMBER_MARK);
            self.bytes.extend(form);
        }
    }

    fn string(&mut self, opening: char) -> Result<(), Cause> {
        // Curly quotes within straight ones are part of the text.
        let closes =
            |character| character == '"' || opening != '"' && characters::is_quote(character);
        self.take(opening.len_utf8());
        self.bytes.push(b'"');
        loop {
            let next = self.rest.chars().next().ok_or(Cause::OpenString)?;
            self.literal_character()?;
            if closes(next) {
                match self.rest.chars().next() {
                    Some(doubled) if closes(doubled) => self.literal_character()?,
                    _ => break,
                }
            } else if characters::is_quote(next) {
                self.bytes.push(b'"');
            }
        }
        self.finish(Kind::Text);
        Ok(())
    }

    fn remark(&mut self) -> Result<(), Cause> {
        // The machine lists one space after the keyword by itself.
        self.rest = self.rest.strip_prefix([' ', '\t']).unwrap_or(self.rest);
        while !self.rest.is_empty() {
            match self.literal_character() {
                Err(Cause::UnknownCharacter(character)) => {
                    self.take(character.len_utf8());
                    self.bytes.push(b'?');
                }
                other => other?,
            }
        }
        Ok(())
    }

    fn literal_character(&mut self) -> Result<(), Cause> {
        if let Some((line, length)) = self
            .rest
            .starts_with('@')
            .then(|| self.names.label(self.rest))
            .flatten()
        {
            self.take(length);
            self.bytes.extend(line.to_string().bytes());
        } else if let Some(rest) = self.rest.strip_prefix('…') {
            self.rest = rest;
            self.bytes.extend(b"...");
        } else {
            let (code, length) = characters::read(self.rest)?;
            self.take(length);
            self.bytes.push(code);
        }
        Ok(())
    }
}
