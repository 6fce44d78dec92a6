//! Rust.

use anyhow::Result;

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX};

const CRATES: &[&str] =
    &["can't find crate", "module or crate", "unlinked crate", "undeclared crate", "unresolved import"];
const EDITION: Dialect = Dialect { name: "2021", title: "Rust", ..DIALECT };

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    syntax: SYNTAX,
    reads: &["stdin|File", "input !"],
    opens: &["File : : open|create (", "read_to_string ("],
    dialects: &[
        EDITION,
        Dialect { name: "2024", signs: &["Rust 2024", "edition 2024"], ..EDITION },
        Dialect {
            name: "2015",
            // Trait objects without `dyn`, ranges with three dots, and `try!`.
            signs: &["[E0782]", "[E0783]", "`try` macro", "reserved keyword"],
            warning: Some(
                "The source builds only in an old edition of Rust, so a newer judge may refuse it.",
            ),
            ..EDITION
        },
    ],
    hopeless: &["expected", "cannot find", "mismatched", "[E0432]", "[E0433]", "[E0463]"],
    advice: &[(
        CRATES,
        "pecking builds Rust without crates. If it needs some, build it with Cargo and give the program as \
         `-- COMMAND`, such as `-- target/release/solution`.",
    )],
    recipe,
    is_compiled: true,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let code = job.code;
    let text = job.driver.map_or(code.text.to_owned(), |(.., driver)| {
        let mut edits = code.replace("fn main (", "fn self_test(");
        // A module of the author's own project, which has the struct elsewhere.
        for import in ["use super|crate : : Solution|* ;", "use crate : : ? : : Solution ;"] {
            let runs = code.find(import).into_iter().filter(|run| code.owners(run.start) == Some(vec![]));
            edits.extend(runs.map(|run| (code.span(run), String::new())));
        }
        let solution = if code.has("struct Solution") { "" } else { "struct Solution;" };
        format!("{}\n{solution}\n{driver}", code.edited(edits))
    });
    let copy = job.copy_if_changed("rs", text);
    let edition = format!("--edition={}", job.dialect);
    let flags = words!["-O", edition, "--cap-lints=allow", "--crate-name=solution"];
    Ok(Recipe {
        tools: vec![words!["rustc"]],
        arguments: [flags, words![job.path(&copy), "-o", job.executable()]].concat(),
        run: words![job.executable()],
        copy,
        ..Recipe::default()
    })
}
