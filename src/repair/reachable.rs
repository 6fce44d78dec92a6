//! The part of a source that can run. A contest template is mostly functions that nothing calls.

use std::collections::{HashMap, HashSet};

use super::expression::declared_name;
use crate::source::{Node, Role, Tree, is_in_name};

/// The language or its library calls these, without the source naming them.
const CALLED_UNNAMED: &str = "main _tmain run compare compareTo equals hashCode toString";

/// The name of a definition that matters only if something names it.
fn definition_name<'a>(node: Node<'a>) -> Option<&'a str> {
    let is_global = || node.parent().is(Role::Declaration) && !node.ancestors().any(|it| it.is(Role::Block));
    let is_definition = match node.role() {
        Role::Function | Role::Macro => true,
        // A class may declare its objects where it is defined, or hold `main`.
        Role::Class => node.is_cpp() && node.field() != "type",
        // A variable that nothing uses may be the very one that was meant, but not a table or a constant.
        _ => node.field() == "declarator" && node.child("value").is_some() && is_global(),
    };
    let name = is_definition.then(|| declared_name(node))??.text();
    let class = node.ancestors().find(|it| it.is(Role::Class));
    let is_special = name.starts_with("operator") || name.ends_with("__");
    let is_constructor = node.is_cpp() && class.is_some_and(|class| class.name() == name);
    (!is_special && !is_constructor).then_some(name)
}

/// In preorder. `entry` is the function that a judge calls.
pub fn nodes<'a>(tree: &'a Tree<'a>, entry: Option<&'a str>) -> Vec<Node<'a>> {
    let mut named: HashSet<&str> = CALLED_UNNAMED.split(' ').chain(entry).collect();
    // The definitions that nothing has named yet.
    let mut unnamed: HashMap<&str, Vec<Node>> = HashMap::new();
    let (mut reached, mut waiting) = (Vec::new(), vec![tree.root()]);
    while let Some(node) = waiting.pop() {
        let has_entry = node.is(Role::Class) && entry.is_some_and(|entry| node.mentions(entry));
        if let Some(name) = definition_name(node).filter(|name| !has_entry && !named.contains(name)) {
            unnamed.entry(name).or_default().push(node);
            continue;
        }
        reached.push(node);
        waiting.extend(node.children());
        if node.is_leaf() && (!node.is(Role::String) || node.text().starts_with('f')) {
            for name in node.text().split(|c| !is_in_name(c)).filter(|name| named.insert(name)) {
                waiting.extend(unnamed.remove(name).unwrap_or_default());
            }
        }
    }
    reached.sort_unstable_by_key(|node| node.index);
    reached
}
