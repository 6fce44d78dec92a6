//! Java, which wants a file named for its public class, and is started by the name of a class.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use crate::driver::Driver;
use crate::source::{Grammar, Place, Rewrite, Syntax, Tokens, is_in_name};
use crate::toolchain::installation::{Installation, ask, software_of};
use crate::toolchain::language::{ANY_ERROR, Attempt, Commands, LANGUAGE, Language, SYNTAX, Target, words};
use crate::toolchain::recipe::{Addition, DIALECT, Dialect, Workaround};

/// A small heap at the start keeps the memory in use near what the program holds.
const FLAGS: [&str; 5] =
    ["-Xss64m", "-Xms16m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];
/// The judges' Java 8 had this package, and its class `Pair`.
const JAVAFX: &str = "javafx.util";
const PAIR: (&str, &str) = ("javafx/util/Pair.java", include_str!("java/Pair.java"));
/// These make javac start sooner, and change nothing in what it builds.
const QUICK_START: [&str; 4] =
    ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData", "-proc:none"];
const NOT_FOUND: [&str; 2] = ["error: package", "error: cannot find"];

pub const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    syntax: Syntax { quotes: &["\"\"\"", "\""], ..SYNTAX },
    grammar: Some(Grammar::Java),
    reads: &["System . in", "FileReader|FileInputStream"],
    opens: &[
        "new File|FileReader|FileInputStream|FileWriter|FileOutputStream|PrintWriter|PrintStream (",
        "Path|Paths . of|get (",
    ],
    dialects: &[
        DIALECT,
        Dialect {
            name: "--release 8",
            // `_` as a name, and a class of the author's named `var` or `record`.
            signs: &["as of release", "underscore not allowed", "not allowed here"],
            warning: "The source builds only as Java 8, so a newer judge may refuse it.",
            ..DIALECT
        },
    ],
    fatal_errors: &[ANY_ERROR],
    smallest_program: "class Main { public static void main(String[] words) {} }",
    commands,
    locate,
    fit_to_driver,
    after_failure,
    ..LANGUAGE
};

fn commands(target: &Target) -> Result<Commands> {
    let Target { code, recipe, folder, .. } = *target;
    let public = public_class(code).unwrap_or("Solution");
    let full_name = |owners: Vec<&str>| {
        package(code).iter().map(|name| format!("{name}.")).collect::<String>() + &owners.join("$")
    };
    let mut files = target.supplied_files("");
    let entry = if let Some(driver) = recipe.driver {
        files.push(target.file("pecking/Driver.java", driver.code));
        files.extend(driver.imports.contains(JAVAFX).then(|| target.file(PAIR.0, PAIR.1)));
        let owners = code.owners_of(&format!("{} (", driver.function), driver.class);
        words!["pecking.Driver", full_name(owners.unwrap_or_default())]
    } else {
        let owners = code.owners_of("void main (", "Main").filter(|owners| owners.last() == Some(&"Main"));
        let owners = owners.or_else(|| code.owners_of("void main (", public));
        words![full_name(owners.filter(|owners| !owners.is_empty()).unwrap_or(vec![public]))]
    };
    let copy = target.file(&format!("{public}.java"), code.text);
    // Without a class path, javac would take classes from the folder that pecking was started in.
    let mut arguments = words!["-J-Duser.language=en", "-encoding", "UTF-8", "-d", folder, "-cp", folder];
    arguments.extend(QUICK_START.map(Into::into));
    arguments.extend(recipe.flags().chain(files.iter().chain([&copy]).map(|(path, _)| path.into())));
    let has_entry = recipe.driver.is_some() || code.has("void main (");
    Ok(Commands {
        copy: Some(copy),
        files,
        tools: vec![words!["javac"]],
        flags: recipe.dialect.name.split_whitespace().map(Into::into).collect(),
        arguments,
        run: [words!["java"], FLAGS.map(Into::into).into(), words!["-cp", folder], entry].concat(),
        fault: (!has_entry).then(|| "there is no class with a main method".into()),
        ..Commands::default()
    })
}

