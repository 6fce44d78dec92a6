//! A program's text: its tokens, its syntax tree, and edits as values. Starts no process.

mod edit;
mod functions;
mod named_files;
mod rewrite;
mod text;
mod tokens;
mod tree;

pub use edit::{Edit, edited, edited_within};
pub use functions::Function;
pub use named_files::NamedFile;
pub use rewrite::{Place, Rewrite};
pub use text::{MAX_SOURCE_BYTES, Source};
pub use tokens::{Syntax, Token, Tokens, has_word, is_in_name};
pub use tree::{Grammar, Node, Role, Tree};
