//! A type that is too narrow for its numbers.

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::expression::{TIGHTEST, declared_name};
use crate::repair::print::{Hole, Print};
use crate::repair::purpose;
use crate::repair::site::{Form, Site};
use crate::source::{Edit, Node, Role, has_word};

/// The edit of the specifier with which `printf` or `scanf` takes this mention.
fn specifier_changed(mention: Node, new: &str) -> Option<Edit> {
    let argument =
        mention.path().take_while(|it| !it.is_index()).find(|it| it.parent().is(Role::Arguments))?;
    let arguments =
        Some(argument.parent()).filter(|it| has_word("printf scanf", it.parent().callee()))?.parts();
    let position = arguments.iter().position(|&it| it == argument)?.checked_sub(1)?;
    let Hole::Specifier(span) = Print::format(arguments[0]).holes.into_iter().nth(position)? else {
        return None;
    };
    let letters = mention.tree.text[span.clone()].find(char::is_alphabetic)?;
    // A product with a fraction is printed as one, whatever the integer's type.
    let is_changed = new == "lf" || mention.tree.text[span.clone()].ends_with(['d', 'i']);
    is_changed.then(|| Edit::new(span.start + letters..span.end, new))
}

/// The type of a declaration, with the specifiers of its variables.
pub fn wider_type<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let (declaration, variables) = (node.parent(), &context.variables);
    if node.field() != "type" || !declaration.is(Role::Declaration) || declaration.parent().is(Role::For) {
        return;
    }
    let names = declaration.children().filter(|it| it.field() == "declarator").filter_map(declared_name);
    let uses =
        Vec::from_iter(names.filter_map(|it| variables.named(it)).flat_map(|it| variables.uses(it, node)));
    let is_sum = uses.iter().any(|it| it.parent().has_operator("+= *= *"));
    let is_whole = uses.iter().any(|it| it.is_index() || it.parent().has_operator("% %= & >> <<"));
    let long = if node.is_java() { "long" } else { "long long" };
    let rows = [
        ("bool short byte", "int", "d", Some(30)),
        ("float", "double", "lf", Some(30)),
        (
            "int",
            long,
            "lld",
            if context.overflows { Some(if is_sum { 0 } else { 10 }) } else { is_sum.then_some(44) },
        ),
        ("int", "double", "lf", (context.has_fractions && !is_whole).then_some(24)),
    ];
    for (old, new, specifier, cost) in rows {
        let Some(cost) = cost.filter(|_| node.has_text(old)) else { continue };
        let specifiers =
            uses.iter().filter(|_| node.is_cpp()).filter_map(|&it| specifier_changed(it, specifier));
        let mut edits = Vec::from_iter(specifiers.chain([Edit::new(node.span(), new)]));
        edits.sort_by_key(|edit| edit.span.start);
        edits.dedup();
        let (candidate, block) = (out.add(edits, cost), declaration.parent());
        candidate.site = block.is(Role::Block).then(|| Site { span: block.span(), form: Form::Statement });
        candidate.purpose = (new == long).then_some(purpose::OVERFLOW);
        candidate.is_suspected = new == long && context.overflows;
    }
}

/// Whether all the numbers in it are surely of these types, or are whole literals.
fn has_only<'a>(node: Node<'a>, types: &str, context: &Context<'a>) -> bool {
    match node.role() {
        Role::Binary | Role::Unary | Role::Parenthesized => {
            node.parts().into_iter().all(|it| has_only(it, types, context))
        }
        Role::Number => node.text().parse::<i32>().is_ok(),
        _ if has_word("size length strlen", node.callee()) || node.text().ends_with(".length") => true,
        _ => context.variables.named(node.indexing().0).is_some_and(|it| {
            let element = it
                .type_name
                .trim_start_matches("std::")
                .trim_start_matches("vector<")
                .trim_end_matches(['[', ']', '>']);
            element.split(' ').all(|word| has_word(types, word))
        }),
    }
}

/// `1LL * a * b`, `1LL << k` and `(double) a / b`.
pub fn wider_operand<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some([left, sign, _]) = node.binary().filter(|_| !node.is_python()) else { return };
    let one = if node.is_java() { "1L" } else { "1LL" };
    let is_overflow = |cost: i32| (if context.overflows { 2 } else { cost }, purpose::OVERFLOW);
    let (text, (cost, purpose)) = match sign.text() {
        "<<" if left.text() == "1" => (one.into(), is_overflow(12)),
        "*" if left.operator() != "*"
            && !node.ancestors().take(3).any(Node::is_index)
            && (context.overflows || node.parent().operator() == "%")
            && has_only(node, "int", context) =>
        {
            (format!("{one}{}{}", node.spaced("*"), left.text()), is_overflow(24))
        }
        "/" if (context.has_fractions || node.tree.root().mentions("double float"))
            && has_only(node, "int long short unsigned", context) =>
        {
            let text = if left.is(Role::Number) {
                format!("{}.0", left.text())
            } else {
                format!("(double) {}", left.operand(TIGHTEST))
            };
            (text, (if context.has_fractions { 4 } else { 16 }, purpose::INTEGER_DIVISION))
        }
        _ => return,
    };
    out.add([Edit::new(left.span(), text)], cost).purpose = Some(purpose);
}
