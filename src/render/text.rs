//! Proofs and odds for people to read.

use std::io::Write;

use anyhow::Result;

use super::Style;
use crate::duel;
use crate::explain::{Explanation, LISTED_ORDERS, SolvedTournament, Stacking};
use crate::stack::{self, Cell};
use crate::words::{self, wrap};

/// The most people whose proofs are all shown without `--who`.
const FEW_PEOPLE: usize = 12;
/// The most colours that each get a line on whether they can have been first.
const FEW_COLOURS: usize = 12;
/// The number of an order's shapes that are broken into lines at a time.
const WRAPPED_AT_ONCE: usize = 1024;

pub fn explanation(number: u64, explanation: &Explanation, style: Style, out: &mut dyn Write) -> Result<()> {
    match explanation {
        Explanation::Tournament(model) => tournament(number, model, style, out),
        Explanation::Stacking(model) => stacking(number, model, style, out),
    }?;
    Ok(writeln!(out)?)
}

fn tournament(number: u64, solved: &SolvedTournament, style: Style, out: &mut dyn Write) -> Result<()> {
    let heading = format!("{} {}", style.bold(format!("Case {number}:")), solved.headline(100));
    writeln!(out, "{}\n", wrap(&heading, ""))?;
    if solved.asked().len() > FEW_PEOPLE {
        let example = format!("--case {number} --who {}", solved.featured() + 1);
        return Ok(writeln!(out, "For one person's proof, add for example `{example}`.")?);
    }
    let mut some_lose = false;
    for result in solved.asked().map(|who| solved.result(who)) {
        let claim = format!("{} {}", result.who + 1, style.verdict(result.wins(), result.claim()));
        match &result.proof {
            duel::Proof::Wins(duels) if solved.who.is_some() && !duels.is_empty() => {
                writeln!(out, "{claim} by these duels, in this order:")?;
                let width = duels.len().ilog10() as usize + 3;
                for (index, duel) in duels.iter().enumerate() {
                    writeln!(out, "{:width$}. {}", index + 1, SolvedTournament::duel(duel))?;
                }
            }
            duel::Proof::Wins(_) => writeln!(out, "{claim}: {}.", result.reason())?,
            duel::Proof::Loses { .. } => by_sentence(&format!("{claim}: {}.", result.reason()), "", out)?,
        }
        for other in solved.who.iter().flat_map(|_| solved.unexpected_losers(&result)) {
            by_sentence(&other.sentence(), "  ", out)?;
        }
        some_lose |= !result.wins();
    }
    if some_lose {
        writeln!(out, "\n{}", wrap(&SolvedTournament::why_rivals(solved.is_circle()), ""))?;
    }
    Ok(())
}

/// Starts each sentence on a line of its own, the later ones further in.
fn by_sentence(text: &str, indent: &str, out: &mut dyn Write) -> Result<()> {
    let indents = [indent.to_owned()].into_iter().chain(std::iter::repeat(format!("{indent}  ")));
    let mut sentences = text.split_inclusive(". ").zip(indents);
    Ok(sentences
        .try_for_each(|(sentence, indent)| writeln!(out, "{}", wrap(sentence.trim_end(), &indent)))?)
}

fn stacking(number: u64, stacking: &Stacking, style: Style, out: &mut dyn Write) -> Result<()> {
    let headline = style.verdict(stacking.is_possible(), stacking.headline());
    writeln!(out, "{} {headline}\n", style.bold(format!("Case {number}:")))?;
    picture(stacking, style, out)?;
    if let stack::Proof::Order(order) = &stacking.proof {
        // An order may have millions of shapes, so its lines go out as they fill.
        let mut last = "Bottom to top:".to_owned();
        for shapes in order.chunks(WRAPPED_AT_ONCE) {
            let text = wrap(
                &shapes.iter().fold(last, |text, &shape| text + " " + &stacking.family.label(shape)),
                "",
            );
            let (full, rest) = text.split_at(text.rfind('\n').map_or(0, |end| end + 1));
            write!(out, "{full}")?;
            last = rest.to_owned();
        }
        writeln!(out, "{last}")?;
    }
    writeln!(out, "{}", wrap(&stacking.note(), ""))?;
    stacking.conflict().try_for_each(|step| writeln!(out, "  {}", step.point))?;
    if stacking.scene.shapes().len() <= FEW_COLOURS {
        stacking
            .first_reasons()?
            .iter()
            .try_for_each(|reason| writeln!(out, "{}", wrap(&reason.text, "  ")))?;
    }
    stacking.hidden_colours().iter().try_for_each(|(_, text)| writeln!(out, "{}", wrap(text, "  ")))?;
    Ok(stacking.answer(LISTED_ORDERS)?.iter().try_for_each(|answer| writeln!(out, "{}", wrap(answer, "")))?)
}

/// Shows a picture that fits a terminal, with brackets around the marked cells.
fn picture(stacking: &Stacking, style: Style, out: &mut dyn Write) -> Result<()> {
    let (Stacking { family, scene, .. }, picture) = (stacking, stacking.scene.picture());
    let size = scene.shapes().last().map_or(1, |(shape, _)| family.label(shape).len());
    if picture.height() > 40 || picture.width() as usize * (size + 2) > 96 {
        return Ok(());
    }
    let marked: Vec<Cell> = stacking.conflict().map(|step| step.cell).collect();
    for row in 0..picture.height() {
        let cells = (0..picture.width()).map(|column| Cell { row, column }).map(|cell| {
            let label = picture.shows(cell).map_or(".".into(), |shape| family.label(shape));
            let text = if marked.contains(&cell) {
                format!("[{label:>size$}]")
            } else {
                format!(" {label:>size$} ")
            };
            picture.shows(cell).map_or(text.clone(), |shape| style.shape(shape, text))
        });
        writeln!(out, "  {}", cells.collect::<String>().trim_end())?;
    }
    Ok(writeln!(out)?)
}

pub fn odds(number: u64, odds: &[f64], style: Style, out: &mut dyn Write) -> Result<()> {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let (best, width) = (odds.iter().copied().fold(0.0, f64::max), odds.len().ilog10() as usize + 3);
    writeln!(out, "{} each person's chance to win", style.bold(format!("Case {number}:")))?;
    for (person, &chance) in odds.iter().enumerate() {
        let eighths = if style.terminal { (chance / best * 320.0).round() as usize } else { 0 };
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        writeln!(out, "{}", format!("{:width$}  {:12} {bar}", person + 1, words::chance(chance)).trim_end())?;
    }
    Ok(writeln!(out)?)
}
