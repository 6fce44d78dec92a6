//! Reading expressions and statements alike in every grammar, and writing new ones with the right parentheses.

use crate::source::{Edit, Grammar, Node, Role, has_word};

/// From the loosest to the tightest. In Python a comparison is looser than `|`, which changes little here.
const PRECEDENCE: [&str; 10] =
    ["|| or", "&& and", "|", "^", "&", "== != in is", "< <= > >=", "<< >>", "+ -", "* / // %"];
pub const COMPARISONS: &str = "< <= > >= == !=";
pub const ORDERINGS: &str = "< <= > >=";
pub const LOGICAL: &str = "&& || and or";
/// The precedence of a name, a call or anything in brackets.
pub const TIGHTEST: usize = PRECEDENCE.len() + 2;
/// The most nodes of one sort that an edit draws on, on each side of its place. This keeps the work for each
/// node of a long source as small as in a short one.
const NEAREST_NODES: usize = 64;

/// Of nodes in preorder, those nearest to this one.
pub fn near<'a>(nodes: &[Node<'a>], at: Node) -> impl Iterator<Item = Node<'a>> + Clone {
    let before = nodes.partition_point(|it| it.index < at.index);
    let start = before.saturating_sub(NEAREST_NODES).min(nodes.len().saturating_sub(2 * NEAREST_NODES));
    nodes[start..].iter().copied().take(2 * NEAREST_NODES)
}

pub fn precedence_of(operator: &str) -> usize {
    let word = operator.rsplit(' ').next().unwrap_or(operator);
    PRECEDENCE.iter().position(|level| has_word(level, word)).map_or(0, |level| level + 1)
}

/// The name in a definition or a declarator.
pub fn declared_name(node: Node) -> Option<Node> {
    let inner = ["name", "declarator"].into_iter().find_map(|field| node.child(field));
    match inner.or_else(|| node.first_part().filter(|_| node.kind() == "reference_declarator")) {
        Some(inner) => declared_name(inner),
        None => (node.is_leaf() || node.kind() == "operator_name").then_some(node),
    }
}

impl<'a> Node<'a> {
    pub(super) fn is_python(self) -> bool {
        self.tree.grammar == Grammar::Python
    }

    pub(super) fn is_java(self) -> bool {
        self.tree.grammar == Grammar::Java
    }

    pub(super) fn is_cpp(self) -> bool {
        self.tree.grammar == Grammar::Cpp
    }

    /// This and the next three take words with a space between each two.
    pub(super) fn has_text(self, words: &str) -> bool {
        has_word(words, self.text())
    }

    pub(super) fn has_kind(self, words: &str) -> bool {
        has_word(words, self.kind())
    }

    pub(super) fn has_field(self, words: &str) -> bool {
        has_word(words, self.field())
    }

    pub(super) fn has_operator(self, words: &str) -> bool {
        has_word(words, self.operator())
    }

    /// The left side, the operator and the right side, also of an assignment.
    pub(super) fn binary(self) -> Option<[Self; 3]> {
        let mut children = matches!(self.role(), Role::Binary | Role::Assignment).then(|| self.children())?;
        let three = [children.next()?, children.next()?, children.next()?];
        children.next().is_none().then_some(three)
    }

