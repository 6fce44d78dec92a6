//! Pascal, by Free Pascal.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::source::Syntax;
use crate::toolchain::installation::{Installation, ask, software_around, software_of};
use crate::toolchain::language::{Attempt, Commands, LANGUAGE, Language, Target, has_extension, words};
use crate::toolchain::recipe::{Addition, DIALECT, Dialect, Workaround};

/// Near the most that the compiler allows.
const STACK: &str = "-Cs64000000";
const MODE: &str = "fpc";

pub const PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr", "lpr"],
    syntax: Syntax {
        comments: &[("//", "\n"), ("{", "}"), ("(*", "*)")],
        quotes: &["'"],
        has_escapes: false,
        ignores_case: true,
        has_includes: false,
    },
    reads: &["read|readln"],
    opens: &["assign|assignfile|reset|rewrite ( ? ,"],
    dialects: &[
        Dialect { name: MODE, ..DIALECT },
        Dialect {
            name: "delphi",
            signs: &["\"Result\"", "\"result\"", "\"AssignFile\"", "\"CloseFile\""],
            warning: "The source builds as Delphi only, so tell the judge with {$mode delphi}.",
            ..DIALECT
        },
        Dialect {
            name: "tp",
            signs: &["for-loop variable"],
            warning: "The source builds as Turbo Pascal only, so tell the judge with {$mode tp}.",
            ..DIALECT
        },
    ],
    smallest_program: "begin end.",
    commands,
    locate,
    after_failure: stand_in_for_crt,
    after_success: stand_in_for_crt,
    ..LANGUAGE
};

fn commands(target: &Target) -> Result<Commands> {
    let copy = target.file("solution.pas", target.code.text);
    // In Free Pascal's own mode an `integer` has 16 bits, which a Delphi project does not expect.
    let dialect = target.recipe.dialect.name;
    let mode =
        if has_extension(&target.source.path, &["dpr"]) && dialect == MODE { "delphi" } else { dialect };
    Ok(Commands {
        // A unit beside the source is found before the library's.
        files: target.supplied_files(""),
        tools: vec![words!["fpc"]],
        // `-Sg` allows `goto`.
        flags: words!["-O2", format!("-M{mode}"), "-Sg", "-dONLINE_JUDGE"],
        // No banner, and only errors, with whole paths.
        // Without `-FE`, the linker's script is written in the current folder.
        arguments: words!["-l-", "-v0eb", STACK, format!("-FE{}", target.folder.display()), &copy.0],
        copy: Some(copy),
        ..Commands::default()
    })
}

fn locate(fpc: &[OsString]) -> Installation {
    let [compiler, _] = ask(fpc, &["-PB"]);
    let compiler = Path::new(&compiler).canonicalize().unwrap_or_default();
    let mut readable = [software_around(&compiler), software_of("as"), software_of("ld")].concat();
    // The units lie beside the compiler, and the settings in one of these files.
    readable.extend(compiler.parent().map(Into::into));
    readable.extend(compiler.ancestors().map(|folder| folder.join("etc/fpc.cfg")));
    readable.extend(env::home_dir().map(|home| home.join(".fpc.cfg")));
    Installation { readable, ..Installation::default() }
}

fn stand_in_for_crt(attempt: &Attempt) -> Vec<Workaround> {
    let unit = Addition::File("crt.pas".into(), include_str!("pascal/crt.pas").into());
    let warning =
        "pecking supplied a stand-in for the unit Crt. The real one spoils the output, so take it out.";
    vec![Workaround::new(attempt.code.has("uses|, crt ,|;").then_some(unit), warning)]
}
