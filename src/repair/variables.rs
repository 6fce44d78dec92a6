//! The variables of a source, where each is in scope, and roughly its type. A wrong guess costs only time.

use std::collections::{HashMap, HashSet};

use super::expression::{COMPARISONS, LOGICAL, declared_name, near};
use crate::source::{Node, Role, Tree, has_word, is_in_name};

/// The most variables of one scope that are offered, on each side of a place.
const NEAREST_VARIABLES: usize = 32;
const NUMBERS: &str = "int long short signed unsigned size_t ll LL lint ull int64_t uint64_t __int64 byte double \
                       float Integer Long";
/// From the narrowest to the widest.
const NUMBER_TYPES: [&str; 6] = ["char", "int", "long", "long long", "float", "double"];
/// Each of these in a type is one level of indexing.
const CONTAINERS: &str = "vector array deque set map unordered_set unordered_map bitset string queue stack list \
                          List ArrayList LinkedList Set HashSet TreeSet Map HashMap Queue Deque ArrayDeque Stack \
                          BitSet String";
const INTEGER_CALLS: &str = "len size length min max abs int nextInt parseInt ord sum count index indexOf read \
                             get poll pop front top popleft cardinality";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Element {
    Number,
    Character,
    Boolean,
    Other,
    Unknown,
}

pub struct Variable<'a> {
    pub name: Node<'a>,
    /// The node in which it can be used, from its name on.
    pub scope: Node<'a>,
    /// As it is written, without the brackets of an array. Empty in Python.
    pub type_name: &'a str,
    pub element: Element,
    /// How many indices it takes.
    pub depth: usize,
    pub initial: Option<Node<'a>>,
    pub is_constant: bool,
}

#[derive(Default)]
pub struct Variables<'a> {
    /// For the index of each node, those whose scope it is, in preorder.
    by_scope: Vec<Vec<Variable<'a>>>,
    /// For the index of a scope and a name, the first such variable's place in `by_scope`.
    by_name: HashMap<(usize, &'a str), usize>,
    mentions: HashMap<&'a str, Vec<Node<'a>>>,
    /// For the index of each node, the type of its value.
    elements: Vec<Element>,
    /// The indices of the nodes in the value of a constant that gives an array its length.
    sizes: HashSet<usize>,
}

/// Whether this leaf names a variable or a function, and no member of something else.
pub fn is_plain_name(node: Node) -> bool {
    let parent = node.parent();
    let is_member = node.has_field("field attribute name") && parent.first_part() != Some(node);
    let is_keyword_argument = parent.kind() == "keyword_argument" && node.field() == "name";
    node.kind() == "identifier" && !is_member && !is_keyword_argument || is_constructor_argument(node)
}

/// Whether this is a name where it is declared, or lies in a type.
pub fn is_declared_here(node: Node) -> bool {
    let parent = node.parent();
    let is_name = node.field() == "declarator" || node.field() == "name" && !parent.is(Role::Call);
    is_name && (declared_name(parent) == Some(node) || parent.is(Role::ForEach))
        || parent.kind().ends_with("parameters")
}

/// The grammar takes `vector<int> v(n);` for the declaration of a function.
pub fn is_constructor_argument(node: Node) -> bool {
    let declarator = node.parent().parent().parent();
    node.kind() == "type_identifier"
        && node.parent().parts().len() == 1
        && declarator.kind() == "function_declarator"
        && declarator.parent().is(Role::Declaration)
        && node.function().is_some()
}

