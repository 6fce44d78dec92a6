//! A call that is missing around a value, or before another.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::near;
use crate::repair::purpose;
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role, has_word};

/// Edits that put it in place of the `_` of a pattern.
fn wrapped(node: Node, pattern: &str) -> [Edit; 2] {
    let (before, after) = pattern.split_once('_').unwrap_or_default();
    [Edit::insert(node.start(), before), Edit::insert(node.end(), after)]
}

/// `abs(a - b)` or `max(a - b, 0)`. If the program prints a minus too many, `abs` of any value that is stored.
pub fn sign_dropped<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_offset = node.child("right").is_some_and(|it| it.integer().is_some()) && node.operator() == "-";
    let is_difference =
        node.has_operator("- %") && !is_offset && !node.is_index() && !node.parent().has_operator("+ -");
    let is_stored = node.field() == "value" || node.field() == "right" && node.parent().operator() == "=";
    let is_negative = context.prints_negative();
    if !(is_difference || is_stored && is_negative && !node.is(Role::Number))
        || !context.variables.may_be_number(node)
    {
        return;
    }
    let has_max = node.operator() == "-" && (!node.is_cpp() || node.tree.root().mentions("namespace"));
    let is_real = node.is_cpp() && matches!(context.variables.type_of(node), Some("float" | "double"));
    let (abs, header) = if is_real { ("fabs(_)", "math") } else { ("abs(_)", "stdlib") };
    let header = node.header(header).filter(|_| is_real || !node.tree.root().mentions("namespace"));
    for pattern in [abs, "max(_, 0)"].into_iter().take(1 + usize::from(has_max)) {
        let pattern = format!("{}{pattern}", if node.is_java() { "Math." } else { "" });
        let edits = Vec::from_iter(header.clone().into_iter().chain(wrapped(node, &pattern)));
        out.add(edits, if is_negative { 8 } else { 34 }).is_suspected = is_negative;
    }
}

/// C's `abs` makes an `int` of its argument.
pub fn real_absolute<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_real = |it: &Node<'a>| matches!(context.variables.type_of(*it), Some("float" | "double"));
    if node.is_cpp()
        && node.text().starts_with("abs")
        && node.callee() == "abs"
        && node.arguments().iter().any(is_real)
    {
        let edits = Vec::from_iter(node.header("math").into_iter().chain([Edit::insert(node.start(), "f")]));
        out.add(edits, 4).is_suspected = true;
    }
}

/// `int(input())` for `input()`, and the same for the words of a line.
pub fn text_converted<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (variables, parent) = (&context.variables, node.parent());
    if !node.is_python() || node.field() != "right" || parent.operator() != "=" && !parent.is(Role::ForEach) {
        return;
    }
    let is_words = |it: Node<'a>| {
        it.callee() == "split"
            || variables.named(it).and_then(|it| it.initial).is_some_and(|it| it.callee() == "split")
    };
    let target = parent.first_part().and_then(|it| variables.named(it));
    let is_used_as_text = |it: Node| {
        it.parent().is(Role::Member)
            || it.parent().parts().iter().any(|it| it.is(Role::String)) && it.parent().has_operator("== !=")
    };
    let patterns: &[_] = match () {
        _ if node.callee() == "split" && parent.is(Role::Assignment) && target.is_some() => {
            &["list(map(int, _))", "list(map(float, _))"]
        }
        _ if node.callee() == "split" => &["map(int, _)", "map(float, _)"],
        _ if target.is_none_or(|it| it.depth > 0 || variables.uses(it, node).any(is_used_as_text)) => return,
        _ if has_word("input readline", node.callee())
            || node.is(Role::Subscript) && node.first_part().is_some_and(is_words) =>
        {
            &["int(_)", "float(_)"]
        }
        _ => return,
    };
    let is_named = context.hints.errors.is_some_and(|it| it.contains("TypeError") && it.contains("str"));
    for (pattern, cost) in patterns.iter().zip([0, 8]) {
        out.add(wrapped(node, pattern), cost + if is_named { -6 } else { 10 }).purpose =
            Some(purpose::TEXT_AS_NUMBER);
    }
}

/// The line that Python's `readline` gives ends in a line break.
pub fn line_stripped<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if node.is_python() && has_word("input readline", node.callee()) && node.parent().has_operator("= == !=")
    {
        out.add([Edit::insert(node.end(), ".strip()")], 16);
    }
}

/// Java's `nextInt` leaves the line break after the number, and `nextLine` then reads only that.
pub fn rest_of_line<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(name) = node.child("name").filter(|it| node.is_java() && it.text() == "nextLine") else {
        return;
    };
    let reads = ["nextInt", "nextLong", "nextDouble", "next", "nextLine"]
        .map(|it| near(context.variables.mentions(it), node));
    let last = reads.into_iter().flatten().filter(|it| it.index < node.index).max_by_key(|it| it.index);
    let Some(number) = last.filter(|it| !it.has_text("next nextLine") && !node.parent().is_statement())
    else {
        return;
    };
    let outside = number
        .ancestors()
        .take_while(|it| !it.contains(node))
        .filter(|it| it.parent().is(Role::Block))
        .last();
    if let Some(statement) = outside {
        out.insert_statement(statement.put_after(&node.as_statement(node.text())), -4).purpose =
            Some(purpose::REST_OF_LINE);
    }
    out.add([Edit::new(name.span(), "next")], 0).purpose = Some(purpose::REST_OF_LINE);
}

/// `%s` and `>>` stop at the first space.
pub fn whole_line<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let edits = match node.binary() {
        _ if node.text() == "\"%s\"" && node.parent().parent().callee() == "scanf" => {
            vec![Edit::new(node.span(), r#""%[^\n]""#), Edit::new(node.span(), r#"" %[^\n]""#)]
        }
        Some([stream, _, text])
            if stream.has_text("cin std::cin")
                && text.is(Role::Name)
                && context.variables.element_of(text) == Element::Character =>
        {
            let call = format!(
                "{}({} >> {}, {})",
                node.in_std("getline"),
                stream.text(),
                node.in_std("ws"),
                text.text()
            );
            vec![Edit::new(node.span(), call)]
        }
        _ => Vec::new(),
    };
    edits.into_iter().for_each(|edit| out.add([edit], 8).purpose = Some(purpose::ONE_WORD));
}
