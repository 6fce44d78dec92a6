//! Another number, character or size.

use std::collections::BTreeSet;

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{ORDERINGS, near};
use crate::repair::print::Print;
use crate::source::{Edit, Node, Role, has_word, is_in_name};

/// The largest entry of a table that is tried in place of another.
const MAX_TABLE_ENTRY: i64 = 16;
/// The largest number that is changed by a little. A larger one is a size or an infinity.
const MAX_EXACT_NUMBER: i64 = 130;
/// Room for the largest input of most problems.
const LARGE_ARRAY: i64 = 1_000_005;
/// The most numbers of the reference and the generator that are tried in one place.
const MAX_KNOWN_NUMBERS: usize = 12;

pub fn another_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parent = node.parent();
    let Some(own) = node.integer().filter(|&own| own <= MAX_EXACT_NUMBER) else { return };
    let is_status =
        own == 0 && parent.is(Role::Return) && node.function().is_some_and(|it| it.name() == "main");
    // Another size matters only if the constant is a bound too.
    let is_size =
        node.is_cpp() && context.variables.is_size(node) && (node.field() == "size" || own > MAX_TABLE_ENTRY);
    if parent.integer().is_some() || node.is_condition() || is_status || is_size {
        return;
    }
    let usual =
        [(own + 1, 10), (own - 1, 10), (0, 15), (1, 15), (-own, 15), (-1, 19), (own + 2, 21), (own - 2, 21)];
    let table = node.ancestors().take_while(|it| it.is(Role::List)).last();
    let is_offered = |other: Node<'a>, number: i64| match table {
        Some(table) => table.contains(other) && number.abs() <= MAX_TABLE_ENTRY,
        None => other.is(Role::Number) && number <= 2 * own.max(5),
    };
    let numbers = near(&context.integers, node);
    let nearby = BTreeSet::from_iter(numbers.filter_map(|it| it.integer().filter(|&n| is_offered(it, n))));
    let nearby = nearby.into_iter().map(|number| (number, if table.is_some() { 20 } else { 27 }));
    let is_pointless = |number: i64| match parent.operator() {
        "+" | "-" => number <= 0 && node.field() == "right",
        "*" | "/" | "//" | "%" => number <= 1,
        _ => false,
    };
    let is_bound = parent.has_operator(ORDERINGS);
    for (number, cost) in usual.into_iter().chain(nearby).filter(|&(it, _)| it != own && !is_pointless(it)) {
        out.replace(node, [number.to_string()], cost + i32::from(is_bound));
    }
}

/// A number that the reference or the generator has, for one that neither has.
pub fn known_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (known, root) = (&context.known_numbers, node.tree.root());
    let is_printed = node.ancestors().take(2).any(|it| Print::of(it).is_some());
    if !node.is(Role::Number) || known.contains(node.text()) || is_printed {
        return;
    }
    let (own, is_size) = (node.integer(), context.variables.is_size(node));
    for other in
        known.iter().filter(|it| !root.mentions(it) && it.parse::<f64>().is_ok()).take(MAX_KNOWN_NUMBERS)
    {
        match other.parse::<i64>() {
            _ if !is_size => out.replace(node, [*other], 12),
            Ok(size) if Some(size) >= own && size <= 10 * LARGE_ARRAY => {
                out.add([Edit::new(node.span(), (size + 5).to_string())], 8).is_suspected =
                    context.has_crashed;
            }
            _ => {}
        }
    }
}

/// `'0'` for `'1'`, the next letter, or another digit within a string of digits.
pub fn another_character<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let inner = node.text().get(1..node.text().len().saturating_sub(1)).unwrap_or("");
    let is_digits = inner.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ');
    if !(node.is(Role::Character) || node.is(Role::String)) || !(inner.len() == 1 || is_digits) {
        return;
    }
    for (at, own) in inner.bytes().enumerate().filter(|(_, own)| own.is_ascii_alphanumeric()) {
        let digits = (b'0'..=b'9').filter(|_| inner.len() > 1).map(|digit| (digit, 22));
        let others = [(own - 1, 9), (own + 1, 9), (own ^ b' ', 16)].into_iter().chain(digits);
        let start = node.start() + 1 + at;
        for (other, cost) in others.filter(|&(other, _)| other != own && other.is_ascii_alphanumeric()) {
            out.add([Edit::new(start..start + 1, char::from(other))], cost);
        }
    }
}

