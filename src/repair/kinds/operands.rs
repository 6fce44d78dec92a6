//! An operand added, dropped, or in another place.

use super::operators::is_stream;
use std::cmp::Ordering;
use std::collections::BTreeSet;

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::{COMPARISONS, LOGICAL, ORDERINGS, near, precedence_of, swapped};
use crate::repair::variables::{Element, is_constructor_argument, is_declared_here};
use crate::source::{Edit, Grammar, Node, Role};

/// A statement that fills the table of the input has one of these.
const READING: &str = "'0' '1' \"1\" \"0\" 48 49 scanf cin getchar input charAt";

/// Whether this is a whole number that something uses: an index, a bound, an argument or a stored value.
fn is_whole_number<'a>(node: Node<'a>, context: &Context<'a>) -> bool {
    let parent = node.parent();
    let is_used = match parent.role() {
        Role::Binary if is_stream(parent, context) => parent.operator() == "<<" && node.field() == "right",
        // A number is printed by adding it to a string.
        Role::Binary if parent.has_operator("+ -") => !context.variables.may_be_number(parent),
        Role::Binary => !parent.has_operator(LOGICAL),
        Role::Arguments => !parent.parent().is(Role::MacroLoop) || parent.first_part() != Some(node),
        Role::Assignment => node.field() == "right",
        Role::Return | Role::List => true,
        Role::Conditional | Role::Parenthesized => !node.is_condition(),
        Role::Subscript => node.is_index(),
        _ if parent.has_kind("dimensions_expr slice subscript_argument_list") => true,
        _ => node.has_field("value body size") || is_constructor_argument(node),
    };
    is_used
        && !node.is(Role::Parenthesized)
        && !is_declared_here(node)
        && context.variables.may_be_number(node)
}

pub fn one_more_or_less<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if node.integer().is_some() || !is_whole_number(node, context) {
        return;
    }
    let parent = node.parent();
    // A factor, or the left side of a comparison.
    let is_unlikely = match parent.has_operator(COMPARISONS) {
        true => parent.first_part() == Some(node),
        false => parent.is(Role::Binary) && !is_stream(parent, context),
    };
    for by in [-1, 1] {
        let edit = node.shifted(by);
        let cost = match edit.text.len().cmp(&node.text().len()) {
            Ordering::Less => 7,
            Ordering::Equal => 11,
            Ordering::Greater if is_unlikely => 19,
            Ordering::Greater => 12,
        };
        out.add([edit], cost);
    }
}

pub fn operand_dropped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some([left, operator, right]) = node.binary().filter(|_| node.is(Role::Binary)) else { return };
    if is_stream(node, context) {
        out.add([Edit::new(left.end()..right.end(), "")], if operator.text() == "<<" { 16 } else { 24 });
    } else if !node.has_operator(COMPARISONS) {
        for (kept, dropped) in [(left, right), (right, left)] {
            let cost = if dropped.integer() == Some(1) && kept == left { 7 } else { 20 };
            if kept.integer().is_none() || node.parent().is(Role::Assignment) || node.field() == "value" {
                out.add([node.reduced_to(kept)], cost);
            }
        }
    }
}

/// `% n`, `2 *` or `+ n`, with an operand that the source has elsewhere.
pub fn operand_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent) = (&context.variables, node.parent());
    let is_term = parent.has_operator("+ -") && node.is(Role::Name) && variables.may_be_number(node);
    if node.integer().is_some() || !is_term && !is_whole_number(node, context) {
        return;
    }
    let is_bound = node.field() != "left" && parent.has_operator(ORDERINGS) || parent.is(Role::Arguments);
    let is_known = |name: &&'a str| name.parse::<u32>().is_ok() || variables.lookup(name, node).is_some();
    let moduli = near(&context.remainders, node).filter_map(|it| Some(it.binary()?[2].text()));
    for modulus in BTreeSet::from_iter(moduli.filter(is_known).chain(["n", "N"].into_iter().find(is_known))) {
        if node.text() == modulus && node.is(Role::Name) {
            let doubled = format!("2{}{modulus}", node.spaced("*"));
            out.add([node.replaced(doubled, precedence_of("*"))], 17);
        } else if node.operator() != "%" && parent.operator() != "%" {
            out.add([node.followed_by("%", modulus)], if node.is_index() { 12 } else { 20 });
        }
        if is_bound || node.is_index() || parent.is(Role::Parenthesized) {
            out.add([node.followed_by("+", modulus)], 26);
        }
    }
    // The other variables of the loops around it.
    let is_counter = |it: Node| it.ancestors().take(4).any(|it| it.is_loop() || it.kind() == "for_in_clause");
    let others = (is_bound || node.is_index()).then(|| variables.in_scope(node)).into_iter().flatten();
    let counters = others.filter(|it| it.depth == 0 && is_counter(it.name));
    for counter in counters.filter(|it| !node.mentions(it.name.text())) {
        out.add([node.followed_by("+", counter.name.text())], 34);
        out.add([node.followed_by("-", counter.name.text())], 38);
    }
}