impl<'a> Variables<'a> {
    /// Those that these nodes of the tree declare.
    pub fn new(tree: &'a Tree<'a>, nodes: &[Node<'a>]) -> Self {
        let mut variables = Self::default();
        variables.by_scope.extend(tree.root().descendants().map(|_| Vec::new()));
        let is_name = |node: &&Node| node.is_leaf() && (node.is(Role::Name) || is_plain_name(**node));
        for &node in nodes.iter().filter(is_name) {
            variables.mentions.entry(node.text()).or_default().push(node);
        }
        for &node in nodes {
            let declared =
                if node.is_python() { variables.bound_by(node) } else { variables.declared_by(node) };
            declared.into_iter().for_each(|variable| variables.add(variable));
        }
        // The type of an expression follows from those of its parts, which come after it.
        variables.elements = vec![Element::Other; variables.by_scope.len()];
        for node in tree.root().descendants().rev() {
            variables.elements[node.index] = variables.infer_element(node);
        }
        variables
    }

    fn add(&mut self, variable: Variable<'a>) {
        let (name, scope) = (variable.name.text(), variable.scope);
        let is_size = || self.mentions(name).iter().any(|&it| is_array_length(it));
        let size = variable.initial.filter(|_| variable.is_constant && variable.depth == 0 && is_size());
        self.sizes.extend(size.into_iter().flat_map(Node::descendants).map(|it| it.index));
        self.by_name.entry((scope.index, name)).or_insert(self.by_scope[scope.index].len());
        self.by_scope[scope.index].push(variable);
    }

    /// The variable that this node of C, C++ or Java declares, if any.
    fn declared_by(&self, node: Node<'a>) -> Option<Variable<'a>> {
        let (parent, is_name) = (node.parent(), node.is(Role::Name));
        let is_untyped = node.field() == "parameters"
            || parent.has_kind("structured_binding_declarator inferred_parameters");
        if is_name && parent.parent().is(Role::MacroLoop) && parent.first_part() == Some(node) {
            let is_new = self.named(node).is_none_or(|old| old.depth == 0 && node.next_part().is_some());
            is_new.then(|| Variable::untyped(node, parent.parent(), Element::Number))
        } else if node.field() == "name" && parent.kind() == "preproc_def" {
            let initial = Some(parent.descendants().find(|it| it.is(Role::Number))?);
            Some(Variable {
                initial,
                is_constant: true,
                ..Variable::untyped(node, node.tree.root(), Element::Number)
            })
        } else if is_name && is_untyped {
            Some(Variable::untyped(node, scope_of(parent), Element::Unknown))
        } else {
            let is_function = parent.is(Role::Function)
                || node.kind() == "function_declarator" && node.function().is_none();
            (node.has_field("declarator name") && !is_function && !parent.is(Role::Call))
                .then(|| self.typed(node))?
        }
    }

    fn typed(&self, declarator: Node<'a>) -> Option<Variable<'a>> {
        let (parent, text) = (declarator.parent(), declarator.tree.text);
        let (type_node, name, initial) =
            (parent.child("type")?, declared_name(declarator)?, declarator.child("value"));
        let (type_name, modifiers) = (type_node.text(), &text[parent.start()..type_node.start()]);
        let words = || type_name.split(|c| !is_in_name(c));
        let element = words().find_map(|word| match word {
            "char" | "string" | "String" => Some(Element::Character),
            "bool" | "boolean" => Some(Element::Boolean),
            "auto" | "var" => Some(Element::Unknown),
            _ => has_word(NUMBERS, word).then_some(Element::Number),
        });
        let element = element.unwrap_or(Element::Other);
        let head = &text[declarator.start()..initial.map_or(declarator.end(), Node::start)];
        let brackets = type_name.matches(['[', '*']).count() + head.matches('[').count();
        let mut depth = brackets
            + usize::from(head.starts_with('*'))
            + words().filter(|it| has_word(CONTAINERS, it)).count();
        if matches!(element, Element::Unknown | Element::Other) {
            depth = depth.max(self.depth_in_use(name));
        }
        let is_constant = modifiers.contains("const") || modifiers.contains("final") && depth == 0;
        Some(Variable { name, scope: scope_of(parent), type_name, element, depth, initial, is_constant })
    }

    /// The variable that this node of Python gives its first value, if any.
    fn bound_by(&self, name: Node<'a>) -> Option<Variable<'a>> {
        let whole = name.ancestors().take_while(|it| it.kind().contains("pattern")).last().unwrap_or(name);
        let (binder, kind) = (whole.parent(), whole.parent().kind());
        let is_target = whole.field() == "left" && (kind == "assignment" || kind.starts_with("for"));
        let is_parameter =
            kind.ends_with("parameters") || kind.ends_with("_parameter") && binder.parts()[0] == name;
        if !name.is(Role::Name) || !is_target && !is_parameter || name.has_text("self _") {
            return None;
        }
        let scope = if kind == "for_in_clause" {
            binder.parent()
        } else {
            name.function().unwrap_or(name.tree.root())
        };
        (!self.by_name.contains_key(&(scope.index, name.text()))).then(|| {
            let initial = binder.child("right").filter(|_| whole == name && binder.is(Role::Assignment));
            let is_list = initial.is_some_and(|it| it.text().starts_with(['[', '{']));
            let depth = self.depth_in_use(name).max(is_list.into());
            Variable { depth, initial, ..Variable::untyped(name, scope, Element::Unknown) }
        })
    }

    /// The most indices that the name is given, where a loop over it or a method counts as one.
    fn depth_in_use(&self, name: Node<'a>) -> usize {
        let depth = |mention: Node| {
            let whole = mention.subscripts().last().unwrap_or(mention);
            let (parent, call) = (whole.parent(), whole.parent().parent());
            let is_iterated = whole.has_field("right value") && parent.kind().contains("for");
            let is_container =
                parent.is(Role::Member) && parent.start() == whole.start() && call.is(Role::Call);
            mention.subscripts().count() + usize::from(is_iterated || is_container || call.callee() == "len")
        };
        near(self.mentions(name.text()), name).map(depth).max().unwrap_or(0)
    }

    pub fn mentions(&self, name: &str) -> &[Node<'a>] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The mentions of this variable near a node, besides the one that declares it.
    pub fn uses(&self, variable: &Variable<'a>, at: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        near(self.mentions(variable.name.text()), at)
            .filter(move |&it| it != variable.name && variable.is_visible_at(it))
    }

    /// The variable that this name means.
    pub fn named(&self, name: Node<'a>) -> Option<&Variable<'a>> {
        name.is_leaf().then(|| self.lookup(name.text(), name))?
    }

    /// The variable that a name would mean here.
    pub fn lookup(&self, name: &'a str, at: Node<'a>) -> Option<&Variable<'a>> {
        let scopes = at.ancestors().map(|scope| scope.index).filter(|&it| !self.by_scope[it].is_empty());
        let mut same = scopes.filter_map(|it| Some(&self.by_scope[it][*self.by_name.get(&(it, name))?]));
        same.find(|it| it.name == at || it.is_visible_at(at))
    }

    /// The variables of a scope that are declared nearest to a node.
    pub fn declared_in(&self, scope: Node, at: Node) -> &[Variable<'a>] {
        let all = &self.by_scope[scope.index];
        let before = all.partition_point(|it| it.name.index < at.index);
        &all[before.saturating_sub(NEAREST_VARIABLES)..all.len().min(before + NEAREST_VARIABLES)]
    }

    /// The nearest of those that can be named here, in preorder.
    pub fn in_scope(&self, at: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        let declared = at.path().flat_map(|scope| self.declared_in(scope, at));
        let mut visible =
            Vec::from_iter(declared.filter(|it| it.is_visible_at(at)).take(3 * NEAREST_VARIABLES));
        // An inner one hides an outer one.
        visible.sort_by_cached_key(|it| it.name.text());
        visible.dedup_by_key(|it| it.name.text());
        visible.sort_unstable_by_key(|it| it.name.index);
        visible.into_iter()
    }

    /// Whether it is the length of an array, itself or through a constant.
    pub fn is_size(&self, node: Node) -> bool {
        is_array_length(node) || self.sizes.contains(&node.index)
    }

    /// The type of an expression's value. A whole array or string is `Other`.
    pub fn element_of(&self, node: Node) -> Element {
        self.elements[node.index]
    }

    fn infer_element(&self, node: Node<'a>) -> Element {
        let is_logical = || node.has_operator(COMPARISONS) || node.has_operator(LOGICAL);
        let has_other = || node.parts().iter().any(|&part| self.element_of(part) == Element::Other);
        let (base, indices) = node.indexing();
        match node.role() {
            Role::Token => Element::Other,
            Role::Character => Element::Character,
            Role::Boolean => Element::Boolean,
            Role::Unary if node.text().starts_with(['!', 'n']) => Element::Boolean,
            Role::Binary if is_logical() => Element::Boolean,
            Role::Binary | Role::Unary if has_other() => Element::Other,
            Role::Binary | Role::Unary | Role::Number | Role::Increment => Element::Number,
            Role::Parenthesized => self.element_of(node.inner()),
            Role::Call if has_word(INTEGER_CALLS, node.callee()) => Element::Number,
            Role::Call if node.callee() == "charAt" => Element::Character,
            Role::Call if node.is_cpp() => Element::Unknown,
            _ if base.is(Role::Member) || node.is(Role::Conditional) || node.kind() == "cast_expression" => {
                Element::Unknown
            }
            _ => match self.named(base) {
                Some(variable) if variable.depth <= indices.len() => variable.element,
                None if node.ancestors().any(|it| it.is(Role::Macro)) => Element::Unknown,
                _ => Element::Other,
            },
        }
    }

    /// The one of `NUMBER_TYPES` that an expression of C, C++ or Java surely has.
    pub fn type_of(&self, node: Node<'a>) -> Option<&'static str> {
        let named = |name: &str| {
            let words = || name.split(|c| !is_in_name(c));
            let word = words().rev().find(|it| has_word(NUMBERS, it) || *it == "char")?;
            Some(match word {
                _ if words().filter(|&it| it == "long").count() > 1 || has_word("ll LL int64_t", word) => {
                    "long long"
                }
                "double" if name.contains("long") => return None,
                "int" if name.contains("long") => "long",
                _ => NUMBER_TYPES.into_iter().find(|&it| it == word)?,
            })
        };
        let rank = |name: &&str| NUMBER_TYPES.iter().position(|it| it == name);
        match node.role() {
            Role::Binary | Role::Unary if self.element_of(node) == Element::Boolean => None,
            Role::Binary | Role::Unary | Role::Parenthesized => {
                let parts =
                    node.parts().into_iter().map(|it| self.type_of(it)).collect::<Option<Vec<_>>>()?;
                parts.into_iter().chain((!node.is(Role::Parenthesized)).then_some("int")).max_by_key(rank)
            }
            Role::Number if node.text().contains('.') => Some("double"),
            Role::Number => node.text().parse::<i32>().ok().map(|_| "int"),
            _ if node.kind() == "cast_expression" => named(node.child("type")?.text()),
            _ if has_word("size length strlen", node.callee()) || node.text().ends_with(".length") => {
                Some("int")
            }
            _ => named(
                self.named(node.indexing().0).filter(|_| self.element_of(node) != Element::Other)?.type_name,
            ),
        }
    }

    pub fn may_be_number(&self, node: Node<'a>) -> bool {
        matches!(self.element_of(node), Element::Number | Element::Unknown)
    }
}

fn is_array_length(node: Node) -> bool {
    node.path()
        .take(4)
        .any(|it| it.field() == "size" || it.has_kind("dimensions_expr template_argument_list"))
}

/// The node in which a declaration or a parameter holds.
fn scope_of(declaration: Node) -> Node {
    let is_scope = |it: &Node| {
        let is_prototype =
            it.kind() == "function_declarator" && it.ancestors().take(2).any(|it| it.is(Role::Declaration));
        is_prototype
            || it.is_loop()
            || matches!(it.role(), Role::Block | Role::Function | Role::Lambda | Role::Class)
    };
    declaration.path().find(is_scope).unwrap_or(declaration.tree.root())
}

impl<'a> Variable<'a> {
    fn untyped(name: Node<'a>, scope: Node<'a>, element: Element) -> Self {
        Self { name, scope, type_name: "", element, depth: 0, initial: None, is_constant: false }
    }

    /// Whether its type is a template or a string.
    pub fn is_container(&self) -> bool {
        self.type_name.contains('<') || self.type_name.ends_with("tring")
    }

    /// Whether it is a number or an array of them, whose bytes can be copied.
    pub fn is_plain(&self) -> bool {
        self.element != Element::Other && !self.is_container()
    }

    pub fn is_visible_at(&self, node: Node<'a>) -> bool {
        let is_declared = self.name.end() <= node.start()
            && !self.initial.is_some_and(|it| it.contains(node) && !it.is(Role::Lambda));
        // Members, Python's globals and the variables of a comprehension can be used above their declarations.
        let is_hoisted = || {
            self.scope.is(Role::Class)
                || node.is_python() && (self.scope.is(Role::Other) || node.function() != self.name.function())
        };
        self.scope.contains(node) && (is_declared || is_hoisted())
    }

    /// Whether one might be written for the other, and still compile.
    pub fn is_like(&self, other: &Self) -> bool {
        let is_strict = self.name.is_java();
        let fits = match (self.element, other.element) {
            (Element::Unknown, _) | (_, Element::Unknown) => true,
            (Element::Other, _) | (_, Element::Other) => self.type_name == other.type_name,
            (one, other) => one == other || !is_strict,
        };
        fits && self.depth == other.depth
            && (self.is_container() == other.is_container() || self.depth > 1 && !is_strict)
    }
}
