//! A line of the right output that the program does not print.

use super::output::is_prompt;
use crate::repair::candidate::{Candidates, SURE};
use crate::repair::context::Context;
use crate::repair::print::Print;
use crate::repair::purpose;
use crate::source::{Edit, Node, Role};

/// The most statements of `main`, at each end, that a missing line is put beside.
const MAX_PLACES: usize = 6;

/// A print with as many values takes the line's text, however unlike its own that is.
pub fn print_retemplated<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node).filter(|_| !context.missing.is_empty()) else { return };
    let (texts, is_guarded) =
        (print.texts(), node.ancestors().any(|it| it.is(Role::If) || it.kind() == "case_statement"));
    let fitting = context.missing.iter().filter(|it| it.runs.len() == texts.len());
    // A label that only some outputs have is an answer, which a condition must choose.
    for line in fitting.filter(|it| it.runs.len() > 1 || it.is_always || is_guarded && !is_prompt(&print)) {
        let changed = line.runs.iter().enumerate().filter(|&(run, new)| *new != texts[run]);
        if let Some(edits) = changed.map(|(run, new)| print.rewritten(run, new)).collect::<Option<Vec<_>>>() {
            let mut edits = edits.concat();
            // Each separator of Python's `print` asks for the same `sep`.
            edits.dedup();
            match line.is_own {
                false => out.output(edits, 2, purpose::WORDING),
                true => _ = (texts.len() == 1 && !line.is_always).then(|| out.add(edits, 28)),
            }
        }
    }
}

/// A line that all outputs have is printed by `main`, and one that only some have by a new `else`.
pub fn print_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let labels = || context.missing.iter().filter(|it| it.runs.len() == 1);
    let is_main = node.is(Role::Function) && node.name() == "main" || node.index == 0 && node.is_python();
    if labels().next().is_none() || !is_main && !node.lacks_else() {
        return;
    }
    let Some(print) = node.descendants().filter_map(Print::of).find(|it| it.node.callee() != "input") else {
        return;
    };
    for label in labels().filter(|it| it.is_always == is_main && !(is_main && it.is_own)) {
        let statement = print.statement(&label.runs[0]);
        if is_main {
            let all = Vec::from_iter(
                node.body()
                    .unwrap_or(node)
                    .parts()
                    .into_iter()
                    .filter(|it| it.is_statement() || it.is(Role::Declaration)),
            );
            let places = all.iter().enumerate().filter(|&(at, _)| at.min(all.len() - 1 - at) < MAX_PLACES);
            let before = places.map(|(_, it)| it.put_before(&statement));
            for edit in all
                .last()
                .filter(|it| !it.is(Role::Return))
                .map(|it| it.put_after(&statement))
                .into_iter()
                .chain(before)
            {
                out.insert_statement(edit, SURE + 12).is_for_output(purpose::MISSING_OUTPUT);
            }
        } else {
            let colon = if node.is_python() { ":" } else { "" };
            // The edit reaches back to the `if`, since the switch must hold that too.
            let edits = [Edit::insert(node.start(), ""), node.put_after(&format!("else{colon} {statement}"))];
            out.add(edits, 6).purpose = Some(purpose::MISSING_OUTPUT);
        }
    }
}
