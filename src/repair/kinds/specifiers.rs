//! A call of `scanf` or `printf` whose format and arguments do not fit each other, or the input.

use std::ops::Range;

use crate::repair::candidate::Candidates;
use crate::repair::context::Context;
use crate::repair::print::{Hole, Print};
use crate::repair::purpose;
use crate::repair::variables::Element;
use crate::source::{Edit, Node, Role, has_word};

/// For each type, the specifiers that read it and those that print it. The first of each is the usual one.
const SPECIFIERS: [(&str, &str, &str); 6] = [
    ("char", "c", "c d i u x"),
    ("int", "d i u x o hd hu", "d i u x X o c hd hu ld lu zu"),
    ("long", "ld li lu lld llu", "ld li lu lx lld llu zu"),
    ("long long", "lld lli llu ld lu", "lld lli llu llx ld lu"),
    ("float", "f g e", "f lf g lg e"),
    ("double", "lf lg le", "f lf g lg e"),
];
/// The most arguments of one `scanf` that are put in another order.
const MAX_MOVED: usize = 8;

/// Where each specifier of such a call lies, with its argument if there is one.
pub fn specifiers(call: Node) -> Option<Vec<(Range<usize>, Option<Node>)>> {
    let mut arguments =
        (call.is_cpp() && has_word("printf scanf", call.callee())).then(|| call.arguments())?.into_iter();
    let format = arguments
        .next()
        .filter(|it| it.is(Role::String) && !it.text().contains("%[") && !it.text().contains("%*"))?;
    let span = |hole| if let Hole::Specifier(span) = hole { Some((span, arguments.next())) } else { None };
    Print::format(format).holes.into_iter().map(span).collect()
}

fn without_address(argument: Node) -> Node {
    argument.first_part().filter(|_| argument.text().starts_with('&')).unwrap_or(argument)
}

/// `scanf` takes the address of a number, and `printf` the number.
pub fn address_taken<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_number =
        |it: Node| matches!(context.variables.element_of(it), Element::Number | Element::Character);
    let arguments = specifiers(node)
        .into_iter()
        .flatten()
        .filter(|it| !node.tree.text[it.0.clone()].ends_with(['s', 'p']));
    let edits = Vec::from_iter(arguments.filter_map(|it| it.1).filter_map(|it| match node.callee() {
        "scanf" => (is_number(it) && !it.is(Role::Binary)).then(|| Edit::insert(it.start(), "&")),
        _ => (without_address(it) != it).then(|| Edit::new(it.start()..it.start() + 1, "")),
    }));
    if !edits.is_empty() {
        out.add(edits, -8).is_for_trap(purpose::ADDRESS);
    }
}

/// `%f` for `%d`, where the value is a `float`.
pub fn specifier_of_the_type<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_read = node.callee() == "scanf";
    let mended = |(span, argument): (Range<usize>, Option<Node<'a>>)| {
        let (old, name) =
            (&node.tree.text[span.clone()], context.variables.type_of(without_address(argument?))?);
        let &(_, read, printed) = SPECIFIERS.iter().find(|it| it.0 == name)?;
        let (fitting, letters) = (if is_read { read } else { printed }, old.find(char::is_alphabetic)?);
        let (usual, precision) = (fitting.split(' ').next()?, old.find('.').unwrap_or(letters));
        let is_wrong = !has_word(fitting, &old[letters..]) || is_read && precision < letters;
        let kept = if usual.ends_with('f') && !is_read { letters } else { precision };
        is_wrong.then(|| Edit::new(span.start + kept..span.end, usual))
    };
    let edits = Vec::from_iter(specifiers(node).into_iter().flatten().filter_map(mended));
    if !edits.is_empty() {
        out.add(edits, -4).is_for_trap(purpose::SPECIFIER);
    }
}

/// A value for a specifier that has none.
pub fn argument_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let is_short = specifiers(node).is_some_and(|all| all.last().is_some_and(|it| it.1.is_none()));
    let Some(last) = node.arguments().pop().filter(|_| is_short) else { return };
    for variable in
        context.variables.in_scope(node).filter(|it| it.depth == 0 || it.element == Element::Character)
    {
        let address = if node.callee() == "scanf" && variable.depth == 0 { "&" } else { "" };
        out.add([Edit::insert(last.end(), format!(", {address}{}", variable.name.text()))], 4);
    }
}

/// `"%d %d"` for `"%d,%d"` or `"n = %d"`, and the other way round where the input has a sign between its numbers.
pub fn format_of_the_input<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let Some(all) = specifiers(node).filter(|all| node.callee() == "scanf" && !all.is_empty()) else {
        return;
    };
    let (format, parts) =
        (node.arguments()[0], Vec::from_iter(all.iter().map(|it| &node.tree.text[it.0.clone()])));
    let has_signs = Print::format(format).texts().iter().any(|run| !run.trim().is_empty());
    let signs =
        [",", ":", "/"].into_iter().filter(|&sign| context.hints.input.contains(sign) && parts.len() > 1);
    for separator in signs.chain(has_signs.then_some(" ")) {
        out.add([Edit::new(format.span(), format!("\"{}\"", parts.join(separator)))], 0).purpose =
            Some(purpose::INPUT_FORMAT);
    }
}

/// The values are read in another order. Two that change places are an edit of another kind.
pub fn argument_moved<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    let all = specifiers(node).filter(|all| node.callee() == "scanf" && all.len() <= MAX_MOVED);
    let arguments = Vec::from_iter(all.into_iter().flatten().filter_map(|it| it.1));
    for part in (3..=arguments.len()).flat_map(|length| arguments.windows(length)) {
        for by in [1, part.len() - 1] {
            let moved = part.iter().zip(part.iter().cycle().skip(by));
            out.add(Vec::from_iter(moved.map(|(old, new)| Edit::new(old.span(), new.text()))), 22);
        }
    }
}

/// At the end of the input `scanf` gives -1, which is true.
pub fn read_counted<'a>(node: Node<'a>, _: &Context<'a>, out: &mut Candidates) {
    if let Some(all) = specifiers(node).filter(|_| node.callee() == "scanf" && node.is_condition()) {
        out.add([node.followed_by("==", &all.len().to_string())], 4);
    }
}

/// A `scanf` for a local variable that is used, and never gets a value.
pub fn read_added<'a>(node: Node<'a>, context: &Context<'a>, out: &mut Candidates) {
    let variables = &context.variables;
    let is_bare = node.is(Role::Name)
        && node.field() == "declarator"
        && node.parent().is(Role::Declaration)
        && node.is_cpp();
    let Some(variable) = variables.named(node).filter(|it| is_bare && it.name.function().is_some()) else {
        return;
    };
    let may_set = |it: Node| {
        it.is_assigned()
            || it.parent().operator() == ">>"
            || it.parent().text().starts_with('&')
            || it.parent().is(Role::Arguments)
    };
    if !variables.uses(variable, node).any(may_set)
        && let Some(first) = variables.uses(variable, node).next()
        && let Some(user) = first.ancestors().find(|it| it.parent() == variable.scope && !it.contains(node))
        && let Some((_, read, _)) = SPECIFIERS.iter().find(|it| Some(it.0) == variables.type_of(first))
    {
        let specifier = read.split(' ').next().unwrap_or(read);
        let read = if node.tree.root().mentions("cin") {
            format!("{} >> {};", node.in_std("cin"), node.text())
        } else {
            format!("scanf(\"%{specifier}\", &{});", node.text())
        };
        out.insert_statement(user.put_before(&read), -2).purpose = Some(purpose::USED_TOO_EARLY);
    }
}
