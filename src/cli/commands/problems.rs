//! `pecking problems`.

use std::io::Write;

use anyhow::Result;

use crate::cli::console::Output;
use crate::generate::Generate;
use crate::problems::{ALL, Problem};
use crate::words::wrap;

pub fn list(out: &mut Output) -> Result<()> {
    for about in ALL.map(|problem| problem.about()) {
        writeln!(out, "{} {:19} {}", out.style.bold(format!("{:18}", about.name)), about.title, about.judge)?;
    }
    Ok(())
}

pub fn show<F: Generate>(problem: &Problem<F>, out: &mut Output) -> Result<()> {
    let (about, style) = (&problem.about, out.style);
    let answer = String::from_utf8(problem.answers(&problem.sample()?)?)?;
    let shapes = problem.family.shapes();
    let shapes: Vec<_> = shapes.iter().map(|shape| format!("{:12} {}", shape.name, shape.about)).collect();

    writeln!(out, "{} ({})\n\n{}", style.bold(about.title), about.judge, wrap(about.rules, ""))?;
    for (heading, text) in [("Input", about.input), ("Output", about.output), ("Limits", about.limits)] {
        writeln!(out, "\n{}\n{}", style.bold(heading), wrap(text, "  "))?;
    }
    for (heading, lines) in
        [("Sample input", about.sample), ("Sample output", &answer), ("Shapes", &shapes.join("\n"))]
    {
        writeln!(out, "\n{}", style.bold(heading))?;
        lines.lines().try_for_each(|line| writeln!(out, "  {line}"))?;
    }
    Ok(())
}
