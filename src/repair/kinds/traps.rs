//! What looks right in a language, and means something else.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{LOGICAL, TIGHTEST};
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
        out.add([Edit::new(node.span(), rows)], -10).purpose = is_list.then_some(purpose::SHARED_ROWS);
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
        out.add([Edit::new(node.span(), equals)], -10).purpose =
            (is_string(left) || is_string(right)).then_some(purpose::STRING_IDENTITY);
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
    if parent.has_operator("== != -") {
        let digit = node.text().trim_matches(['\'', '"']);
        let other = if node.is(Role::Number) { format!("'{digit}'") } else { digit.into() };
        if has_word("0 1", digit) && node.is_leaf() && parent.children().any(may_be_text) {
            out.add([Edit::new(node.span(), other)], 16).proves =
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
        out.add([Edit::new(node.span(), ""), Edit::insert(next.end(), "")], 4);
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
