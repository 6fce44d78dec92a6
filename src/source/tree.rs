//! A source's syntax tree, from tree-sitter, with the same roles for the nodes of every grammar.

mod macros;
mod roles;

use std::collections::HashMap;
use std::ops::Range;

use tree_sitter::{Parser, TreeCursor};

use super::{Tokens, edited};
pub use roles::{Grammar, Role};

/// The deepest nesting that is read. It keeps every recursion over the tree shallow.
const MAX_DEPTH: usize = 400;
/// How far among its parent's children a field is looked for. Beyond that lies only a list, which may be long.
const MAX_FIELD_POSITION: usize = 32;

pub struct Tree<'a> {
    pub text: &'a str,
    pub grammar: Grammar,
    /// In preorder, without comments.
    nodes: Vec<NodeData>,
    /// The indices of the leaves with each text.
    leaves: HashMap<&'a str, Vec<usize>>,
    /// Whether the author puts spaces around operators.
    pub is_spaced: bool,
}

struct NodeData {
    kind: &'static str,
    field: &'static str,
    role: Role,
    span: Range<usize>,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub tree: &'a Tree<'a>,
    /// Its place in preorder.
    pub index: usize,
}

/// From a place in the text that was parsed to the same place in the source.
type Offsets<'a> = &'a dyn Fn(usize) -> usize;

fn parse(text: &str, grammar: Grammar) -> Option<tree_sitter::Tree> {
    let language = match grammar {
        Grammar::Cpp => tree_sitter_cpp::LANGUAGE,
        Grammar::Java => tree_sitter_java::LANGUAGE,
        Grammar::Python => tree_sitter_python::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&language.into()).ok()?;
    parser.parse(text, None)
}

impl<'a> Tree<'a> {
    /// What the grammar cannot read becomes a node of the kind `ERROR`. `None` if it is nested too deeply.
    pub fn new(code: &Tokens<'a>, grammar: Grammar) -> Option<Self> {
        // The parser is given a text in which a macro for a loop is a `while`, and no character is invisible.
        let mut edits = if grammar == Grammar::Cpp { macros::loops_as_while(code) } else { Vec::new() };
        edits.extend(code.invisible.iter().cloned());
        edits.sort_by_key(|edit| edit.span.start);
        let mut ends = vec![(0, 0)];
        for edit in &edits {
            let (parsed, source) = ends[ends.len() - 1];
            ends.push((parsed + edit.span.start - source + edit.text.len(), edit.span.end));
        }
        let in_source = |at: usize| {
            let (parsed, source) = ends[ends.partition_point(|&(parsed, _)| parsed <= at) - 1];
            source + at - parsed
        };
        let count = |pieces: [&str; 3]| pieces.map(|it| code.text.matches(it).count()).iter().sum::<usize>();
        let is_spaced = 4 * count([" = ", " + ", " % "]) + 3 >= count(["=", "+", "%"]);
        let mut tree =
            Self { text: code.text, grammar, nodes: Vec::new(), leaves: HashMap::new(), is_spaced };
        tree.add(&mut parse(&edited(code.text, &edits), grammar)?.walk(), None, 0, &in_source)?;
        for (index, leaf) in tree.nodes.iter().enumerate().filter(|(index, node)| node.end == index + 1) {
            tree.leaves.entry(&code.text[leaf.span.clone()]).or_default().push(index);
        }
        Some(tree)
    }

    fn add(
        &mut self,
        cursor: &mut TreeCursor,
        parent: Option<usize>,
        depth: usize,
        offsets: Offsets,
    ) -> Option<()> {
        let node = cursor.node();
        let span = offsets(node.start_byte())..offsets(node.end_byte());
        let Some(text) = self.text.get(span.clone()).filter(|_| !node.kind().contains("comment")) else {
            return Some(());
        };
        let above = parent.map(|index| self.nodes[index].role);
        let role = roles::of(self.grammar, node.kind(), node.is_named(), text, above);
        // The arguments of a macro for a loop are one list.
        let index = parent.filter(|_| node.kind() == "comma_expression" && above == Some(Role::Arguments));
        let index = index.unwrap_or_else(|| {
            let (kind, field) = (node.kind(), cursor.field_name().unwrap_or(""));
            self.nodes.push(NodeData { kind, field, role, span: span.clone(), parent, end: 0 });
            self.nodes.len() - 1
        });
        if depth > MAX_DEPTH {
            return None;
        } else if node.kind() == "preproc_arg" && above == Some(Role::Macro) {
            self.add_macro_body(index, span, depth)?;
        } else if !matches!(role, Role::String | Role::Character) && cursor.goto_first_child() {
            self.add(cursor, Some(index), depth + 1, offsets)?;
            while cursor.goto_next_sibling() {
                self.add(cursor, Some(index), depth + 1, offsets)?;
            }
            cursor.goto_parent();
        }
        self.nodes[index].end = self.nodes.len();
        Some(())
    }

