//! `pecking problems`.

use std::io::Write;

use anyhow::Result;

use crate::cli::console::Output;
use crate::mistakes::{KnownMistakes, Mistake, known};
use crate::problems::{ALL, Problem};
use crate::words::wrap;

pub fn list(out: &mut Output) -> Result<()> {
    for about in ALL.iter().map(|problem| problem.about()) {
        writeln!(out, "{} {:19} {}", out.style.bold(format!("{:18}", about.name)), about.title, about.judge)?;
    }
    Ok(())
}

pub fn show<F: KnownMistakes>(problem: &Problem<F>, out: &mut Output) -> Result<()> {
    let (about, style) = (&problem.about, out.style);
    let answer = String::from_utf8(problem.answers(&problem.sample()?)?)?;
    let patterns = problem.generator.patterns();
    let patterns: Vec<_> =
        patterns.iter().map(|pattern| format!("{:12} {}", pattern.name, pattern.about)).collect();

    writeln!(out, "{} ({})\n\n{}", style.bold(about.title), about.judge, wrap(about.rules, ""))?;
    if !about.aliases.is_empty() {
        writeln!(out, "\nOther names that pecking accepts: {}.", about.aliases.join(", "))?;
    }
    for (heading, text) in [
        ("Input", about.input),
        ("Output", about.output),
        ("Limits", about.limits),
        ("At the judge", &about.terms.describe()),
    ] {
        writeln!(out, "\n{}\n{}", style.bold(heading), wrap(text, "  "))?;
    }
    for (heading, lines) in [
        ("Sample input", about.sample),
        ("Sample output", &answer),
        ("Kinds of input, for --shape", &patterns.join("\n")),
    ] {
        writeln!(out, "\n{}", style.bold(heading))?;
        lines.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    writeln!(out, "\n{}", style.bold("Common mistakes that `pecking stress` can name"))?;
    for Mistake { id, does, .. } in known(problem) {
        writeln!(out, "  {id:20} {does}")?;
    }
    Ok(())
}