pub fn larger_array<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (Context { variables, hints, .. }, parent) = (context, node.parent());
    let is_length = node.is_python() && (parent.operator() == "*" || parent.parent().callee() == "range");
    let Some(own) = node.integer().filter(|&own| own > 1 && (is_length || variables.is_size(node))) else {
        return;
    };
    let diagnostic = hints.diagnostic.or(hints.errors).unwrap_or("");
    let is_named = diagnostic.split(|c| !is_in_name(c)).any(|word| word == node.text());
    let has_room_for_small = hints.fails_when_large && own > MAX_TABLE_ENTRY;
    let is_suspected = is_named || has_room_for_small && !diagnostic.contains("for type");
    let mut add = |nodes: &[Node], size: i64, cost: i32| {
        let edits = Vec::from_iter(nodes.iter().map(|it| Edit::new(it.span(), size.to_string())));
        out.add(edits, cost).is_suspected = is_suspected;
    };
    let sizes = near(&context.integers, node).filter(|&it| variables.is_size(it)).filter_map(Node::integer);
    let next = sizes.filter(|size| (own + 1..=2 * own + 10).contains(size)).min().map(|size| (size, 9));
    let step = if own > MAX_TABLE_ENTRY { 5 } else { 1 };
    let usual = [(own + step, 11), (2 * own + step, 13), (10 * own + step, 30)];
    let large = (is_suspected && own < LARGE_ARRAY / 10).then_some((LARGE_ARRAY, 32));
    for (size, cost) in next.into_iter().chain(usual).chain(large) {
        add(&[node], size, if is_suspected { cost } else { cost + 6 });
    }
    // Both sides of a square table.
    let arrays =
        node.ancestors().take_while(|it| it.kind().starts_with("array_") || it.kind() == "dimensions_expr");
    let sides =
        Vec::from_iter(arrays.last().unwrap_or(node).descendants().filter(|it| it.integer() == Some(own)));
    if sides.len() > 1 && sides[0] == node {
        add(&sides, own + step, 12);
        add(&sides, 2 * own + step, 14);
    }
}

/// A start for a minimum or a maximum that lies beyond all values, or an infinity that is large enough.
pub fn far_start<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent) = (&context.variables, node.parent());
    let is_number =
        node.integer().is_some() || node.has_text("0.0 1e9 -1e9 10**9 -10**9") || node.operator() == "**";
    let is_start = node.field() == "value" || node.field() == "right" && parent.operator() == "=";
    let name = parent.first_part().filter(|_| is_number && is_start && !variables.is_size(node));
    let Some(variable) = name
        .and_then(|it| variables.named(it))
        .filter(|_| !node.ancestors().take(3).any(|it| it.is(Role::For)))
    else {
        return;
    };
    let is_compared =
        |it: Node| it.parent().has_operator(ORDERINGS) || has_word("min max", it.parent().parent().callee());
    let is_record = |it: Node| it.parent() != parent && it.is_assigned() && it.parent().operator() == "=";
    let is_infinity = node.integer().map_or(node.text() != "0.0", |it| it.abs() > MAX_EXACT_NUMBER);
    if is_infinity
        || variables.uses(variable, node).any(is_compared) && variables.uses(variable, node).any(is_record)
    {
        let far = match variable.type_name {
            _ if node.is_python() => "10**18",
            "long" if node.is_java() => "1000000000000000000L",
            "long long" | "ll" | "double" => "1e18",
            _ if is_infinity => "2000000000",
            _ => "1000000000",
        };
        out.replace(node, [far.into(), format!("-{far}")], if is_infinity { 20 } else { 2 });
    }
}
