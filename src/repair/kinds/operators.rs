//! Another operator, keyword or function of the library.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{LOGICAL, TIGHTEST, precedence_of};
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role, has_word};

/// Only Python has these.
const SET_OPERATOR_COST: i32 = 26;
/// Any of a group may be written for another, at this cost.
const OPERATORS: [(&str, i32); 25] = [
    ("< <=", 8),
    ("> >=", 8),
    ("== !=", 10),
    ("&& ||", 8),
    ("and or", 8),
    ("+ -", 10),
    ("/ %", 10),
    ("// %", 10),
    ("/ //", 8),
    ("& |", 10),
    ("<< >>", 12),
    ("= |=", 10),
    ("= +=", 12),
    ("+= -=", 10),
    ("|= &=", 10),
    ("in not_in", 10),
    ("is is_not == !=", 14),
    ("< >", 14),
    ("<= >=", 14),
    ("< <= > >= == !=", 22),
    ("+ *", 16),
    ("+ - * / // %", 22),
    ("& | ^", 18),
    ("& - |", SET_OPERATOR_COST),
    ("= += -= *= |= &= ^= %=", 24),
];

const WORDS: [&str; 27] = [
    "true false",
    "True False",
    "break continue",
    "min max",
    "min_element max_element",
    "any all",
    "any_of all_of none_of",
    "any none",
    "anyMatch allMatch noneMatch",
    "front back",
    "first second",
    "pop popleft",
    "append appendleft extend",
    "add remove discard",
    "insert erase",
    "peek poll",
    "peek pop",
    "set reset clear",
    "and or xor",
    "lower_bound upper_bound",
    "floor ceil",
    "print println",
    "next nextLine",
    "hasNext hasNextLine hasNextInt",
    "readline read",
    "strip split",
    "cout cerr",
];

/// Whether `<<` or `>>` prints or reads here.
pub fn is_stream<'a>(node: Node<'a>, context: &Context<'a>) -> bool {
    let first = || node.descendants().find(|it| !it.is(Role::Binary));
    node.has_operator("<< >>") && first().is_some_and(|it| context.variables.element_of(it) == Element::Other)
}

pub fn another_operator<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let operators = node.children().filter(|it| it.is(Role::Token) && it.text() != ":");
    if !(node.is(Role::Binary) || node.is(Role::Assignment)) || is_stream(node, context) {
        return;
    }
    let parts = node.parts();
    let (is_statement, by_one) =
        (node.parent().is(Role::ExpressionStatement), parts.last().and_then(|it| it.integer()) == Some(1));
    let is_arithmetic =
        parts.iter().all(|&it| context.variables.element_of(it) != Element::Other) || node.is_python();
    let is_java_boolean = node.is_java() && context.variables.element_of(parts[0]) == Element::Boolean;
    for operator in operators {
        let own = operator.text().split_whitespace().collect::<Vec<_>>().join("_");
        match &*own {
            "==" if is_statement || node.field() == "update" => out.replace(operator, ["="], 0),
            "=" if node.is_condition() || node.parent().is(Role::Binary) => out.replace(operator, ["=="], 0),
            "&" | "|" if !node.is_python() => out.replace(operator, [own.repeat(2)], 18),
            "&&" | "||" if !is_java_boolean => out.replace(operator, [&own[1..]], 30),
            _ => {}
        }
        let groups = OPERATORS.iter().filter(|(group, _)| has_word(group, &own));
        for (other, cost) in groups.flat_map(|(group, cost)| group.split(' ').map(|it| (it, *cost))) {
            let is_foreign =
                !node.is_python() && (other == "//" || other.starts_with("is") || cost == SET_OPERATOR_COST);
            let is_pointless = by_one && ["*", "/", "//", "%", "*=", "%="].contains(&other);
            let fits_type = if is_java_boolean {
                !other.contains(['<', '>', '+', '-', '*', '%'])
            } else {
                is_arithmetic || other.ends_with('=') && cost <= 12
            };
            if other != own
                && !is_foreign
                && !is_pointless
                && (fits_type || has_word(LOGICAL, other) || cost <= 10)
            {
                out.replace(operator, [other.replace('_', " ")], cost);
            }
        }
    }
}

pub fn another_word<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_endless_loop = node.is(Role::Boolean) && node.is_condition();
    let is_variable = node.kind() == "identifier"
        && !node.parent().is(Role::Call)
        && context.variables.named(node).is_some();
    if !node.is_leaf()
        || is_endless_loop
        || is_variable
        || node.parent().is(Role::Binary) && node.is(Role::Token)
    {
        return;
    }
    let groups = WORDS.iter().filter(|group| node.has_text(group));
    for other in groups.flat_map(|group| group.split(' ')).filter(|&other| other != node.text()) {
        out.replace(node, [other], 10);
    }
    let statement = node.parent();
    let has_else = statement.child("alternative").is_some();
    match (node.text(), statement.role()) {
        ("if", Role::If) if !has_else => out.replace(node, ["while"], 26),
        ("while", Role::While) if statement.kind() == "while_statement" => out.replace(node, ["if"], 26),
        ("elif", _) => out.replace(node, ["if"], 20),
        ("else", _) if node.tree.text[node.end()..].starts_with(" if") => {
            out.add([Edit::new(node.start()..node.end() + 1, "")], 20);
        }
        _ => {}
    }
}

