//! Joins the rows of each line, whether they were wrapped between words or cut at a fixed width.

use super::error::Fault;
use super::layout::{Group, groups};
use super::source::{LAST_LINE_NUMBER, Line, Row, is_continued, line_number, split_number};

/// The widths of the machine's screen and printer, and of terminals.
const USUAL_WIDTHS: [usize; 5] = [32, 40, 64, 72, 80];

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

fn indent(text: &str) -> usize {
    text.bytes().take_while(|&byte| byte == b' ').count()
}

/// The column at which rows were cut, if they were cut there even within a word, as `LLIST` does.
fn fixed_width(groups: &[Group], margin: usize) -> Option<usize> {
    let length = |row: &Row| row.text[margin..].chars().count();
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
    let full = wrapped()
        .filter(|row| length(row) == width && !is_continued(row.text))
        .count();
    // The others end in a space. Wrapping between words fills far fewer rows.
    let mostly_full = full * 2 > wrapped().count();
    (mostly_full && (full > 2 || USUAL_WIDTHS.contains(&width))).then_some(width)
}

fn join(rows: &[Row], margin: usize, width: Option<usize>) -> Result<Line, Fault> {
    let Row { place, text } = rows[0];
    let (digits, text) = split_number(text);
    let number = line_number(digits, LAST_LINE_NUMBER).map_err(|cause| cause.on_row(place))?;
    let mut line = Line::new(number, Row { place, text });
    for pair in rows.windows(2) {
        let (above, Row { place, text }) = (&pair[0].text[margin..], pair[1]);
        let text = if let Some(width) = width {
            line.text += &" ".repeat(width - above.chars().count());
            &text[margin..]
        } else if line.take_continuation() {
            &text[margin..]
        } else {
            line.text.push(' ');
            text.trim_start()
        };
        line.append(Row { place, text });
    }
    Ok(line)
}