/// Two indices, arguments, branches or operands. A bound that goes first guards the rest of its condition.
pub fn operands_swapped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent) = (&context.variables, node.parent());
    let (parts, cost) = match node.role() {
        _ if is_whole_access(node) => (node.indexing().1, 8),
        Role::Arguments => (node.parts().into_iter().skip(parent.is(Role::MacroLoop).into()).collect(), 12),
        Role::List => (node.parts(), 18),
        Role::Conditional => (node.parts().into_iter().filter(|it| !it.is_condition()).collect(), 14),
        Role::Binary if node.has_operator("- / // % << >>") && !is_stream(node, context) => {
            (node.parts(), 16)
        }
        Role::Binary if node.operator() == ">>" => {
            let earlier = node.child("left").and_then(|left| left.binary()).map(|[_, _, earlier]| earlier);
            (earlier.into_iter().chain(node.child("right")).collect(), 14)
        }
        Role::Binary if node.has_operator(LOGICAL) => (node.parts(), 14),
        Role::Assignment
            if node.operator() == "="
                && node.parts().iter().all(|it| variables.named(it.indexing().0).is_some()) =>
        {
            (node.parts(), 22)
        }
        _ if node.kind() == "pattern_list" => (node.parts(), 14),
        _ => return,
    };
    let is_simple = |part: Node| {
        part.is_python() || part.text().starts_with('&') || variables.element_of(part) != Element::Other
    };
    for (index, &one) in parts.iter().enumerate() {
        for &other in parts[index + 1..].iter().take(if node.is(Role::List) { 1 } else { 3 }) {
            let named = variables.named(one).zip(variables.named(other));
            let is_alike =
                named.map_or(is_simple(one) && is_simple(other), |(one, other)| one.is_like(other));
            if is_alike || node.has_operator(LOGICAL) {
                out.add(swapped(one, other), cost);
            }
        }
    }
}

/// `a[i][j]`, but not the `a[i]` in it.
fn is_whole_access(node: Node) -> bool {
    node.is(Role::Subscript) && node.subscripts().next().is_none()
}

/// Every index of one array in a statement or a condition, by one.
pub fn indices_shifted<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_simple = matches!(node.role(), Role::ExpressionStatement | Role::Declaration | Role::Return);
    if !is_simple && !node.is_condition() || node.span().len() > MAX_EDIT_BYTES {
        return;
    }
    let accesses: Vec<_> = node.descendants().filter(|&it| is_whole_access(it)).map(Node::indexing).collect();
    for (first, (array, _)) in accesses.iter().enumerate() {
        let same = |(other, _): &&(Node, _)| other.text() == array.text();
        let indices: Vec<_> = accesses.iter().filter(same).flat_map(|(_, indices)| indices).collect();
        if accesses[..first].iter().any(|it| same(&it)) || indices.len() < 2 {
            continue;
        }
        let is_stored_here = is_filled_from_input(*array);
        let mut mentions = near(context.variables.mentions(array.text()), node);
        let is_table = accesses[first].1.len() == 2 && mentions.any(is_filled_from_input);
        for by in [-1, 1] {
            let candidate = out.add(Vec::from_iter(indices.iter().map(|index| index.shifted(by))), 13);
            // It was stored from 1 and looked up from 0.
            if is_table && is_stored_here == (by < 0) {
                (candidate.proves, candidate.cost) = (Some("one-based"), if is_stored_here { 6 } else { 12 });
            }
        }
    }
}

/// Whether the statement around this name stores what it reads in that array.
fn is_filled_from_input(array: Node) -> bool {
    let Some(statement) = array.ancestors().find(|it| it.is_statement()) else { return false };
    let target = array.ancestors().take_while(|it| it.is(Role::Subscript)).last().unwrap_or(array);
    let is_target = target.field() == "left" && target.parent().is(Role::Assignment);
    let is_read = target.parent().operator() == ">>" || statement.mentions("scanf");
    let guard = statement.ancestors().take(2).find(|it| it.is(Role::If)).and_then(|it| it.child("condition"));
    is_read || is_target && (statement.mentions(READING) || guard.is_some_and(|it| it.mentions(READING)))
}

/// `if (a != b && !edge[a][b])`, where the body sets `edge[a][b]` and counts it.
pub fn edge_added_once<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let Some(body) = node.body().filter(|_| node.is(Role::If)) else { return };
    let condition = node.descendants().find(|it| it.is_condition());
    let counts = body.descendants().any(|it| it.is(Role::Increment) || it.operator() == "+=");
    let flags = body.descendants().filter_map(Node::binary).filter(|[left, sign, right]| {
        left.is(Role::Subscript) && sign.text() == "=" && right.has_text("1 true True")
    });
    for ([flag, _, value], condition) in flags.zip(condition).filter(|_| counts) {
        let (operator, is_new) = match node.tree.grammar {
            Grammar::Python => ("and", format!("not {}", flag.text())),
            Grammar::Java if value.text() == "1" => ("&&", format!("{} == 0", flag.text())),
            _ => ("&&", format!("!{}", flag.text())),
        };
        out.add([condition.followed_by(operator, &is_new)], 10).proves =
            (flag.indexing().1.len() == 2).then_some("duplicate-edges");
    }
}