/// `x--` for `x++`, for `--x` or for `x`, and the other way round.
pub fn another_increment<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_dropped = |node: Node| node.parent().is(Role::ExpressionStatement) || node.field() == "update";
    if let ([operand], Some(sign)) = (&node.parts()[..], node.children().find(|it| it.is(Role::Token)))
        && node.is(Role::Increment)
    {
        out.replace(sign, [if sign.text() == "++" { "--" } else { "++" }], 10);
        if !is_dropped(node) {
            let is_prefix = node.text().starts_with(sign.text());
            let (first, second) = if is_prefix { (*operand, sign) } else { (sign, *operand) };
            out.replace(node, [format!("{}{}", first.text(), second.text())], 8);
            out.replace(node, [operand.text()], 20);
        }
    } else if (node.is(Role::Name) || node.is(Role::Subscript))
        && !node.is_python()
        && context.variables.may_be_number(node)
    {
        let is_tested = node.is_condition() || node.parent().is_condition() && node.parent().is(Role::Binary);
        let is_constant = context.variables.named(node.indexing().0).is_none_or(|it| it.is_constant);
        let is_in_for = node.ancestors().take(2).any(|it| it.is(Role::For));
        // A counter that is only ever changed where it is used.
        let is_counter = context
            .variables
            .named(node)
            .is_some_and(|it| !it.scope.is_loop() && !it.scope.is(Role::Function));
        if !is_constant && !is_in_for && (is_tested || node.is_index() && is_counter) {
            for pattern in ["_--", "--_", "_++", "++_"] {
                out.replace(
                    node,
                    [pattern.replace('_', node.text())],
                    if node.is_condition() { 12 } else { 24 },
                );
            }
        }
    }
}

/// A `!` or a minus, added or taken away.
pub fn negation<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parent = node.parent();
    let is_operand = parent.has_operator(LOGICAL) && !node.is(Role::Token);
    let is_stored = (node.field() == "right" || node.field() == "value" || parent.is(Role::Return))
        && (node.is(Role::Call)
            || context.variables.element_of(node) == Element::Boolean && !node.is(Role::Token))
        && !parent.is(Role::Binary);
    if let (Role::Unary, [operand]) = (node.role(), &node.parts()[..]) {
        let inner = operand.parts().pop().filter(|_| operand.is(Role::Parenthesized)).unwrap_or(*operand);
        out.add([node.replaced(inner.text().into(), inner.precedence())], 9);
    } else if (node.is_condition() || is_operand || is_stored)
        && !node.is(Role::Boolean)
        && !node.is(Role::Number)
    {
        let (not, precedence) =
            if node.is_python() { ("not ", precedence_of("and")) } else { ("!", TIGHTEST - 1) };
        // A comparison is better turned round by its operator.
        let cost = if node.is(Role::Binary) { 28 } else { 13 };
        out.add([node.replaced(format!("{not}{}", node.operand(precedence + 1)), precedence)], cost);
    }
}

/// `a && (b || c)` for `a && b || c`, and `(i + k) % n` for `i + k % n`.
pub fn parentheses<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let enclosed =
        |first: Node, last: Node| [Edit::insert(first.start(), "("), Edit::insert(last.end(), ")")];
    if let Some([left, _, right]) =
        node.binary().filter(|_| node.is(Role::Binary) && !is_stream(node, context))
    {
        let is_alike = |inner: &Node| {
            let (own, other) = (node.precedence(), inner.precedence());
            let is_arithmetic = |level| level >= precedence_of("<<") || (3..=5).contains(&level);
            other > own && (other <= precedence_of("&&") || is_arithmetic(own))
                || other == own && inner.operator() == "-"
        };
        if let Some([_, _, inner]) = left.binary().filter(|_| is_alike(&left)) {
            out.add(enclosed(inner, right), 10);
        }
        if let Some([inner, _, _]) = right.binary().filter(|_| is_alike(&right)) {
            out.add(enclosed(left, inner), 10);
        }
    } else if node.is(Role::Parenthesized) && node.parent().is(Role::Binary) {
        let inner = node.parts().pop().filter(|inner| inner.precedence() < node.parent().precedence());
        inner.into_iter().for_each(|inner| out.replace(node, [inner.text()], 24));
    }
}
