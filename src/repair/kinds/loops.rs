//! A loop that runs the wrong way, in the wrong place or over the wrong numbers.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::near;
use crate::source::{Edit, Node, Role, has_word};

/// The start, the comparison, the bound and the `++` of `for (i = start; i < bound; i++)`.
fn counting(node: Node) -> Option<[Node; 4]> {
    let first = node.child("initializer").or(node.child("init")).filter(|_| node.is(Role::For))?;
    let start = first.descendants().find(|it| it.has_field("value right"))?;
    let [_, comparison, bound] = node.child("condition")?.binary()?;
    let step =
        node.child("update").filter(|it| it.is(Role::Increment))?.children().find(|it| it.is(Role::Token))?;
    Some([start, comparison, bound, step])
}

/// The call of `range` that a loop or a comprehension runs over.
fn range(node: Node) -> Option<Node> {
    node.child("right").filter(|it| node.kind().starts_with("for") && has_word("range xrange", it.callee()))
}

/// Its text, with a number added.
fn plus(node: Node, by: i64) -> String {
    node.shifted(by).text
}

pub fn loop_reversed<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some([start, comparison, bound, step]) = counting(node) {
        let (last, new_comparison, new_step) = match comparison.text() {
            "<" => (plus(bound, -1), ">=", "--"),
            "<=" => (bound.text().into(), ">=", "--"),
            ">" => (plus(bound, 1), "<=", "++"),
            ">=" => (bound.text().into(), "<=", "++"),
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
    let only = |outer: &Node<'a>| Some(<[Node; 1]>::try_from(outer.body()?.statements()).ok()?[0]);
    let head = |it: &Node<'a>| Some(it.start()..it.tree.text[..it.body()?.start()].trim_end().len());
    let nest = std::iter::successors(node.is_loop().then_some(node), only).take(3);
    let loops = Vec::from_iter(nest.take_while(|it| it.is_loop()));
    let heads = Vec::from_iter(loops.iter().filter_map(head));
    // A head cannot go above the one that declares a variable in it.
    let needs = |inner: usize, outer: usize| {
        let mut declared = context.variables.declared_in(loops[outer], loops[inner]).iter();
        declared
            .any(|it| context.variables.uses(it, loops[inner]).any(|it| heads[inner].contains(&it.start())))
    };
    let is_possible = |order: &[usize]| {
        (0..order.len())
            .all(|at| order[at..].iter().all(|&later| later >= order[at] || !needs(order[at], later)))
    };
    let orders: &[&[usize]] = &[&[1, 0], &[2, 0, 1], &[2, 1, 0], &[1, 2, 0]];
    for order in orders.iter().filter(|order| order.len() <= heads.len() && is_possible(order)) {
        let moved = order.iter().map(|&from| &node.tree.text[heads[from].clone()]);
        let edits = heads.iter().zip(moved).map(|(span, text)| Edit::new(span.clone(), text));
        out.add(Vec::from_iter(edits), 10 + 2 * order.len() as i32);
    }
}

/// From 1 to n for from 0 to n - 1, and the other way round. In Python, also a start that was left out.
pub fn range_shifted<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some([start, comparison, ..]) = counting(node) {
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

/// `i++` at the end of a `while` that never changes `i`.
pub fn step_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let last = node.body().filter(|_| node.is(Role::While)).and_then(|it| it.statements().pop());
    let Some((condition, last)) = node.child("condition").zip(last) else { return };
    let is_number =
        |it: &Node<'a>| context.variables.named(*it).is_some_and(|it| it.depth == 0 && !it.is_constant);
    for name in condition.descendants().filter(is_number) {
        if !near(context.variables.mentions(name.text()), name)
            .any(|it| node.contains(it) && it.is_assigned())
        {
            for step in if node.is_python() { [" += 1", " -= 1"] } else { ["++", "--"] } {
                let cost = if step.contains('+') == (name.field() == "left") { 8 } else { 14 };
                out.append_statement(last, &node.as_statement(&format!("{}{step}", name.text())), cost);
            }
        }
    }
}
