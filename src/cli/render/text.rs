//! Proofs and odds for people to read.

use std::io::Write;

use anyhow::Result;

use super::{Style, words, wrap};
use crate::cli::problems::{Duels, Family, StackQuestion, Stacks};
use crate::duel::{self, Prover, Seating, Tournament};
use crate::stack::{self, Cell, Scene};

/// Up to so many people, everyone's proof is shown unasked.
const FEW_PEOPLE: usize = 12;
/// Up to so many shapes, the orders are counted. The count then fits a JavaScript number.
pub(super) const FEW_SHAPES: usize = 18;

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
        let seating = if self.seating == Seating::Circle { "circle" } else { "row" };
        let verdict = format!("{} of {} in the {seating} can win", winners.len(), people);
        let names = if winners.len() <= 100 {
            format!(": {}", words::people(&winners, "and"))
        } else {
            String::new()
        };
        writeln!(
            out,
            "{}\n",
            wrap(&format!("{} {verdict}{names}.", style.bold(format!("Case {number}:"))), "")
        )?;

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
        let verdict = match (&proof, self.question) {
            (stack::Proof::Order(_), StackQuestion::Possible { yes, .. }) => style.good(yes),
            (_, StackQuestion::Possible { no, .. }) => style.bad(no),
            (stack::Proof::Order(_), _) => style.good("possible"),
            _ => style.bad("impossible"),
        };
        writeln!(out, "{} {verdict}\n", style.bold(format!("Case {number}:")))?;
        self.picture(scene, &marked_cells(&proof), style, out)?;

        let labels = |shapes: &[u32]| shapes.iter().map(|&shape| self.label(shape)).collect::<Vec<_>>();
        match &proof {
            stack::Proof::Order(order) => {
                writeln!(out, "{}", wrap(&format!("Bottom to top: {}", labels(order).join(" ")), ""))?;
                match (order.len() <= FEW_SHAPES).then(|| scene.count_orders()).transpose()? {
                    Some(1) => writeln!(out, "No other order gives this picture.")?,
                    Some(orders) => {
                        writeln!(out, "In all, {} orders give this picture.", words::grouped(orders))?
                    }
                    None => {}
                }
                if let StackQuestion::First { .. } = self.question {
                    writeln!(out, "{}", wrap(&self.who_is_first(scene)?, ""))?;
                }
            }
            stack::Proof::Cycle(steps) => {
                writeln!(
                    out,
                    "Each of these {}s must be above the next, and the last above the first:",
                    self.noun()
                )?;
                steps.iter().try_for_each(|&step| writeln!(out, "  {}", self.step(step)))?;
            }
            &stack::Proof::Stray(cell) => {
                writeln!(out, "No order explains this: {}.", self.stray(scene, cell))?
            }
        }
        Ok(writeln!(out)?)
    }
}

/// The cells that a proof rests on.
pub(super) fn marked_cells(proof: &stack::Proof) -> Vec<Cell> {
    match proof {
        stack::Proof::Order(_) => Vec::new(),
        stack::Proof::Cycle(steps) => steps.iter().map(|step| step.cell).collect(),
        stack::Proof::Stray(cell) => vec![*cell],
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

    /// The answer to "how many can have been first?", with who they are.
    pub(super) fn who_is_first(&self, scene: &Scene) -> Result<String> {
        let (first, hidden) = (self.first(scene)?, self.hidden(scene) as u64);
        let visible = match first.len() {
            0 => None,
            1..=40 => Some(format!(
                "the visible {}",
                words::list(first.iter().map(|&shape| self.label(shape)), "and")
            )),
            many => Some(format!("{} visible ones", words::grouped(many as u64))),
        };
        let parts = visible.into_iter().chain((hidden > 0).then(|| words::count(hidden, "hidden one")));
        let lone = if first.is_empty() {
            " The one visible colour cannot, since the others lie under it."
        } else {
            ""
        };
        let total = words::count(first.len() as u64 + hidden, "colour");
        Ok(format!("{total} can have been first: {}.{lone}", parts.collect::<Vec<_>>().join(", and ")))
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