    /// Empty if it has none.
    pub(super) fn operator(self) -> &'a str {
        self.binary().map_or("", |[_, operator, _]| operator.text())
    }

    /// What is indexed, and all its indices: `a`, `i` and `j` for `a[i][j]`.
    pub(super) fn indexing(self) -> (Self, Vec<Self>) {
        let Some(&[inner, index]) = self.is(Role::Subscript).then(|| self.parts()).as_deref() else {
            return (self, Vec::new());
        };
        let (base, mut indices) = inner.indexing();
        indices.extend(if index.kind() == "subscript_argument_list" { index.parts() } else { vec![index] });
        (base, indices)
    }

    /// The subscripts that it is the base of, innermost first: `a[i]` and `a[i][j]` for `a`.
    pub(super) fn subscripts(self) -> impl Iterator<Item = Self> {
        self.ancestors().take_while(move |it| it.is(Role::Subscript) && it.start() == self.start())
    }

    pub(super) fn is_assigned(self) -> bool {
        self.parent().is(Role::Increment) || self.parent().is(Role::Assignment) && self.field() == "left"
    }

    /// Without the parentheses around it, if it has any.
    pub(super) fn inner(self) -> Self {
        self.first_part().filter(|_| self.is(Role::Parenthesized)).unwrap_or(self)
    }

    /// The name that it defines or declares, or else empty.
    pub(super) fn name(self) -> &'a str {
        declared_name(self).map_or("", Node::text)
    }

    pub(super) fn is_index(self) -> bool {
        let parent = self.parent();
        parent.kind() == "subscript_argument_list"
            || parent.is(Role::Subscript) && parent.start() != self.start()
    }

    /// The last name of what a call calls: `sqrt` in `Math.sqrt(x)`. Empty if this is no call.
    pub(super) fn callee(self) -> &'a str {
        let before = self.children().take_while(|it| self.is(Role::Call) && it.field() != "arguments").last();
        before.and_then(|it| it.descendants().next_back()).map_or("", Node::text)
    }

    pub(super) fn arguments(self) -> Vec<Self> {
        self.child("arguments").map(Node::parts).unwrap_or_default()
    }

    pub(super) fn integer(self) -> Option<i64> {
        let is_number = self.is(Role::Number) || self.is(Role::Unary);
        is_number.then(|| self.text())?.parse().ok().filter(|number: &i64| number.unsigned_abs() < 1 << 40)
    }

    /// What stands between the quotes of a literal, and where that starts.
    pub(super) fn content(self) -> Option<(usize, &'a str)> {
        let text = Some(self.text()).filter(|_| self.is(Role::String) || self.is(Role::Character))?;
        let open = text.find(['"', '\''])? + 1;
        Some((self.start() + open, text.get(open..text.len() - 1)?))
    }

    /// A name from the library of C++, as this source must write it.
    pub(super) fn in_std(self, name: &str) -> String {
        let root = self.tree.root();
        format!("{}{name}", if root.mentions("std") && !root.mentions("namespace") { "std::" } else { "" })
    }

    /// The edit that lets a source in C or C++ call what this header declares, unless it can already.
    pub(super) fn header(self, name: &str) -> Option<Edit> {
        let has_it = self.tree.root().mentions(&format!("<{name}.h> <c{name}> <bits/stdc++.h>"));
        let first = || {
            self.tree
                .root()
                .children()
                .find(|it| it.kind() == "preproc_include")
                .filter(|it| it.start() < self.start())
        };
        (self.is_cpp() && !has_it)
            .then(|| Edit::insert(first().map_or(0, Node::start), format!("#include <{name}.h>\n")))
    }

    /// The `if`s of an `if … else if …` from this one on, and then its last `else`.
    pub(super) fn if_chain(self) -> impl Iterator<Item = Self> {
        let next = |it: &Self| {
            let other =
                it.child("alternative").or(it.next_part().filter(|next| next.field() == "alternative"))?;
            Some(if other.kind() == "else_clause" && !it.is_python() { other.first_part()? } else { other })
        };
        std::iter::successors(Some(self), move |it| next(it).filter(|_| it.is(Role::If)))
    }

    /// Whether it is a whole `if` statement with no last `else`.
    pub(super) fn lacks_else(self) -> bool {
        self.parent().is(Role::Block) && self.if_chain().all(|it| it.is(Role::If))
    }

    /// Whether it is the whole condition of a statement or of a conditional expression.
    pub(super) fn is_condition(self) -> bool {
        let parent = self.parent();
        let is_wrapper =
            |it: Self| it.is(Role::Parenthesized) && matches!(it.parent().role(), Role::If | Role::While);
        let is_wrapper = |it: Self| !self.is_python() && is_wrapper(it);
        let is_pythons = parent.kind() == "if_clause"
            || self.is_python() && parent.is(Role::Conditional) && parent.parts().get(1) == Some(&self);
        let is_own = self.field() == "condition" && !is_wrapper(self) && !self.is(Role::Arguments);
        !self.is(Role::Token) && (is_own || is_pythons || is_wrapper(parent))
    }

    pub(super) fn is_loop(self) -> bool {
        matches!(self.role(), Role::For | Role::ForEach | Role::While | Role::MacroLoop)
    }

    pub(super) fn is_statement(self) -> bool {
        self.is_loop()
            || matches!(self.role(), Role::ExpressionStatement | Role::If | Role::Return | Role::Jump)
    }

    /// What a loop repeats, or what an `if` guards.
    pub(super) fn body(self) -> Option<Self> {
        self.child("body").or(self.child("consequence"))
    }

    /// Those of a block, or else itself.
    pub(super) fn statements(self) -> Vec<Self> {
        if self.is(Role::Block) { self.parts() } else { vec![self] }
    }

    pub(super) fn next_statement(self) -> Option<Self> {
        self.next_part().filter(|_| self.parent().is(Role::Block))
    }

    pub(super) fn function(self) -> Option<Self> {
        self.ancestors().find(|it| matches!(it.role(), Role::Function | Role::Lambda))
    }

    /// The white space before it, if it starts its line.
    pub(super) fn indent(self) -> Option<&'a str> {
        let before = &self.tree.text[..self.start()];
        let rest = before.trim_end_matches(|c: char| c.is_whitespace() && c != '\n');
        (rest.is_empty() || rest.ends_with('\n')).then(|| &before[rest.len()..])
    }

    /// What parts it from a statement that is put next to it.
    fn separator(self) -> String {
        self.indent().map_or(if self.is_python() { "; " } else { " " }.into(), |indent| format!("\n{indent}"))
    }

    pub(super) fn put_before(self, statement: &str) -> Edit {
        Edit::insert(self.start(), format!("{statement}{}", self.separator()))
    }

    pub(super) fn put_after(self, statement: &str) -> Edit {
        Edit::insert(self.end(), format!("{}{statement}", self.separator()))
    }

    /// Text as a whole statement.
    pub(super) fn as_statement(self, text: &str) -> String {
        format!("{text}{}", if self.is_python() { "" } else { ";" })
    }

    pub(super) fn precedence(self) -> usize {
        match self.role() {
            Role::Binary => precedence_of(self.operator()),
            Role::Unary if self.text().starts_with("not") => precedence_of("and"),
            _ if self.is(Role::Unary) || self.has_kind("cast_expression pointer_expression") => TIGHTEST - 1,
            Role::Assignment | Role::Conditional | Role::Lambda => 0,
            _ => TIGHTEST,
        }
    }

    /// Its text, fit to be an operand of an operator with this precedence.
    pub(super) fn operand(self, precedence: usize) -> String {
        if self.precedence() < precedence { format!("({})", self.text()) } else { self.text().into() }
    }

    /// An edit that puts an expression of this precedence in its place.
    pub(super) fn replaced(self, text: String, precedence: usize) -> Edit {
        let parent = self.parent();
        let is_first = parent.start() == self.start();
        let needed = match parent.role() {
            Role::Binary => parent.precedence() + usize::from(!is_first && !parent.has_operator(LOGICAL)),
            Role::Subscript | Role::Member | Role::Call if is_first => TIGHTEST,
            _ if parent.precedence() == TIGHTEST - 1 || parent.is(Role::Unary) => parent.precedence(),
            _ => 0,
        };
        Edit::new(self.span(), if precedence < needed { format!("({text})") } else { text })
    }

    /// An edit that puts a part of it in its place.
    pub(super) fn reduced_to(self, part: Self) -> Edit {
        self.replaced(part.text().into(), part.precedence())
    }

    /// An operator with the spaces that the author puts around operators.
    pub(super) fn spaced(self, operator: &str) -> String {
        let space = if self.tree.is_spaced || operator.starts_with(char::is_alphabetic) { " " } else { "" };
        format!("{space}{operator}{space}")
    }

    /// An edit that makes it the left operand of a new operator.
    pub(super) fn followed_by(self, operator: &str, right: &str) -> Edit {
        self.replaced_by_operation(self, operator, right)
    }

    fn replaced_by_operation(self, left: Self, operator: &str, right: &str) -> Edit {
        let precedence = precedence_of(operator);
        self.replaced(format!("{}{}{right}", left.operand(precedence), self.spaced(operator)), precedence)
    }

    /// An edit that adds a number to it, and folds that into a number that it has already.
    pub(super) fn shifted(self, by: i64) -> Edit {
        if let Some(number) = self.integer() {
            return Edit::new(self.span(), (number + by).to_string());
        }
        let sign = if self.operator() == "-" { -1 } else { 1 };
        let folded = |[left, _, right]: [Self; 3]| Some((left, by + sign * right.integer()?));
        match self.binary().filter(|_| self.has_operator("+ -")).and_then(folded).unwrap_or((self, by)) {
            (rest, 0) => self.reduced_to(rest),
            (rest, sum) => {
                self.replaced_by_operation(rest, if sum < 0 { "-" } else { "+" }, &sum.abs().to_string())
            }
        }
    }
}

/// Edits that put each in the other's place.
pub fn swapped(one: Node, other: Node) -> Vec<Edit> {
    vec![Edit::new(one.span(), other.text()), Edit::new(other.span(), one.text())]
}
