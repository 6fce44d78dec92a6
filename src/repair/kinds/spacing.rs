//! The spaces and line breaks between what is printed.

use super::output::{is_prompt, without_spaces};
use crate::repair::alignment::Alignment;
use crate::repair::candidate::{Candidates, SURE};
use crate::repair::context::Context;
use crate::repair::expression::ORDERINGS;
use crate::repair::print::Print;
use crate::repair::purpose;
use crate::source::{Edit, Node, Role};

/// The most loops and `if`s around a print that a line may end after.
const MAX_NESTING: usize = 3;

/// The cost of printing `new` for `old`, if that brings the count of lines or words nearer to the right one.
/// Values that run together cannot be aligned, so this only counts.
fn cost_of_spacing(old: &str, new: &str, context: &Context) -> Option<i32> {
    let lines = new.matches('\n').count().cmp(&old.matches('\n').count());
    let change = lines.then(new.len().cmp(&old.len()));
    let count = |text: &str| match lines.is_ne() {
        true if context.hints.is_exact => text.matches('\n').count(),
        true => text.trim_end().lines().count(),
        false => text.split_whitespace().count(),
    };
    let cost = |it: &Alignment| match without_spaces(it.printed).eq(without_spaces(it.right)) {
        _ if change.is_eq() || count(it.right).cmp(&count(it.printed)) != change => None,
        true => Some(SURE + 4),
        false => (change.is_gt() && !it.printed.is_empty()).then_some(12),
    };
    context.outputs.iter().filter_map(cost).min()
}

/// A line break, a space or neither at the end of a print, or a space between two of its values.
pub fn another_ending<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(print) = Print::of(node).filter(|it| !is_prompt(it)) else { return };
    let (texts, last) = (print.texts(), print.holes.len());
    let endings = ["\n", " ", ""].map(|ending| (last, texts[last].trim_end().to_owned() + ending));
    let between = (1..last)
        .filter(|&run| texts[run].trim().is_empty())
        .flat_map(|run| [" ", "\n"].map(|it| (run, it.into())));
    for (run, new) in endings.into_iter().chain(between).filter(|(_, new)| last > 0 || !new.is_empty()) {
        if let Some((cost, edits)) =
            cost_of_spacing(&texts[run], &new, context).zip(print.rewritten(run, &new))
        {
            out.output(edits, cost, purpose::SPACING);
        }
    }
}

/// After a loop that prints the items of one line, or after the `if` that chooses what to print.
pub fn line_ended<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_open = |it: &Print| !is_prompt(it) && !it.texts()[it.holes.len()].ends_with('\n');
    if let Some(print) = Print::of(node).filter(is_open)
        && let Some(cost) = cost_of_spacing("", "\n", context)
    {
        let around =
            node.ancestors().filter(|it| it.is_loop() || it.is(Role::If) && it.parent().is(Role::Block));
        for (statement, cost) in around.zip(cost + 2..).take(MAX_NESTING) {
            out.append_statement(statement, &print.statement("\n"), cost).is_for_output(purpose::SPACING);
        }
    }
}

/// A space after each item but the last, or else before each.
pub fn last_separator<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let count = |text: &str| text.lines().filter(|line| line.ends_with([' ', '\t'])).count();
    let is_needed =
        context.hints.is_exact && context.outputs.iter().any(|it| count(it.printed) > count(it.right));
    let Some(print) = Print::of(node).filter(|it| is_needed && !is_prompt(it)) else { return };
    let (texts, last, statement) = (print.texts(), print.holes.len(), node.parent());
    let Some(item) = texts[last].strip_suffix([' ', '\t']) else { return };
    let separator = &texts[last][item.len()..];
    let condition =
        node.ancestors().find(|it| it.is_loop()).and_then(|it| Some(it.child("condition")?.inner()));
    let counter = condition
        .filter(|it| it.has_operator(ORDERINGS) && !it.is_python())
        .and_then(Node::binary)
        .map(|[name, sign, bound]| {
            let last = match sign.text() {
                "<" => bound.shifted(-1).text,
                ">" => bound.shifted(1).text,
                _ => bound.text().into(),
            };
            format!("if ({}{}{last}) ", name.text(), node.spaced(&sign.text()[..1]))
        });
    let shortened = print.rewritten(last, item);
    match (counter, &shortened) {
        (Some(guard), _) if last == 0 && item.is_empty() => {
            out.output([Edit::insert(node.start(), guard)], SURE, purpose::LAST_SEPARATOR)
        }
        (Some(guard), Some(edits)) => {
            let candidate = out.append_statement(statement, &(guard + &print.statement(separator)), SURE);
            candidate.edits.extend(edits.iter().cloned());
            candidate.site = None;
            candidate.is_for_output(purpose::LAST_SEPARATOR);
        }
        _ => {}
    }
    let moved = match last {
        0 => print.rewritten(0, &format!("{separator}{item}")),
        _ => print
            .rewritten(0, &format!("{separator}{}", texts[0]))
            .zip(shortened)
            .map(|(first, last)| [first, last].concat()),
    };
    moved.into_iter().for_each(|edits| out.output(edits, 4, purpose::LAST_SEPARATOR));
}
