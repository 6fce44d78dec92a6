//! An operand added, dropped, or in another place.

use super::operators::is_stream;
use crate::repair::candidate::{Candidates, MAX_EDIT_BYTES};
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
        Role::Binary => {
            let is_sum = parent.has_operator("+ -");
            // A number is printed by adding it to a string.
            !parent.has_operator(LOGICAL) && (!is_sum || !context.variables.may_be_number(parent))
        }
        Role::Arguments => !parent.parent().is(Role::MacroLoop) || parent.first_part() != Some(node),
        Role::Assignment => node.field() == "right",
        Role::Return | Role::List => true,
        Role::Conditional => !node.is_condition(),
        Role::Parenthesized => !node.is_condition(),
        _ if parent.kind() == "dimensions_expr"
            || parent.kind() == "slice"
            || is_constructor_argument(node) =>
        {
            true
        }
        _ => node.is_index() || node.has_field("value body size") && !parent.is(Role::Subscript),
    };
    is_used
        && !node.is(Role::Parenthesized)
        && !is_declared_here(node)
        && context.variables.may_be_number(node)
}

fn is_bound_or_index(node: Node) -> bool {
    let parent = node.parent();
    node.is_index() || node.field() != "left" && parent.has_operator(ORDERINGS) || parent.is(Role::Arguments)
}

pub fn one_more_or_less<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if node.integer().is_some() || !is_whole_number(node, context) {
        return;
    }
    let parent = node.parent();
    let is_factor =
        parent.is(Role::Binary) && !parent.has_operator(COMPARISONS) && !is_stream(parent, context);
    let is_left_of_comparison = parent.has_operator(COMPARISONS) && parent.parts()[0] == node;
    for by in [-1, 1] {
        let edit = node.shifted(by);
        let cost = match edit.text.len() < node.text().len() {
            true => 7,
            false if edit.text.len() == node.text().len() => 11,
            false if is_factor || is_left_of_comparison => 19,
            false => 12,
        };
        out.add([edit], cost);
    }
}

pub fn operand_dropped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some([left, operator, right]) = node.binary().filter(|_| node.is(Role::Binary)) else { return };
    if is_stream(node, context) {
        let span = left.end()..right.end();
        out.add([Edit::new(span, "")], if operator.text() == "<<" { 16 } else { 24 });
    } else if !node.has_operator(COMPARISONS) {
        for (kept, dropped) in [(left, right), (right, left)] {
            let cost = if dropped.integer() == Some(1) && kept == left { 7 } else { 20 };
            if kept.integer().is_none() || node.parent().is(Role::Assignment) || node.field() == "value" {
                out.add([node.replaced(kept.text().into(), kept.precedence())], cost);
            }
        }
    }
}

/// `% n`, `2 *` or `+ n`, with an operand that the source has elsewhere.
pub fn operand_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_term =
        node.parent().has_operator("+ -") && node.is(Role::Name) && context.variables.may_be_number(node);
    if node.integer().is_some() || !is_term && !is_whole_number(node, context) {
        return;
    }
    let remainders = near(&context.remainders, node);
    let mut moduli: Vec<_> = remainders.filter_map(|it| Some(it.binary()?[2].text())).collect();
    let in_scope = |name| context.variables.lookup(name, node).is_some();
    moduli.extend(["n", "N"].into_iter().find(|&name| in_scope(name)));
    moduli.sort_unstable();
    moduli.dedup();
    moduli.retain(|&name| name.parse::<u32>().is_ok() || in_scope(name));
    for modulus in moduli {
        if node.text() == modulus && node.is(Role::Name) {
            let doubled = format!("2{}{modulus}", node.spaced("*"));
            out.add([node.replaced(doubled, precedence_of("*"))], 17);
        } else if node.operator() != "%" && node.parent().operator() != "%" {
            out.add([node.followed_by("%", modulus)], if node.is_index() { 12 } else { 20 });
        }
        if !is_term && (is_bound_or_index(node) || node.parent().is(Role::Parenthesized)) {
            out.add([node.followed_by("+", modulus)], 26);
        }
    }
    if is_term || !is_bound_or_index(node) {
        return;
    }
    // The other variables of the loops around it.
    let is_counter =
        |name: Node| name.ancestors().take(4).any(|it| it.is_loop() || it.kind() == "for_in_clause");
    let counters = context.variables.in_scope(node).filter(|it| it.depth == 0 && is_counter(it.name));
    for counter in counters.filter(|it| !node.mentions(it.name.text())) {
        out.add([node.followed_by("+", counter.name.text())], 34);
        out.add([node.followed_by("-", counter.name.text())], 38);
    }
}

/// Two indices, arguments, branches or operands. A bound that goes first guards the rest of its condition.
pub fn operands_swapped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (parts, cost) = match node.role() {
        Role::Subscript if !node.parent().is(Role::Subscript) || node.is_index() => (node.indexing().1, 8),
        Role::Arguments => {
            (node.parts().into_iter().skip(node.parent().is(Role::MacroLoop).into()).collect(), 12)
        }
        Role::List => (node.parts(), 18),
        Role::Conditional => (node.parts().into_iter().filter(|it| !it.is_condition()).collect(), 14),
        Role::Binary if node.has_operator("- / // % << >>") && !is_stream(node, context) => {
            (node.parts(), 16)
        }
        Role::Binary if node.operator() == ">>" => {
            let earlier = node.child("left").and_then(|left| left.binary()).map(|[_, _, earlier]| earlier);
            (earlier.into_iter().chain(node.child("right")).collect(), 14)
        }
        Role::Binary if node.has_operator(LOGICAL) => {
            if let Some([left, _, right]) = node.binary() {
                let between = &node.tree.text[left.end()..right.start()];
                out.replace(node, [format!("{}{between}{}", right.text(), left.text())], 14);
            }
            return;
        }
        _ if node.kind() == "pattern_list" => (node.parts(), 14),
        _ => return,
    };
    for (index, &one) in parts.iter().enumerate() {
        let variables = &context.variables;
        let is_alike = |other: &&Node<'a>| match variables.named(one).zip(variables.named(**other)) {
            Some((one, other)) => one.is_like(other),
            None => {
                node.is_python()
                    || [one, **other].iter().all(|&it| variables.element_of(it) != Element::Other)
            }
        };
        for &other in parts[index + 1..].iter().take(if node.is(Role::List) { 1 } else { 3 }).filter(is_alike)
        {
            out.add(swapped(one, other), cost);
        }
    }
}

/// Every index of one array in a statement or a condition, by one.
pub fn indices_shifted<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !(node.is_condition()
        || matches!(node.role(), Role::ExpressionStatement | Role::Declaration | Role::Return))
        || node.span().len() > MAX_EDIT_BYTES
    {
        return;
    }
    let whole = |it: &Node| it.is(Role::Subscript) && (!it.parent().is(Role::Subscript) || it.is_index());
    let accesses: Vec<_> = node.descendants().filter(whole).map(Node::indexing).collect();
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
    let reads = |node: Node| node.mentions(READING);
    is_read || is_target && (reads(statement) || guard.is_some_and(reads))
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
        let edit = match node.tree.grammar {
            Grammar::Python => condition.followed_by("and", &format!("not {}", flag.text())),
            Grammar::Java if value.text() == "1" => {
                condition.followed_by("&&", &format!("{} == 0", flag.text()))
            }
            _ => condition.followed_by("&&", &format!("!{}", flag.text())),
        };
        out.add([edit], 10).proves = (flag.indexing().1.len() == 2).then_some("duplicate-edges");
    }
}
