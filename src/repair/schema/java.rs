//! What a Java program needs so that one virtual machine can run it many times.

use crate::source::{Edit, Grammar, Node, Role, edited};
use crate::toolchain::Builder;

/// Ends a run that has gone on too long.
const TICK: &str = "pecking.Harness.tick();";

/// The text with a countdown in each loop and method, and no call that ends the machine. No line moves.
/// `None` if it is not Java, or cannot be read.
///
/// A switch also hides from the compiler that a variable is set or a method returns, so it is told again.
pub fn instrumented(builder: &Builder, text: &str) -> Option<String> {
    let source =
        (builder.grammar() == Some(Grammar::Java)).then(|| builder.source().with_text(text.into()))?;
    let tree = builder.tree(&source)?;
    let (mut opening, mut closing) = (Vec::new(), Vec::new());
    for node in tree.root().descendants() {
        let mut enclose = |body: Node, start: String, end: &str| {
            opening.push(Edit::insert(body.start(), start));
            closing.push(Edit::insert(body.end(), end));
        };
        match (node.body(), node.kind()) {
            (Some(body), _) if node.is_loop() => enclose(body, format!("{{ {TICK} "), " }"),
            (Some(body), "method_declaration") => {
                let is_void = node.child("type").is_some_and(|it| it.text() == "void");
                let end = if is_void { " }" } else { " throw new Error(); }" };
                enclose(body, format!("{{ {TICK} if (true) "), end);
            }
            (_, "method_invocation") if node.text().starts_with("System.exit") => {
                opening.extend(node.child("object").map(|it| Edit::new(it.span(), "pecking.Harness")));
            }
            (_, "variable_declarator") if node.child("value").is_none() => {
                opening.extend(default_value(node))
            }
            _ => {}
        }
    }
    // Where blocks end together, the inner one ends first.
    Some(edited(text, closing.iter().rev().chain(&opening)))
}

/// Lets a variable that is declared without a value be read, and be set twice.
fn default_value(declarator: Node) -> Option<Edit> {
    let declaration = Some(declarator.parent()).filter(|it| it.is(Role::Declaration))?;
    if let Some(keyword) = declaration.descendants().find(|it| it.text() == "final" && it.is_leaf()) {
        return (declaration.kind() == "field_declaration").then(|| Edit::new(keyword.span(), ""));
    }
    let value = match declaration.child("type")?.text() {
        _ if declaration.kind() == "field_declaration" => return None,
        _ if declarator.text().ends_with(']') => "null",
        "boolean" => "false",
        "int" | "long" | "short" | "byte" | "char" | "double" | "float" => "0",
        _ => "null",
    };
    Some(Edit::insert(declarator.end(), format!(" = {value}")))
}
