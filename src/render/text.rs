//! Proofs and odds for people to read.

use std::io::Write;

use anyhow::Result;

use super::Style;
use crate::duel::{self, Prover, Tournament};
use crate::problems::{Duels, Family, Stacks};
use crate::stack::{self, Cell, Scene};
use crate::words::{self, wrap};

/// Up to so many people, everyone's proof is shown unasked.
const FEW_PEOPLE: usize = 12;

pub trait Text: Family {
    fn text(
        &self,
        number: u64,
        case: &Self::Case,
        who: Option<usize>,
        style: Style,
        out: &mut dyn Write,
    ) -> Result<()>;
}

impl Text for Duels {
    fn text(
        &self,
        number: u64,
        case: &Tournament,
        who: Option<usize>,
        style: Style,
        out: &mut dyn Write,
    ) -> Result<()> {
        let prover = Prover::new(case, self.seating)?;
        let (winners, people) = (prover.winners(), case.people());
        let heading =
            format!("{} {}", style.bold(format!("Case {number}:")), self.verdict(case, &winners, 100));
        writeln!(out, "{}\n", wrap(&heading, ""))?;

        let shown = match who {
            Some(who) => who..who + 1,
            None if people <= FEW_PEOPLE => 0..people,
            None => {
                let example = format!("--case {number} --who {}", winners[0] + 1);
                return Ok(writeln!(out, "For one person's proof, add for example `{example}`.\n")?);
            }
        };
        let mut some_lose = false;
        for person in shown {
            let (can, cannot) = (style.good("can win"), style.bad("cannot win"));
            match prover.proof(person) {
                duel::Proof::Wins(duels) if who.is_some() && !duels.is_empty() => {
                    writeln!(out, "{} {can} by these duels, in this order:", person + 1)?;
                    let width = duels.len().ilog10() as usize + 3;
                    for (index, duel) in duels.iter().enumerate() {
                        writeln!(out, "{:width$}. {}", index + 1, words::duel(duel))?;
                    }
                }
                duel::Proof::Wins(duels) => writeln!(out, "{} {can}: {}.", person + 1, words::duels(&duels))?,
                duel::Proof::Loses { side, rivals } => {
                    let reason = words::rivals(person, side, &rivals);
                    writeln!(out, "{}", wrap(&format!("{} {cannot}: {reason}.", person + 1), ""))?;
                    some_lose = true;
                }
            }
        }
        if some_lose {
            writeln!(out, "\n{}", wrap(words::WHY_RIVALS, ""))?;
        }
        Ok(writeln!(out)?)
    }
}

impl Text for Stacks {
    fn text(
        &self,
        number: u64,
        scene: &Scene,
        _: Option<usize>,
        style: Style,
        out: &mut dyn Write,
    ) -> Result<()> {
        let proof = scene.prove()?;
        let evidence = self.evidence(scene, &proof);
        let verdict = if evidence.is_empty() {
            style.good(self.verdict(&proof))
        } else {
            style.bad(self.verdict(&proof))
        };
        writeln!(out, "{} {verdict}\n", style.bold(format!("Case {number}:")))?;
        self.picture(scene, &evidence.iter().map(|&(cell, ..)| cell).collect::<Vec<_>>(), style, out)?;

        if let stack::Proof::Order(order) = &proof {
            let labels: Vec<String> = order.iter().map(|&shape| self.label(shape)).collect();
            writeln!(out, "{}", wrap(&format!("Bottom to top: {}", labels.join(" ")), ""))?;
        }
        self.notes(scene, &proof)?.iter().try_for_each(|note| writeln!(out, "{}", wrap(note, "")))?;
        evidence.iter().try_for_each(|(.., text)| writeln!(out, "  {text}"))?;
        Ok(writeln!(out)?)
    }
}

impl Stacks {
    /// Shows a picture that fits a terminal, with brackets around the marked cells.
    fn picture(&self, scene: &Scene, marked: &[Cell], style: Style, out: &mut dyn Write) -> Result<()> {
        let picture = scene.picture();
        let size = scene.shapes().last().map_or(1, |(shape, _)| self.label(shape).len());
        if picture.height() > 40 || picture.width() as usize * (size + 2) > 96 {
            return Ok(());
        }
        for row in 0..picture.height() {
            let cells = (0..picture.width()).map(|column| Cell { row, column }).map(|cell| {
                let label = picture.shows(cell).map_or(".".into(), |shape| self.label(shape));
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