fn locate(javac: &[OsString]) -> Installation {
    let [_, settings] = ask(javac, &["-J-XshowSettings:properties", "-version"]);
    let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
    // Java 8 names its runtime, which lies within the JDK.
    let Some(home) = home.map(|home| home.trim_end_matches("/jre")) else { return Installation::default() };
    let readable = [software_of("java"), vec![home.into()]].concat();
    Installation { readable, program: Some(Path::new(home).join("bin/javac")), ..Installation::default() }
}

fn fit_to_driver(code: &Tokens, driver: &Driver) -> Vec<Rewrite> {
    let imports: String =
        driver.imports.split_whitespace().map(|name| format!("import {name}.*; ")).collect();
    let package = (code.text_at(0) == "package").then(|| statement(code, 0).join(" "));
    let after_package = package.map(|it| Rewrite::tokens(&it, format!("{it} {imports}"), Place::TopLevel));
    vec![after_package.unwrap_or(Rewrite::Prepend(imports))]
}

fn after_failure(Attempt { source, code, recipe, output, .. }: &Attempt) -> Vec<Workaround> {
    let lines = output.line_numbers(&source.path, &NOT_FOUND);
    if lines.is_empty() {
        return Vec::new();
    }
    // Its own classes lie beside it, or in the folders of its packages.
    let package = package(code);
    let in_package = source.folder().ends_with(package.join("/")).then_some(package.len());
    let root = source.folder().ancestors().nth(in_package.unwrap_or(0)).unwrap_or(Path::new(""));
    let root = Path::new(".").join(root);
    let mut found = vec![Workaround::silent(words!["-sourcepath", &root].into_iter().map(Addition::Flag))];

    let uses_javafx = recipe.driver.is_none() && code.has("javafx . util");
    let pair = uses_javafx.then(|| Addition::File(PAIR.0.into(), PAIR.1.into()));
    found.push(Workaround::new(pair, "pecking supplied javafx.util.Pair, which not every judge has."));
    // An editor adds imports by itself, of classes that only the author's machine has.
    let imports = code.find("import");
    let is_missing = |start: &usize| {
        let (line, first) = (code.tokens[*start].line, code.text_at(start + 1));
        let is_alone = imports.iter().filter(|other| code.tokens[other.start].line == line).count() == 1;
        let is_supplied = statement(code, *start).concat().contains(JAVAFX);
        lines.contains(&line) && is_alone && !is_supplied && !root.join(first).is_dir()
    };
    let missing = imports.iter().map(|run| run.start).filter(is_missing);
    let removal = |start: usize| Rewrite::tokens(statement(code, start).join(" "), "", Place::Anywhere);
    let warning = "pecking left out an import that is not needed, and that the judge may refuse.";
    found.push(Workaround::new(missing.map(removal), warning));
    found
}

/// The names in `package a.b;`, which can only stand first.
fn package<'a>(code: &Tokens<'a>) -> Vec<&'a str> {
    let words = if code.text_at(0) == "package" { statement(code, 0) } else { Vec::new() };
    words.into_iter().skip(1).step_by(2).collect()
}

fn public_class<'a>(code: &Tokens<'a>) -> Option<&'a str> {
    let heads = ["public", "public final|abstract|strictfp"].iter();
    let mut runs = heads.flat_map(|head| code.find(&format!("{head} class|interface|enum|record ?")));
    let run = runs.find(|run| code.owners(run.start).is_some_and(|owners| owners.is_empty()))?;
    Some(code.tokens[run.end - 1].text).filter(|name| name.chars().all(is_in_name))
}

/// The tokens from this one to the next semicolon.
fn statement<'a>(code: &Tokens<'a>, start: usize) -> Vec<&'a str> {
    let length = code.tokens[start..].iter().position(|token| token.text == ";").unwrap_or(0);
    code.tokens[start..=start + length].iter().map(|token| token.text).collect()
}
