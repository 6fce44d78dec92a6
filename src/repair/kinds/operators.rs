//! Another operator, keyword or function of the library.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{LOGICAL, TIGHTEST, precedence_of};
use crate::repair::purpose;
use crate::repair::variables::{Element, is_declared_here};
use crate::source::{Edit, Node, Role, has_word};

/// Any of a group may be written for another, at this cost.
const OPERATORS: [(&str, i32); 20] = [
    ("< <=", 8),
    ("> >=", 8),
    ("== !=", 10),
    ("&& ||", 8),
    ("and or", 8),
    ("+ -", 10),
    ("/ %", 10),
    ("& |", 10),
    ("<< >>", 12),
    ("= |=", 10),
    ("= +=", 12),
    ("+= -=", 10),
    ("|= &=", 10),
    ("< >", 14),
    ("<= >=", 14),
    ("< <= > >= == !=", 22),
    ("+ *", 16),
    ("+ - * / // %", 22),
    ("& | ^", 18),
    ("= += -= *= |= &= ^= %=", 24),
];
/// What it adds to make one `&&` of several an `||`, or the other way round. Few authors mean that.
const MIXING_COST: i32 = 20;
/// An underscore stands for a space. The last are those of sets.
const PYTHON_OPERATORS: [(&str, i32); 4] =
    [("// %", 10), ("in not_in", 10), ("is is_not == !=", 14), ("& - |", 26)];
/// Any of a group may be written for another.
const WORDS: [&str; 28] = [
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
    "toupper tolower",
    "'\\n' '\\0' EOF",
];

/// Whether `<<` or `>>` prints or reads here.
pub fn is_stream<'a>(node: Node<'a>, context: &Context<'a>) -> bool {
    let first = || node.descendants().find(|it| !it.is(Role::Binary));
    node.has_operator("<< >>") && first().is_some_and(|it| context.variables.element_of(it) == Element::Other)
}

pub fn another_operator<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if !matches!(node.role(), Role::Binary | Role::Assignment) || is_stream(node, context) {
        return;
    }
    let (parts, element) = (node.parts(), |part: &Node| context.variables.element_of(*part));
    let is_by_one = parts.last().and_then(|it| it.integer()) == Some(1);
    let is_arithmetic = node.is_python() || parts.iter().all(|it| element(it) != Element::Other);
    let is_java_boolean = node.is_java() && element(&parts[0]) == Element::Boolean;
    let is_same = |it: &Node| it.operator() == node.operator();
    let is_in_row = node.has_operator(LOGICAL) && (is_same(&node.parent()) || parts.iter().any(is_same));
    // The commonest slips are tried whatever the types seem to be.
    let may_compile = |other: &str, cost: i32| match other {
        "//" if !node.is_python() => false,
        _ if cost <= 10 => true,
        _ if is_java_boolean => !other.contains(['<', '>', '+', '-', '*', '%']),
        _ => is_arithmetic || other.ends_with('=') && cost <= 12,
    };
    for operator in node.children().filter(|it| it.is(Role::Token)) {
        let own = Vec::from_iter(operator.text().split_whitespace()).join("_");
        match &*own {
            "/" | "//" if node.is_python() => {
                out.add([Edit::new(operator.span(), if own == "/" { "//" } else { "/" })], 7).purpose =
                    Some(purpose::PYTHON_DIVISION)
            }
            "==" if is_unused(node) => {
                out.add([Edit::new(operator.span(), "=")], 0).is_for_trap(purpose::ASSIGNMENT)
            }
            "=" if node.is_condition() && parts.last().is_some_and(|it| it.is_leaf()) => {
                out.add([Edit::new(operator.span(), "==")], -2).is_for_trap(purpose::ASSIGNMENT)
            }
            "=" if node.is_condition() || node.parent().is(Role::Binary) => out.replace(operator, ["=="], 0),
            "&" | "|" if !node.is_python() => out.replace(operator, [own.repeat(2)], 18),
            "&&" | "||" if !is_java_boolean => out.replace(operator, [&own[1..]], 30),
            _ => {}
        }
        let is_useful = |other: &&str| *other != own && !(is_by_one && has_word("* / // % *= %=", other));
        let groups = PYTHON_OPERATORS.iter().filter(|_| node.is_python()).chain(&OPERATORS);
        for &(group, cost) in groups.filter(|(group, _)| has_word(group, &own)) {
            let others = group.split(' ').filter(is_useful).filter(|other| may_compile(other, cost));
            out.replace(
                operator,
                others.map(|other| other.replace('_', " ")),
                cost + MIXING_COST * i32::from(is_in_row),
            );
        }
    }
}

/// Whether nothing uses the value of this expression.
fn is_unused(node: Node) -> bool {
    node.parent().is(Role::ExpressionStatement) || node.field() == "update"
}

