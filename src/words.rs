//! Numbers, lists and duel proofs as English.

use crate::duel::{Duel, Side};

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

/// Ascending people, counted from 1, with long runs as ranges: `1, 3 and 6–20`.
pub fn people(people: &[usize], last: &str) -> String {
    let runs = people.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, _, _, .., last] => vec![format!("{}–{}", first + 1, last + 1)],
        _ => run.iter().map(|person| (person + 1).to_string()).collect(),
    });
    list(runs, last)
}

pub fn duel(duel: &Duel) -> String {
    format!("{} beats {}", duel.winner + 1, duel.loser + 1)
}

/// A schedule on one line, cut short if it is long.
pub fn duels(duels: &[Duel]) -> String {
    const MOST: usize = 20;
    let more = (duels.len() > MOST).then(|| format!("and {} more", duels.len() - MOST));
    match duels {
        [] => "there is nobody to duel".into(),
        _ => duels.iter().take(MOST).map(duel).chain(more).collect::<Vec<_>>().join(", "),
    }
}

/// `only 1 or 3 can win among the others, and both beat 2`.
pub fn rivals(who: usize, side: Option<Side>, rivals: &[usize]) -> String {
    let among = match side {
        None => "among the others",
        Some(Side::Left) => "among those to the left",
        Some(Side::Right) => "among those to the right",
    };
    let all = match rivals {
        [rival] => format!("{} beats", rival + 1),
        [_, _] => "both beat".into(),
        _ => "all of them beat".into(),
    };
    format!("only {} can win {among}, and {all} {}", people(rivals, "or"), who + 1)
}

/// Why naming the rivals is a proof.
pub const WHY_RIVALS: &str = "That settles it, because whoever can clear a row of people can do so with a single duel, \
                              against someone who has won that row.";

/// Breaks a paragraph into lines of about 100 columns.
pub fn wrap(text: &str, indent: &str) -> String {
    wrap_at(text, indent, 100)
}

pub fn wrap_at(text: &str, indent: &str, columns: usize) -> String {
    let options = textwrap::Options::new(columns).initial_indent(indent).subsequent_indent(indent);
    textwrap::fill(text, options.break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_codes_take_no_columns() {
        assert_eq!(wrap_at("\x1b[1mone\x1b[0m two three-four", "", 7), "\x1b[1mone\x1b[0m two\nthree-four");
    }
}
