//! Rust.

use std::ffi::OsString;

use anyhow::Result;

use crate::driver::Driver;
use crate::source::{Place, Rewrite, Tokens};
use crate::toolchain::installation::{Installation, ask};
use crate::toolchain::language::{Commands, LANGUAGE, Language, Target, executable, words};
use crate::toolchain::recipe::{DIALECT, Dialect};

const CRATES: &[&str] =
    &["can't find crate", "module or crate", "unlinked crate", "undeclared crate", "unresolved import"];
const EDITION: Dialect = Dialect { name: "2021", ..DIALECT };

pub const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    reads: &["stdin|File", "input !"],
    opens: &["File : : open|create (", "read_to_string ("],
    dialects: &[
        EDITION,
        Dialect { name: "2024", signs: &["Rust 2024", "edition 2024"], ..EDITION },
        Dialect {
            name: "2015",
            // Trait objects without `dyn`, ranges with three dots, and `try!`.
            signs: &["[E0782]", "[E0783]", "`try` macro", "reserved keyword"],
            warning: "The source builds only in an old edition of Rust, so a newer judge may refuse it.",
            ..EDITION
        },
    ],
    fatal_errors: &["expected", "cannot find", "mismatched", "[E0432]", "[E0433]", "[E0463]"],
    advice: &[(
        CRATES,
        "pecking builds Rust without crates. If it needs some, build it with Cargo and give the program as \
         `-- COMMAND`, such as `-- target/release/solution`.",
    )],
    smallest_program: "fn main() {}",
    commands,
    locate,
    fit_to_driver,
    ..LANGUAGE
};

fn commands(target: &Target) -> Result<Commands> {
    let copy = (!target.source.is_as_saved).then(|| target.copy("rs", target.code.text));
    let (path, executable) = (target.path(&copy), executable(target.folder));
    Ok(Commands {
        tools: vec![words!["rustc"]],
        flags: words!["-O", format!("--edition={}", target.recipe.dialect.name)],
        arguments: words!["--cap-lints=allow", "--crate-name=solution", path, "-o", &executable],
        copy,
        ..Commands::default()
    })
}

fn fit_to_driver(code: &Tokens, Driver { class, code: driver, .. }: &Driver) -> Vec<Rewrite> {
    let definition =
        if code.has(&format!("struct {class}")) { String::new() } else { format!("struct {class};") };
    vec![
        Rewrite::tokens("fn main (", "fn self_test(", Place::TopLevel),
        // A module of the author's own project, which has the struct elsewhere.
        Rewrite::tokens(format!("use super|crate : : {class}|* ;"), "", Place::TopLevel),
        Rewrite::tokens(format!("use crate : : ? : : {class} ;"), "", Place::TopLevel),
        Rewrite::Append(format!("{definition}\n{driver}")),
    ]
}

fn locate(rustc: &[OsString]) -> Installation {
    let [root, _] = ask(rustc, &["--print", "sysroot"]);
    // The C compiler is its linker.
    Installation { program: Some(format!("{root}/bin/rustc").into()), ..super::c::locate(&words!["cc"]) }
}
