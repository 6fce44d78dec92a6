//! Java, which wants a file named for its public class, and is started by the name of a class.

use std::ops::Range;

use anyhow::{Result, ensure};

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Syntax};
use crate::source::tokens::{Tokens, is_in_name};
use crate::toolchain::BuildError;

/// What LeetCode imports for a solution.
const PACKAGES: &str = "java.io java.math java.util java.util.concurrent java.util.concurrent.atomic \
                        java.util.function java.util.regex java.util.stream javafx.util";
/// A small heap at the start keeps the memory in use near what the program holds.
const FLAGS: [&str; 5] =
    ["-Xss64m", "-Xms16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    syntax: Syntax { quotes: &["\"\"\"", "\""], ..SYNTAX },
    reads: &["System . in", "FileReader|FileInputStream"],
    opens: &[
        "new File|FileReader|FileInputStream|FileWriter|FileOutputStream|PrintWriter|PrintStream (",
        "Path|Paths . of|get (",
    ],
    dialects: &[
        Dialect { title: "Java", ..DIALECT },
        Dialect {
            name: "--release 8",
            title: "Java",
            // `_` as a name, and a class of the author's named `var` or `record`.
            signs: &["as of release", "underscore not allowed", "not allowed here"],
            warning: Some("The source builds only as Java 8, so a newer judge may refuse it."),
            ..DIALECT
        },
    ],
    hopeless: &[""],
    advice: &[],
    recipe,
    is_compiled: true,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let (code, path) = (job.code, job.source.path.display());
    let public = public_class(code).unwrap_or("Solution");
    // `package a.b;` can only stand first.
    let package = code.find("package").into_iter().find(|run| run.start == 0).map(|_| statement(code, 0));
    let full_name = |owners: Vec<&str>| {
        let names = package.iter().flat_map(|run| &code.tokens[1..run.end]);
        names.map(|token| token.text.replace(';', ".")).collect::<String>() + &owners.join("$")
    };
    let mut recipe = Recipe { tools: vec![words!["javac"]], ..Recipe::default() };

    // An editor adds imports by itself, of classes that only the author's machine has.
    let imports = code.find("import").into_iter().map(|run| statement(code, run.start));
    let missing = imports.filter(|run| {
        let line = code.tokens[run.start].line;
        job.complaints
            .has_any(&[&format!(":{line}: error: package"), &format!(":{line}: error: cannot find")])
            && code.find("import").iter().filter(|other| code.tokens[other.start].line == line).count() == 1
    });
    let mut edits: Vec<_> = missing.map(|run| (code.span(run), String::new())).collect();
    if !edits.is_empty() {
        recipe
            .warnings
            .push("This build left out an import that is not needed, which the judge may refuse.".into());
    }

    let entry = if let Some((_, function, driver)) = job.driver {
        let at = package.clone().map_or(0, |run| code.span(run).end);
        edits.insert(
            0,
            (at..at, PACKAGES.split_whitespace().map(|name| format!("import {name}.*; ")).collect()),
        );
        recipe.files.push(job.file("pecking/Driver.java", driver));
        let pattern = format!("{function} (");
        ensure!(code.has(&pattern), BuildError::refused(format!("{path} has no method {function}")));
        words!["pecking.Driver", full_name(code.owners_of(&pattern, "Solution").unwrap_or_default())]
    } else {
        ensure!(
            code.has("void main ("),
            BuildError::refused(format!("{path} has no class with a main method"))
        );
        let owners = code.owners_of("void main (", "Main").filter(|owners| owners.last() == Some(&"Main"));
        let owners = owners.or_else(|| code.owners_of("void main (", public));
        words![full_name(owners.filter(|owners| !owners.is_empty()).unwrap_or(vec![public]))]
    };
    // The judges' Java 8 had it, and LeetCode still has.
    if job.driver.is_some() || code.has("javafx . util") {
        recipe.files.push(job.file("javafx/util/Pair.java", include_str!("java/Pair.java")));
        let warning = "This build supplied javafx.util.Pair, which not every judge has.";
        recipe.warnings.extend(job.driver.is_none().then(|| warning.to_owned()));
    }

    recipe.copy = Some(job.file(&format!("{public}.java"), code.edited(edits)));
    recipe.arguments = words!["-J-Duser.language=en", "-encoding", "UTF-8", "-d", job.folder];
    recipe.arguments.extend(job.dialect.split_whitespace().map(Into::into));
    recipe.arguments.extend(recipe.files.iter().chain(&recipe.copy).map(|(path, _)| path.into()));
    recipe.run = [words!["java"], FLAGS.map(Into::into).into(), words!["-cp", job.folder], entry].concat();
    Ok(recipe)
}

fn public_class<'a>(code: &Tokens<'a>) -> Option<&'a str> {
    let heads = ["public", "public final|abstract|strictfp"].iter();
    let mut runs = heads.flat_map(|head| code.find(&format!("{head} class|interface|enum|record ?")));
    let run = runs.find(|run| code.owners(run.start).is_some_and(|owners| owners.is_empty()))?;
    Some(code.tokens[run.end - 1].text).filter(|name| name.chars().all(is_in_name))
}

/// The tokens from this one to the next semicolon.
fn statement(code: &Tokens, start: usize) -> Range<usize> {
    let length = code.tokens[start..].iter().position(|token| token.text == ";").unwrap_or(0);
    start..start + length + 1
}
