//! Another number, character or size.

use std::collections::BTreeSet;

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{ORDERINGS, declared_name, near};
use crate::source::{Edit, Node, Role, is_in_name};

/// In a table, any other entry up to this one is tried.
const MAX_TABLE_ENTRY: i64 = 16;
/// Above this a number is a size or an infinity, and one more or less is seldom the point.
const MAX_EXACT_NUMBER: i64 = 130;

pub fn another_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(own) = node.integer().filter(|_| node.parent().integer().is_none() && !node.is_condition())
    else {
        return;
    };
    let (parent, is_size) = (node.parent(), context.variables.is_size(node));
    if own > MAX_EXACT_NUMBER
        || parent.is(Role::Return)
            && own == 0
            && node.function().and_then(declared_name).is_some_and(|it| it.text() == "main")
    {
        return;
    }
    let mut others = vec![
        (own + 1, 10),
        (own - 1, 10),
        (0, 15),
        (1, 15),
        (-own, 15),
        (-1, 19),
        (own + 2, 21),
        (own - 2, 21),
    ];
    let table = node.ancestors().take_while(|it| it.is(Role::List)).last();
    let is_offered = |other: Node<'a>, number: i64| match table {
        Some(table) => table.contains(other) && number.abs() <= MAX_TABLE_ENTRY,
        None => other.is(Role::Number) && number <= 2 * own.max(5),
    };
    let numbers = near(&context.integers, node);
    let nearby = BTreeSet::from_iter(numbers.filter_map(|it| it.integer().filter(|&n| is_offered(it, n))));
    others.extend(nearby.into_iter().map(|number| (number, if table.is_some() { 20 } else { 27 })));
    let is_pointless = |number: i64| match parent.operator() {
        "+" | "-" => number <= 0 && node.field() == "right",
        "*" | "/" | "//" | "%" => number <= 1,
        _ => false,
    };
    // Another size matters only if the constant is a bound too.
    let is_only_size = is_size && node.is_cpp() && (node.field() == "size" || own > MAX_TABLE_ENTRY);
    let is_bound = parent.has_operator(ORDERINGS);
    for (number, cost) in
        others.into_iter().filter(|&(number, _)| number != own && !is_pointless(number) && !is_only_size)
    {
        out.replace(node, [number.to_string()], cost + i32::from(is_bound));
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
    let is_list_length =
        node.is_python() && (node.parent().operator() == "*" || node.parent().parent().callee() == "range");
    let Some(own) =
        node.integer().filter(|&own| own > 1 && (is_list_length || context.variables.is_size(node)))
    else {
        return;
    };
    let hints = context.hints;
    let words = || hints.diagnostic.unwrap_or("").split(|c| !is_in_name(c));
    let is_named = words().any(|word| word == node.text());
    let has_room_for_small = hints.fails_when_large && own > MAX_TABLE_ENTRY;
    let is_suspected =
        is_named || has_room_for_small && !hints.diagnostic.is_some_and(|it| it.contains("for type"));
    let numbers = near(&context.integers, node);
    let sizes = numbers.filter(|&it| context.variables.is_size(it)).filter_map(Node::integer);
    let next = sizes.filter(|&size| size > own).min();
    let step = if own > MAX_TABLE_ENTRY { 5 } else { 1 };
    let larger = [
        (next.filter(|&next| next <= 2 * own + 10), 9),
        (Some(own + step), 11),
        (Some(2 * own + step), 13),
        (Some(10 * own + step), 30),
    ];
    for (size, cost) in larger.into_iter().filter_map(|(size, cost)| Some((size?, cost))) {
        let cost = if is_suspected { cost } else { cost + 6 };
        out.add([Edit::new(node.span(), size.to_string())], cost).is_suspected = is_suspected;
    }
    // Both sides of a square table.
    let declarator = node
        .ancestors()
        .take_while(|it| it.kind().starts_with("array_") || it.kind() == "dimensions_expr")
        .last();
    let sides = Vec::from_iter(
        declarator.iter().flat_map(|it| it.descendants()).filter(|it| it.integer() == Some(own)),
    );
    if sides.len() > 1 && sides[0] == node {
        for (size, cost) in [(own + step, 12), (2 * own + step, 14)] {
            let edits = Vec::from_iter(sides.iter().map(|side| Edit::new(side.span(), size.to_string())));
            out.add(edits, cost).is_suspected = is_suspected;
        }
    }
}

/// `1LL << k` for `1 << k`, and `int` for a `char` or a `bool` that must count.
pub fn wider_type<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_java = node.is_java();
    if node.text() == "1" && node.field() == "left" && node.parent().operator() == "<<" && !node.is_python() {
        out.replace(node, [if is_java { "1L" } else { "1LL" }], 12);
    } else if node.field() == "type" && node.parent().is(Role::Declaration) {
        let overflows =
            context.hints.diagnostic.is_some_and(|it| it.contains("overflow:") || it.contains("shift"));
        let wider = match node.text() {
            "bool" | "short" | "byte" => "int",
            "float" => "double",
            "int" if overflows => "long long",
            _ => return,
        };
        out.replace(node, [wider], 30);
    }
}