    /// The grammar takes the body of a macro for one token. Most bodies can be read as statements.
    fn add_macro_body(&mut self, parent: usize, span: Range<usize>, depth: usize) -> Option<()> {
        const HEAD: &str = "void f() {";
        let body = parse(&format!("{HEAD}{}\n;}}", &self.text[span.clone()]), Grammar::Cpp)?;
        let block = body.root_node().child(0).and_then(|function| function.child_by_field_name("body"));
        let offsets = |at: usize| (span.start + at.saturating_sub(HEAD.len())).min(span.end);
        let statement = block.filter(|_| !body.root_node().has_error()).and_then(|it| it.named_child(0));
        statement.map_or(Some(()), |it| self.add(&mut it.walk(), Some(parent), depth + 1, &offsets))
    }

    pub fn root(&'a self) -> Node<'a> {
        Node { tree: self, index: 0 }
    }

    /// The nodes that hold this span, innermost first. The root is always the last.
    pub fn nodes_around(&'a self, span: Range<usize>) -> impl Iterator<Item = Node<'a>> {
        let index = self.nodes.partition_point(|node| node.span.start <= span.start).saturating_sub(1);
        Node { tree: self, index }.path().skip_while(move |node| node.end() < span.end && node.index > 0)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index]
    }

    /// The grammar's own name for it.
    pub fn kind(self) -> &'a str {
        self.data().kind
    }

    /// What it is to its parent, such as `condition`, or else empty.
    pub fn field(self) -> &'a str {
        self.data().field
    }

    pub fn role(self) -> Role {
        self.data().role
    }

    pub fn is(self, role: Role) -> bool {
        self.role() == role
    }

    pub fn span(self) -> Range<usize> {
        self.data().span.clone()
    }

    pub fn start(self) -> usize {
        self.data().span.start
    }

    pub fn end(self) -> usize {
        self.data().span.end
    }

    pub fn text(self) -> &'a str {
        &self.tree.text[self.span()]
    }

    /// The root is its own parent.
    pub fn parent(self) -> Self {
        Self { index: self.data().parent.unwrap_or(0), ..self }
    }

    /// From itself up to the root.
    pub fn path(self) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |node| (node.index > 0).then(|| node.parent()))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.path().skip(1)
    }

    /// Itself and all below it, in preorder.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> + Clone {
        (self.index..self.data().end).map(move |index| Self { index, ..self })
    }

    pub fn contains(self, other: Self) -> bool {
        (self.index..self.data().end).contains(&other.index)
    }

    /// With keywords and punctuation.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let at = move |index: usize| (index < self.data().end).then_some(Self { index, ..self });
        std::iter::successors(at(self.index + 1), move |child| at(child.data().end))
    }

    /// Its children, without keywords and punctuation.
    pub fn parts(self) -> Vec<Self> {
        self.children().filter(|child| !child.is(Role::Token)).collect()
    }

    pub fn first_part(self) -> Option<Self> {
        self.children().find(|child| !child.is(Role::Token))
    }

    /// The part of its parent that follows it.
    pub fn next_part(self) -> Option<Self> {
        let end = self.parent().data().end;
        let next = |node: &Self| (node.data().end < end).then_some(Self { index: node.data().end, ..self });
        std::iter::successors(next(&self), next).find(|sibling| !sibling.is(Role::Token))
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().take(MAX_FIELD_POSITION).find(|child| child.field() == field)
    }

    /// Whether one of its leaves is among these words, which have a space between each two.
    pub fn mentions(self, words: &str) -> bool {
        words.split(' ').filter_map(|word| self.tree.leaves.get(word)).any(|leaves| {
            let first = leaves.get(leaves.partition_point(|&index| index < self.index));
            first.is_some_and(|&index| index < self.data().end)
        })
    }

    pub fn is_leaf(self) -> bool {
        self.data().end == self.index + 1
    }
}
