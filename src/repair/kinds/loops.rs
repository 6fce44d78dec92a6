//! A loop that runs the wrong way, in the wrong place or over the wrong numbers.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::source::{Edit, Node, Role};

/// The parts of `for (i = start; i < bound; i++)`.
struct Counting<'a> {
    start: Node<'a>,
    comparison: Node<'a>,
    bound: Node<'a>,
    step: Node<'a>,
}

fn counting(node: Node) -> Option<Counting> {
    let first = node.child("initializer").or(node.child("init")).filter(|_| node.is(Role::For))?;
    let start = first.descendants().find(|it| it.has_field("value right"))?;
    let [_, comparison, bound] = node.child("condition")?.binary()?;
    let step =
        node.child("update").filter(|it| it.is(Role::Increment))?.children().find(|it| it.is(Role::Token))?;
    Some(Counting { start, comparison, bound, step })
}

/// The call of `range` that a loop or a comprehension runs over.
fn range(node: Node) -> Option<Node> {
    node.child("right")
        .filter(|it| it.callee() == "range" || it.callee() == "xrange")
        .filter(|_| node.kind().starts_with("for"))
}

/// Its text, with a number added.
fn plus(node: Node, by: i64) -> String {
    if by == 0 { node.text().into() } else { node.shifted(by).text }
}

pub fn loop_reversed<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some(Counting { start, comparison, bound, step }) = counting(node) {
        let (last, new_comparison, new_step) = match comparison.text() {
            "<" => (plus(bound, -1), ">=", "--"),
            "<=" => (plus(bound, 0), ">=", "--"),
            ">" => (plus(bound, 1), "<=", "++"),
            ">=" => (plus(bound, 0), "<=", "++"),
            _ => return,
        };
        let edits = [(start, &*last), (comparison, new_comparison), (bound, start.text()), (step, new_step)];
        out.add(edits.map(|(old, new)| Edit::new(old.span(), new)), 14);
    } else if let Some(call) = range(node) {
        let arguments = match call.arguments()[..] {
            [end] => format!("{}, -1, -1", plus(end, -1)),
            [start, end] => format!("{}, {}, -1", plus(end, -1), plus(start, -1)),
            [start, end, step] if step.integer() == Some(-1) => {
                format!("{}, {}", plus(end, 1), plus(start, 1))
            }
            _ => return,
        };
        out.replace(call, [format!("{}({})", call.callee(), arguments.trim_start_matches("0, "))], 12);
    }
}

/// The heads of a loop and of one that is all its body, or all the body of that.
pub fn loops_swapped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let inner = |outer: &Node<'a>| match outer.body()?.statements()[..] {
        [only] if only.is_loop() => Some(only),
        _ => None,
    };
    let head = |it: Node<'a>| {
        let text = it.tree.text[it.start()..it.body()?.start()].trim_end();
        Some((it.start()..it.start() + text.len(), text))
    };
    if !node.is_loop() {
        return;
    }
    let loops: Vec<_> = std::iter::successors(Some(node), inner).take(3).collect();
    let nest: Vec<_> = loops.iter().copied().filter_map(head).collect();
    // A head cannot go above the one that declares a variable in it.
    let needs = |inner: usize, outer: usize| {
        let mut declared = context.variables.declared_in(loops[outer], loops[inner]).iter();
        declared
            .any(|it| context.variables.uses(it, loops[inner]).any(|it| nest[inner].0.contains(&it.start())))
    };
    let is_possible = |order: &[usize]| {
        (0..order.len())
            .all(|at| order[at..].iter().all(|&later| later >= order[at] || !needs(order[at], later)))
    };
    let orders: &[&[usize]] = &[&[1, 0], &[2, 0, 1], &[2, 1, 0], &[1, 2, 0]];
    for order in orders.iter().filter(|order| order.len() <= nest.len() && is_possible(order)) {
        let edits = order.iter().zip(&nest).map(|(&from, (span, _))| Edit::new(span.clone(), nest[from].1));
        out.add(Vec::from_iter(edits), 10 + 2 * order.len() as i32);
    }
}

/// From 1 to n for from 0 to n - 1, and the other way round. In Python, also a start that was left out.
pub fn range_shifted<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some(Counting { start, comparison, .. }) = counting(node) {
        let (by, new) = match comparison.text() {
            "<" => (1, "<="),
            "<=" => (-1, "<"),
            _ => return,
        };
        out.add([start.shifted(by), Edit::new(comparison.span(), new)], 20);
    } else if let Some(call) = range(node) {
        match call.arguments()[..] {
            [end] => {
                out.replace(end, [format!("1, {}", end.text())], 14);
                out.replace(end, [format!("1, {}", plus(end, 1))], 16);
            }
            [start, end] => {
                [-1, 1].into_iter().for_each(|by| _ = out.add([start.shifted(by), end.shifted(by)], 22))
            }
            _ => {}
        }
    }
}
