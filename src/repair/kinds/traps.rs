//! What looks right in a language, and means something else.

use crate::repair::candidate::Candidates;
use crate::repair::change::MAX_EDIT_BYTES;
use crate::repair::context::Context;
use crate::repair::expression::{COMPARISONS, LOGICAL, TIGHTEST};
use crate::repair::purpose;
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role, has_word};

/// Python's `[[0] * n] * m` is one row, m times.
pub fn shared_rows<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some([list, _, times]) = node.binary().filter(|_| node.operator() == "*")
        && let ("list", [row]) = (list.kind(), &list.parts()[..])
        && !matches!(row.role(), Role::Number | Role::Boolean | Role::String | Role::Unary)
    {
        let rows = format!("[{} for _ in range({})]", row.text(), times.inner().text());
        let is_list = row.text().starts_with('[');
        let candidate = out.add([Edit::new(node.span(), rows)], -10);
        is_list.then(|| candidate.is_for_trap(purpose::SHARED_ROWS));
    }
}

/// Java's `==` asks whether two strings are one object.
pub fn string_identity<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_object = |it: Node<'a>| {
        it.is(Role::String) || context.variables.element_of(it) == Element::Other && it.text() != "null"
    };
    if let Some([left, sign, right]) = node.binary().filter(|_| node.is_java())
        && sign.has_text("== !=")
        && is_object(left)
        && is_object(right)
    {
        let not = if sign.text() == "!=" { "!" } else { "" };
        let equals = format!("{not}{}.equals({})", left.operand(TIGHTEST), right.text());
        let is_string = |it: Node<'a>| {
            it.is(Role::String)
                || context
                    .variables
                    .named(it.indexing().0)
                    .is_some_and(|it| it.type_name.starts_with("String"))
        };
        let candidate = out.add([Edit::new(node.span(), equals)], -10);
        (is_string(left) || is_string(right)).then(|| candidate.is_for_trap(purpose::STRING_IDENTITY));
    }
}

/// The digit `'1'` is not the number 1, and `'0'` is true.
pub fn digit_for_number<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (parent, element) = (node.parent(), context.variables.element_of(node));
    let is_cell = match node.role() {
        Role::Subscript if node.field() == "left" => parent.has_operator(LOGICAL),
        Role::Subscript => !parent.is(Role::Subscript),
        Role::Name => node.field() == "right" || node.is_condition(),
        _ => has_word("charAt getchar", node.callee()),
    };
    let may_be_text = |it: Node| {
        it.is(Role::Subscript) && it.is_python() || context.variables.element_of(it) == Element::Character
    };
    if parent.has_operator(COMPARISONS) || parent.operator() == "-" {
        let digit = node.text().trim_matches(['\'', '"']);
        let other = if node.is(Role::Number) { format!("'{digit}'") } else { digit.into() };
        let is_quoted_number = node.is(Role::Character)
            && parent.children().any(|it| context.variables.element_of(it) == Element::Number);
        if has_word("0 1 9", digit)
            && node.is_leaf()
            && (is_quoted_number || parent.children().any(may_be_text))
        {
            out.add([Edit::new(node.span(), other)], if is_quoted_number { 4 } else { 16 }).proves =
                (node.text() == "1").then_some("character-for-digit");
        }
    } else if is_cell {
        if node.is_python() && element == Element::Unknown {
            out.add([node.followed_by("==", "'1'")], 26);
            out.replace(node, [format!("int({})", node.text())], 26);
        } else if element == Element::Character || node.callee() == "getchar" {
            out.add([node.followed_by("-", "'0'")], 12);
            out.add([node.followed_by("==", "'1'")], 13);
        }
    }
}

/// `for (...);` has an empty body.
pub fn stray_semicolon<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_empty_body = node.text() == ";" && node.has_field("body consequence");
    if let Some(next) = node.parent().next_statement().filter(|_| is_empty_body) {
        // The edit reaches over the next statement, which becomes the body.
        let candidate = out.add([Edit::new(node.span(), ""), Edit::insert(next.end(), "")], 4);
        candidate.purpose = Some(purpose::EMPTY_BODY);
        candidate.is_evident = next.is(Role::Block) || next.indent() > node.parent().indent();
    }
}

