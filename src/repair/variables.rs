//! The variables of a source, where each is in scope, and roughly its type. A wrong guess costs only time.

use std::collections::{HashMap, HashSet};

use super::expression::{COMPARISONS, LOGICAL, declared_name, near};
use crate::source::{Grammar, Node, Role, Tree, has_word, is_in_name};

/// The most variables of one scope that are offered, on each side of a place.
const NEAREST_VARIABLES: usize = 32;
const NUMBERS: &str = "int long short signed unsigned size_t ll LL lint ull int64_t uint64_t __int64 byte double \
                       float Integer Long";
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
    /// The name of the first field of a class with each text.
    fields: HashMap<&'a str, Node<'a>>,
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
        for &node in
            nodes.iter().filter(|node| node.is_leaf() && (node.is(Role::Name) || is_plain_name(**node)))
        {
            variables.mentions.entry(node.text()).or_default().push(node);
        }
        for &node in nodes {
            if node.is_python() { variables.declare_python(node) } else { variables.declare(node) }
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
        if scope.is(Role::Class) {
            self.fields.entry(name).or_insert(variable.name);
        }
        self.by_name.entry((scope.index, name)).or_insert(self.by_scope[scope.index].len());
        self.by_scope[scope.index].push(variable);
    }

    fn declare(&mut self, node: Node<'a>) {
        let parent = node.parent();
        let untyped = |name, scope, element| Variable {
            name,
            scope,
            type_name: "",
            element,
            depth: 0,
            initial: None,
            is_constant: false,
        };
        if parent.parent().is(Role::MacroLoop) && node.is(Role::Name) && parent.first_part() == Some(node) {
            let is_new = self.named(node).is_none_or(|old| old.depth == 0 && parent.parts().len() > 1);
            if is_new {
                self.add(untyped(node, parent.parent(), Element::Number));
            }
        } else if node.field() == "name" && parent.kind() == "preproc_def" {
            let initial = parent.descendants().find(|it| it.is(Role::Number));
            let constant =
                Variable { initial, is_constant: true, ..untyped(node, node.tree.root(), Element::Number) };
            if initial.is_some() {
                self.add(constant);
            }
        } else if node.is(Role::Name) && parent.has_kind("structured_binding_declarator inferred_parameters")
            || node.is(Role::Name) && node.field() == "parameters"
        {
            self.add(untyped(node, scope_of(parent), Element::Unknown));
        } else if node.has_field("declarator name")
            && let Some(type_node) =
                parent.child("type").filter(|_| !parent.is(Role::Function) && !parent.is(Role::Call))
            && (node.kind() != "function_declarator" || node.function().is_some())
            && let Some(name) = declared_name(node)
        {
            let (type_name, initial) = (type_node.text(), node.child("value"));
            let words = || type_name.split(|c| !is_in_name(c));
            let head = &node.tree.text[node.start()..initial.map_or(node.end(), |it| it.start())];
            let brackets = |text: &str| text.matches(['[', '*']).count();
            let depth = brackets(type_name)
                + head.matches('[').count()
                + usize::from(head.starts_with('*'))
                + words().filter(|word| has_word(CONTAINERS, word)).count();
            let element = words().find_map(|word| match word {
                "char" | "string" | "String" => Some(Element::Character),
                "bool" | "boolean" => Some(Element::Boolean),
                "auto" | "var" => Some(Element::Unknown),
                _ => has_word(NUMBERS, word).then_some(Element::Number),
            });
            let element = element.unwrap_or(Element::Other);
            let depth = if matches!(element, Element::Unknown | Element::Other) {
                depth.max(self.depth_in_use(name))
            } else {
                depth
            };
            let before = &node.tree.text[parent.start()..type_node.start()];
            let is_constant = before.contains("const") || before.contains("final") && depth == 0;
            self.add(Variable {
                name,
                scope: scope_of(parent),
                type_name,
                element,
                depth,
                initial,
                is_constant,
            });
        }
    }

    fn declare_python(&mut self, name: Node<'a>) {
        let is_pattern = |it: &Node| it.kind().contains("pattern");
        let whole = name.ancestors().take_while(is_pattern).last().unwrap_or(name);
        let binder = whole.parent();
        let is_target =
            whole.field() == "left" && (binder.kind() == "assignment" || binder.kind().starts_with("for"));
        let is_parameter = binder.kind().ends_with("parameters")
            || binder.kind().ends_with("_parameter") && binder.parts()[0] == name;
        if !name.is(Role::Name) || !is_target && !is_parameter || name.has_text("self _") {
            return;
        }
        let scope = match binder.kind() {
            "for_in_clause" => binder.parent(),
            _ => name.function().unwrap_or(name.tree.root()),
        };
        if !self.by_name.contains_key(&(scope.index, name.text())) {
            let initial = binder.child("right").filter(|_| whole == name && binder.is(Role::Assignment));
            let is_list = initial.is_some_and(|it| it.text().starts_with(['[', '{']));
            let depth = self.depth_in_use(name).max(is_list.into());
            self.add(Variable {
                name,
                scope,
                type_name: "",
                element: Element::Unknown,
                depth,
                initial,
                is_constant: false,
            });
        }
    }

    /// The most indices that the name is given, where a loop over it or a method counts as one.
    fn depth_in_use(&self, name: Node<'a>) -> usize {
        let depth = |mention: &Node| {
            let is_base = |it: &Node| it.start() == mention.start();
            let indices = mention.ancestors().take_while(|it| it.is(Role::Subscript) && is_base(it));
            let (count, whole) = indices.fold((0, *mention), |(count, _), node| (count + 1, node));
            let parent = whole.parent();
            let is_iterated = whole.has_field("right value") && parent.kind().contains("for");
            let is_container = parent.is(Role::Member) && is_base(&parent) && parent.parent().is(Role::Call);
            count + usize::from(is_iterated || is_container || parent.parent().callee() == "len")
        };
        near(self.mentions(name.text()), name).iter().map(depth).max().unwrap_or(0)
    }

    pub fn mentions(&self, name: &str) -> &[Node<'a>] {
        self.mentions.get(name).map_or(&[], Vec::as_slice)
    }

    /// The mentions of this variable near a node, besides the one that declares it.
    pub fn uses(&self, variable: &Variable<'a>, at: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        let mentions = near(self.mentions(variable.name.text()), at).iter().copied();
        mentions.filter(move |&it| it != variable.name && variable.is_visible_at(it))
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

    /// The first field of this name, in any class.
    pub fn field(&self, name: &str) -> Option<&Variable<'a>> {
        self.named(*self.fields.get(name)?)
    }

    /// The variables of a scope that are declared nearest to a node.
    pub fn declared_in(&self, scope: Node, at: Node) -> &[Variable<'a>] {
        let all = &self.by_scope[scope.index];
        let before = all.partition_point(|it| it.name.index < at.index);
        &all[before.saturating_sub(NEAREST_VARIABLES)..all.len().min(before + NEAREST_VARIABLES)]
    }

    /// The nearest of those that can be named here, in preorder.
    pub fn in_scope(&self, at: Node<'a>) -> impl Iterator<Item = &Variable<'a>> {
        let declared = [at].into_iter().chain(at.ancestors()).flat_map(|scope| self.declared_in(scope, at));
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
        let is_any = |element| node.parts().iter().any(|&part| self.element_of(part) == element);
        match node.role() {
            Role::Token => Element::Other,
            Role::Number | Role::Increment => Element::Number,
            Role::Character => Element::Character,
            Role::Boolean => Element::Boolean,
            Role::Unary if node.text().starts_with(['!', 'n']) => Element::Boolean,
            Role::Binary if node.has_operator(COMPARISONS) || node.has_operator(LOGICAL) => Element::Boolean,
            Role::Binary | Role::Unary => {
                if is_any(Element::Other) {
                    Element::Other
                } else {
                    Element::Number
                }
            }
            Role::Parenthesized => {
                node.parts().first().map_or(Element::Other, |&inner| self.element_of(inner))
            }
            Role::Call if has_word(INTEGER_CALLS, node.callee()) => Element::Number,
            Role::Call if node.callee() == "charAt" => Element::Character,
            Role::Member | Role::Conditional => Element::Unknown,
            Role::Call if node.is_cpp() => Element::Unknown,
            _ if node.kind() == "cast_expression" => Element::Unknown,
            _ => {
                let (base, indices) = node.indexing();
                match self.named(base) {
                    Some(variable) if variable.depth <= indices.len() => variable.element,
                    None if base.is(Role::Member) || node.ancestors().any(|it| it.is(Role::Macro)) => {
                        Element::Unknown
                    }
                    _ => Element::Other,
                }
            }
        }
    }

    pub fn may_be_number(&self, node: Node<'a>) -> bool {
        matches!(self.element_of(node), Element::Number | Element::Unknown)
    }
}

fn is_array_length(node: Node) -> bool {
    let mut path = [node].into_iter().chain(node.ancestors().take(3));
    path.any(|it| it.field() == "size" || it.has_kind("dimensions_expr template_argument_list"))
}

/// The node in which a declaration or a parameter holds.
fn scope_of(declaration: Node) -> Node {
    let is_scope = |it: &Node| {
        it.is_loop() || matches!(it.role(), Role::Block | Role::Function | Role::Lambda | Role::Class)
    };
    [declaration].into_iter().chain(declaration.ancestors()).find(is_scope).unwrap_or(declaration.tree.root())
}

impl<'a> Variable<'a> {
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
        let is_strict = self.name.tree.grammar == Grammar::Java;
        let fits = match (self.element, other.element) {
            (Element::Unknown, _) | (_, Element::Unknown) => true,
            (Element::Other, _) | (_, Element::Other) => self.type_name == other.type_name,
            (one, other) => one == other || !is_strict,
        };
        let is_container = |it: &Self| it.type_name.contains('<') || it.type_name.ends_with("tring");
        fits && self.depth == other.depth
            && (is_container(self) == is_container(other) || self.depth > 1 && !is_strict)
    }
}
