//! Numbers, lists and paragraphs as English.

use crate::stack::Cell;

/// `65,536`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `1, 3 and 6`, where `last` is `and`.
pub fn list(items: impl IntoIterator<Item = String>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().collect();
    match &items[..] {
        [rest @ .., item] if !rest.is_empty() => format!("{} {last} {item}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The first `most` items with `gap` between them. `last_gap` leads to the number of the rest: `1, 2, and 40 more`.
pub fn cut_short(
    items: impl ExactSizeIterator<Item = String>,
    most: usize,
    gap: &str,
    last_gap: &str,
) -> String {
    let more = items.len().saturating_sub(most);
    let first = Vec::from_iter(items.take(most)).join(gap);
    if more == 0 { first } else { format!("{first}{last_gap}{more} more") }
}

/// Ascending people, counted from 1, with long runs as ranges: `1, 3 and 6–20`.
pub fn people(people: &[usize], last: &str) -> String {
    let runs = people.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, _, _, .., last] => vec![format!("{}–{}", first + 1, last + 1)],
        _ => run.iter().map(|person| (person + 1).to_string()).collect(),
    });
    list(runs, last)
}

/// `row 2, column 1`, counted from 1.
pub fn place(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.column + 1)
}

/// Breaks a paragraph into lines of about 100 columns.
pub fn wrap(text: &str, indent: &str) -> String {
    wrap_at(text, indent, 100)
}

pub fn wrap_at(text: &str, indent: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation))
}

/// A program's text, cut short, and with all spelled out that a terminal would obey or not show.
pub fn printable(text: &str, most: usize) -> String {
    // Only after a letter does the standard library leave an accent alone. It escapes quotes too.
    let is_visible = |c: char| c.is_ascii_graphic() || format!("a{c}").escape_debug().count() == 2;
    let shown = |c: char| if is_visible(c) { c.into() } else { c.escape_debug().to_string() };
    text.chars().take(most).map(shown).collect::<String>()
        + if text.chars().nth(most).is_some() { "..." } else { "" }
}

/// Without the spaces at their ends, and the empty ones at the end of the text.
pub fn lines(text: &str) -> Vec<&str> {
    text.trim_ascii_end().lines().map(str::trim_ascii_end).collect()
}

/// A chance to six significant digits.
pub fn chance(chance: f64) -> String {
    match chance {
        0.0 => "0".into(),
        ..=1e-300 => "<1e-300".into(),
        ..1e-3 => format!("{chance:.5e}"),
        _ => format!("{chance:.*}", (5.0 - chance.log10().floor()).max(6.0) as usize),
    }
}

/// A chance in one notation, however small it is. Only what is certain is 0% or 100%.
pub fn percent(chance: f64, can_win: bool, can_lose: bool) -> String {
    match (can_win, can_lose, 100.0 * chance) {
        (false, ..) => "0%".into(),
        (_, false, _) => "100%".into(),
        (.., ..0.01) => "<0.01%".into(),
        (.., 99.99..) => ">99.99%".into(),
        (.., percent) => format!("{percent:.2}%"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_codes_take_no_columns() {
        assert_eq!(wrap_at("\x1b[1mone\x1b[0m two three-four", "", 7), "\x1b[1mone\x1b[0m two\nthree-four");
    }

    #[test]
    fn a_chance_is_never_rounded_to_certainty() {
        let possible = [0.0, 1e-40, 0.125, 1.0].map(|chance| percent(chance, true, true));
        assert_eq!(possible, ["<0.01%", "<0.01%", "12.50%", ">99.99%"]);
        assert_eq!([percent(0.0, false, true), percent(1.0, true, false)], ["0%", "100%"]);
    }
}