/// `cin` reads a row of digits with no spaces as one number.
pub fn digits_read_apart<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    if let Some([stream, _, cell]) = node.binary().filter(|_| node.operator() == ">>")
        && stream.has_text("cin std::cin")
        && node.parent().is(Role::ExpressionStatement)
        && cell.indexing().1.len() == 2
        && context.variables.element_of(cell) != Element::Character
    {
        let text = format!("{{ char digit; {} >> digit; {} = digit - '0'; }}", stream.text(), cell.text());
        out.add([Edit::new(node.parent().span(), text)], 0).proves = Some("digits-as-numbers");
    }
}

/// `a < b && b < c` for `a < b < c`.
pub fn chained_comparison<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some([left, ..]) = node.binary().filter(|_| node.is_cpp() && node.has_operator(COMPARISONS))
        && let Some([_, _, middle]) = left.binary().filter(|_| left.precedence() == node.precedence())
    {
        let again = Edit::insert(left.end(), format!("{}{}", node.spaced("&&"), middle.text()));
        out.add([again], -8).is_for_trap(purpose::CHAINED_COMPARISON);
    }
}

/// `c == 'a' || c == 'e'` for `c == 'a' || 'e'`, and for `c == ('a' || 'e')`.
pub fn bare_alternative<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let is_or = |it: &Node| it.has_operator("|| or");
    if !is_or(&node) || is_or(&node.parent()) || node.span().len() > MAX_EDIT_BYTES {
        return;
    }
    let compared = |it: Node<'a>| it.binary().filter(|_| it.operator() == "==");
    let outer = compared(node.parent().parent()).filter(|it| it[2].inner() == node);
    let mut subject = outer.map(|[left, ..]| left.text());
    let mut edits = Vec::new();
    let is_side = |it: &Node| it.ancestors().take_while(|it| node.contains(*it)).all(|it| is_or(&it));
    for side in node.descendants().filter(is_side) {
        if matches!(side.role(), Role::Character | Role::Number | Role::String) {
            edits.extend(subject.map(|it| Edit::insert(side.start(), format!("{it}{}", node.spaced("==")))));
        }
        subject = compared(side.inner()).map(|[left, ..]| left.text()).or(subject);
    }
    if !edits.is_empty() {
        edits.extend(outer.map(|[left, _, right]| Edit::new(left.start()..right.start(), "")));
        out.add(edits, -8).is_for_trap(purpose::BARE_ALTERNATIVE);
    }
}

/// `x * x` for `x ^ 2`.
pub fn square<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some([left, _, right]) = node.binary().filter(|_| node.operator() == "^")
        && let Some(two) = right.descendants().find(|it| it.is_leaf()).filter(|it| it.text() == "2")
    {
        // In `a + x ^ 2`, the grammar has `a + x` on the left.
        let mut rightmost = std::iter::successors(Some(left), |it| Some(it.binary()?[2]));
        let base = rightmost.find(|it| !it.is(Role::Binary)).unwrap_or(left);
        let edit = Edit::new(left.end()..two.end(), format!("{}{}", node.spaced("*"), base.text()));
        out.add([edit], 0).purpose = Some(purpose::POWER);
    }
}

/// `main` returns an answer, or 1.
pub fn exit_status<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_end =
        node.is(Role::Return) && node.function().is_some_and(|it| it.name() == "main") && node.is_cpp();
    let status =
        if node.callee() == "exit" { node.arguments().pop() } else { node.first_part().filter(|_| is_end) };
    if let Some(status) =
        status.filter(|it| it.inner().text() != "0" && context.outputs.is_empty() && !context.has_crashed)
    {
        out.add([Edit::new(status.span(), "0")], 0).purpose = Some(purpose::EXIT_STATUS);
    }
}