pub fn another_word<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parent = node.parent();
    let is_endless_loop = node.is(Role::Boolean) && node.is_condition();
    let is_name = node.kind() == "identifier" && !parent.is(Role::Call);
    let is_operator = node.is(Role::Token) && parent.is(Role::Binary);
    if !node.is_leaf() || is_endless_loop || is_operator || is_name && context.variables.named(node).is_some()
    {
        return;
    }
    let others = WORDS.iter().filter(|group| node.has_text(group)).flat_map(|group| group.split(' '));
    // C would take the other name for that of a function in a library, and then fail to link.
    let is_own = |it: Node| is_declared_here(it) || it.parent().is(Role::Macro);
    let is_defined =
        node.is_cpp() && context.variables.mentions(node.text()).first().is_some_and(|&it| is_own(it));
    out.replace(
        node,
        others.filter(|&other| other != node.text() && (!is_defined || node.tree.root().mentions(other))),
        10,
    );
    let is_before_if = node.tree.text[node.end()..].starts_with(" if");
    match node.text() {
        "if" if parent.is(Role::If) && parent.child("alternative").is_none() => {
            out.replace(node, ["while"], 26)
        }
        "while" if parent.kind() == "while_statement" => out.replace(node, ["if"], 26),
        "elif" => out.replace(node, ["if"], 20),
        "else" if is_before_if => _ = out.add([Edit::new(node.start()..node.end() + 1, "")], 20),
        _ => {}
    }
}

/// `x--` for `x++`, for `--x` or for `x`, and the other way round.
pub fn another_increment<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent) = (&context.variables, node.parent());
    if node.is(Role::Token) && parent.is(Role::Increment) {
        let (sign, operand) = (node.text(), parent.first_part().map_or("", Node::text));
        out.replace(node, [if sign == "++" { "--" } else { "++" }], 10);
        if !is_unused(parent) {
            let turned = if node.start() == parent.start() { [operand, sign] } else { [sign, operand] };
            out.replace(parent, [turned.concat()], 8);
            out.replace(parent, [operand], 20);
        }
    } else if matches!(node.role(), Role::Name | Role::Subscript) && !node.is_python() {
        let is_tested = node.is_condition() || parent.is_condition() && parent.is(Role::Binary);
        // A counter that is only ever changed where it is used.
        let is_counter =
            variables.named(node).is_some_and(|it| !it.scope.is_loop() && !it.scope.is(Role::Function));
        let is_variable = variables.named(node.indexing().0).is_some_and(|it| !it.is_constant);
        let is_in_for = parent.is(Role::For) || parent.parent().is(Role::For);
        if is_variable
            && variables.may_be_number(node)
            && !is_in_for
            && (is_tested || node.is_index() && is_counter)
        {
            let texts = ["_--", "--_", "_++", "++_"].map(|pattern| pattern.replace('_', node.text()));
            out.replace(node, texts, if node.is_condition() { 12 } else { 24 });
        }
    }
}

/// A `!` or a minus, added or taken away.
pub fn negation<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let parent = node.parent();
    let may_be_boolean = node.is(Role::Call) || context.variables.element_of(node) == Element::Boolean;
    let is_stored = (node.has_field("right value") || parent.is(Role::Return)) && !parent.is(Role::Binary);
    let is_tested = node.is_condition() || parent.has_operator(LOGICAL) || is_stored && may_be_boolean;
    if let (Role::Unary, Some(operand)) = (node.role(), node.first_part()) {
        out.add([node.reduced_to(operand.inner())], 9);
    } else if is_tested && !matches!(node.role(), Role::Boolean | Role::Number | Role::Token) {
        let (not, precedence) =
            if node.is_python() { ("not ", precedence_of("and")) } else { ("!", TIGHTEST - 1) };
        // A comparison is better turned round by its operator.
        let cost = if node.is(Role::Binary) { 28 } else { 13 };
        out.add([node.replaced(format!("{not}{}", node.operand(precedence + 1)), precedence)], cost);
    }
}

/// `a && (b || c)` for `a && b || c`, and `(i + k) % n` for `i + k % n`. Also the other way round.
pub fn parentheses<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some([left, _, right]) = node.binary().filter(|_| node.is(Role::Binary)) else { return };
    let own = node.precedence();
    let is_arithmetic = node.has_operator("| ^ & << >> + - * / // %") && !is_stream(node, context);
    for side in [left, right] {
        let other = side.precedence();
        let is_tighter = other > own && (is_arithmetic || other <= precedence_of("&&"));
        if let Some([first, _, last]) =
            side.binary().filter(|_| is_tighter || other == own && side.operator() == "-")
        {
            let (start, end) =
                if side == left { (last.start(), right.end()) } else { (left.start(), first.end()) };
            out.add([Edit::insert(start, "("), Edit::insert(end, ")")], 10);
        } else if side.is(Role::Parenthesized) && side.inner().precedence() < own {
            out.replace(side, [side.inner().text()], 24);
        }
    }
}
