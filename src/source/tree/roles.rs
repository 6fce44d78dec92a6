//! What the nodes of three grammars have in common.

use std::collections::HashMap;
use std::sync::LazyLock;

/// C is read with the grammar of C++, since a `.c` file may hold either.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grammar {
    Cpp,
    Java,
    Python,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Name,
    Number,
    Character,
    String,
    Boolean,
    /// A list, a tuple, or a table within braces.
    List,
    Parenthesized,
    Unary,
    Binary,
    /// `++` or `--`.
    Increment,
    Assignment,
    Conditional,
    Subscript,
    Member,
    Call,
    Arguments,
    Block,
    ExpressionStatement,
    Declaration,
    If,
    /// With three parts in its head.
    For,
    ForEach,
    While,
    /// As in `rep(i, n) ...`. Its field `condition` holds the arguments.
    MacroLoop,
    Return,
    /// `break` or `continue`.
    Jump,
    Function,
    Lambda,
    Class,
    Macro,
    /// A keyword or punctuation.
    Token,
    Other,
}

const KINDS: [(Role, &str); 30] = [
    (Role::Name, "identifier field_identifier"),
    (Role::Number, "number_literal decimal_integer_literal integer"),
    (Role::Character, "char_literal character_literal"),
    (Role::String, "string_literal raw_string_literal string"),
    (Role::Boolean, "true false"),
    (Role::List, "initializer_list array_initializer list tuple set expression_list"),
    (Role::Parenthesized, "parenthesized_expression condition_clause"),
    (Role::Unary, "unary_expression unary_operator not_operator"),
    (Role::Binary, "binary_expression binary_operator boolean_operator comparison_operator"),
    (Role::Increment, "update_expression"),
    (Role::Assignment, "assignment_expression assignment augmented_assignment"),
    (Role::Conditional, "conditional_expression ternary_expression"),
    (Role::Subscript, "subscript_expression array_access subscript"),
    (Role::Member, "field_expression field_access attribute"),
    (Role::Call, "call_expression method_invocation object_creation_expression call"),
    (Role::Arguments, "argument_list"),
    (Role::Block, "compound_statement block constructor_body module"),
    (Role::ExpressionStatement, "expression_statement print_statement delete_statement"),
    (Role::Declaration, "declaration field_declaration local_variable_declaration"),
    (Role::If, "if_statement elif_clause"),
    (Role::For, "for_statement"),
    (Role::ForEach, "for_range_loop enhanced_for_statement"),
    (Role::While, "while_statement do_statement"),
    (Role::Return, "return_statement"),
    (Role::Jump, "break_statement continue_statement"),
    (Role::Function, "function_definition method_declaration constructor_declaration"),
    (Role::Lambda, "lambda_expression lambda"),
    (Role::Class, "class_specifier struct_specifier"),
    (Role::Class, "class_declaration record_declaration class_definition"),
    (Role::Macro, "preproc_def preproc_function_def"),
];

pub fn of(grammar: Grammar, kind: &str, is_named: bool, text: &str, parent: Option<Role>) -> Role {
    static ROLES: LazyLock<HashMap<&str, Role>> = LazyLock::new(|| {
        KINDS.iter().flat_map(|&(role, kinds)| kinds.split(' ').map(move |kind| (kind, role))).collect()
    });
    match kind {
        _ if !is_named => Role::Token,
        "while_statement" if !text.starts_with("while") => Role::MacroLoop,
        "condition_clause" if parent == Some(Role::MacroLoop) => Role::Arguments,
        "for_statement" if grammar == Grammar::Python => Role::ForEach,
        _ => ROLES.get(kind).copied().unwrap_or(Role::Other),
    }
}
