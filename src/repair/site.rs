//! The place at which an edit can be switched on while the program runs.

use std::ops::Range;

use super::context::Context;
use super::expression::declared_name;
use super::variables::is_constructor_argument;
use crate::source::{Edit, Grammar, Node, Role};

#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// The text that is written again with the edit in it.
    pub span: Range<usize>,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// A new statement, where the span is empty.
    Insertion,
    Statement,
    Condition,
    /// An expression whose value is used.
    Value,
    /// The last part of the head of a `for`.
    Update,
    /// The initial value of a global array or number, which C wants to be constant. The edited value is
    /// copied over it before `main` starts.
    Global {
        name: Range<usize>,
        constant: Option<Range<usize>>,
        declaration_end: usize,
    },
}

impl Site {
    /// For an edit of a declaration, which cannot be switched apart from the statements that use it.
    pub fn block_of(declaration: Node) -> Option<Self> {
        let block = declaration.parent();
        block.is(Role::Block).then(|| Self { span: block.span(), form: Form::Statement })
    }
}

/// `None` if the edit needs a build of its own.
pub fn of(edits: &[Edit], context: &Context) -> Option<Site> {
    let start = edits.iter().map(|edit| edit.span.start).min()?;
    let end = edits.iter().map(|edit| edit.span.end).max()?;
    // Python is quick to compile each whole text, so an edit adds nothing to a switch.
    if context.tree.grammar == Grammar::Python {
        return Some(Site { span: 0..0, form: Form::Insertion });
    }
    // An edit may take the spaces after a statement with it.
    let last = start + context.tree.text[start..end].trim_end_matches(' ').len();
    let path = Vec::from_iter(context.tree.nodes_around(start..last));
    if path.iter().any(|node| node.is(Role::Macro)) {
        return None;
    } else if context.tree.grammar == Grammar::Cpp && !path.iter().any(|node| node.is(Role::Block)) {
        let initial = path.iter().rfind(|node| node.field() == "value")?;
        let variable = context.variables.named(declared_name(initial.parent())?)?;
        if variable.is_constant && variable.depth == 0 {
            return None;
        } else if variable.is_plain() && !variable.scope.is(Role::Class) {
            return Some(global(*initial, variable.name));
        }
    }
    // Neither a length nor a declaration can be switched, unless a smaller part of it can.
    let is_open = |it: &Node| {
        it.field() != "size"
            && it.kind() != "template_argument_list"
            && (!it.is(Role::Declaration) || it.parent().is(Role::For))
    };
    let site = |node: Node| form_of(node).map(|form| Site { span: node.start()..node.end().max(end), form });
    // What is put after a loop is no part of its body, though the two end in the same place.
    let is_after = edits.iter().any(|it| it.span.start == end);
    let is_body = |it: &Node| is_after && it.parent().end() == end && !it.parent().is(Role::Block);
    path.into_iter().take_while(is_open).filter(|it| !is_body(it)).find_map(site)
}

fn global(initial: Node, name: Node) -> Site {
    let declaration = initial.parent().parent();
    let mut modifiers = declaration.children().take_while(|it| it.field() != "declarator");
    let constant = modifiers.find(|it| it.text().starts_with("const")).map(Node::span);
    let form = Form::Global { name: name.span(), constant, declaration_end: declaration.end() };
    Site { span: initial.span(), form }
}

fn form_of(node: Node) -> Option<Form> {
    let parent = node.parent();
    let holder = node.ancestors().find(|it| !it.is(Role::List) && !it.is(Role::Arguments))?;
    let is_declarator = holder.has_kind("init_declarator variable_declarator array_creation_expression");
    let is_initial = is_declarator && (node.field() == "value" || parent != holder);
    let is_whole = !matches!(node.role(), Role::List | Role::Arguments | Role::Token | Role::Lambda);
    let is_macro_argument = holder.is(Role::MacroLoop) && parent != holder;
    Some(match () {
        _ if node.is_condition() && !parent.is(Role::Conditional) => Form::Condition,
        _ if node.field() == "update" => Form::Update,
        _ if is_whole && (is_initial || is_macro_argument || is_constructor_argument(node)) => Form::Value,
        _ if node.is_statement() || node.is(Role::Block) => Form::Statement,
        _ => return None,
    })
}
