//! Pascal, by Free Pascal.

use anyhow::Result;

use super::{DIALECT, Dialect, Job, Language, Recipe, Syntax};

/// Near the most that the compiler allows.
const STACK: &str = "-Cs64000000";
const MODE: Dialect = Dialect { name: "fpc", title: "Pascal", ..DIALECT };

pub const PASCAL: Language = Language {
    name: "Pascal",
    extensions: &["pas", "pp", "dpr", "lpr"],
    syntax: Syntax {
        comments: &[("//", "\n"), ("{", "}"), ("(*", "*)")],
        quotes: &["'"],
        has_escapes: false,
        ignores_case: true,
        directive: Some(("{$", "}")),
    },
    reads: &["read|readln"],
    opens: &["assign|assignfile|reset|rewrite ( ? ,"],
    dialects: &[
        MODE,
        Dialect {
            name: "delphi",
            signs: &["\"Result\"", "\"result\"", "\"AssignFile\"", "\"CloseFile\""],
            warning: Some("The source builds as Delphi only, so tell the judge with {$mode delphi}."),
            ..MODE
        },
        Dialect {
            name: "tp",
            signs: &["for-loop variable"],
            warning: Some("The source builds as Turbo Pascal only, so tell the judge with {$mode tp}."),
            ..MODE
        },
    ],
    hopeless: &[],
    advice: &[],
    recipe,
    is_compiled: true,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let copy = job.file("solution.pas", job.code.text);
    // In Free Pascal's own mode an `integer` has 16 bits, which a Delphi project does not expect.
    let is_delphi =
        job.source.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("dpr"));
    let mode = if is_delphi && job.dialect == MODE.name { "delphi" } else { job.dialect };
    // No banner, only errors with whole paths, and `goto` allowed.
    let mut arguments = words!["-l-", "-v0eb", "-O2", format!("-M{mode}"), "-Sg", "-dONLINE_JUDGE"];
    arguments.extend(words![STACK, &copy.0]);
    // A unit beside the source is found before the library's.
    let crt = job.code.has("uses|, crt ,|;").then(|| job.file("crt.pas", include_str!("pascal/crt.pas")));
    let warning =
        "This build made up a stand-in for the unit Crt. The real one garbles the output, so take it out.";
    Ok(Recipe {
        copy: Some(copy),
        warnings: crt.iter().map(|_| warning.to_owned()).collect(),
        files: Vec::from_iter(crt),
        tools: vec![words!["fpc"]],
        arguments,
        run: words![job.executable()],
        ..Recipe::default()
    })
}
