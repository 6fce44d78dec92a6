//! Java, which wants a file named for its public class, and is started by the name of a class.

use anyhow::{Result, bail};

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Syntax};
use crate::runner::Unbuilt;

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
    dialects: &[Dialect { title: "Java", ..DIALECT }],
    hopeless: &[],
    advice: &[],
    recipe,
    is_compiled: true,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let code = job.code;
    let public = ["public", "public final|abstract|strictfp"]
        .iter()
        .flat_map(|words| code.find(&format!("{words} class|interface|enum|record ?")))
        .find(|run| code.owners(run.start).is_some_and(|owners| owners.is_empty()))
        .map_or("Solution", |run| code.tokens[run.end - 1].text);
    // `package a.b;` can only stand first.
    let end =
        code.tokens.iter().position(|token| token.text == ";").filter(|_| code.tokens[0].text == "package");
    let package: String =
        end.map_or(&[][..], |end| &code.tokens[1..end]).iter().map(|token| token.text).collect();
    let full_name =
        |owners: Vec<&str>| format!("{package}.{}", owners.join("$")).trim_start_matches('.').to_owned();

    let (mut files, mut edits) = (Vec::new(), Vec::new());
    let entry = if let Some((_, function, driver)) = job.driver {
        let at = end.map_or(0, |end| code.tokens[end].span().end);
        edits.push((at..at, PACKAGES.split_whitespace().map(|name| format!("import {name}.*; ")).collect()));
        files.push(job.file("pecking/Driver.java", driver));
        let Some(owners) = code.owners_of(&format!("{function} ("), "Solution") else {
            bail!(Unbuilt::refused(format!("{} has no method {function}", job.source.path.display())));
        };
        words!["pecking.Driver", full_name(owners)]
    } else {
        let favourite = if code.has("class Main") { "Main" } else { public };
        let main = code.owners_of("void main (", favourite);
        // The compiler knows better what is wrong with a source whose braces do not match.
        if !code.has("void main (") {
            bail!(Unbuilt::refused(format!("{} has no class with a main method", job.source.path.display())));
        }
        words![full_name(main.filter(|owners| !owners.is_empty()).unwrap_or(vec![public]))]
    };
    // The judges' Java 8 had it, and LeetCode still has.
    if job.driver.is_some() || code.has("javafx . util") {
        files.push(job.file("javafx/util/Pair.java", include_str!("java/Pair.java")));
    }
    let warning = "This build supplied javafx.util.Pair, which not every judge has.";
    let warnings = (job.driver.is_none() && !files.is_empty()).then(|| warning.to_owned());

    let copy = job.file(&format!("{public}.java"), code.edited(edits));
    let mut arguments = words!["-J-Duser.language=en", "-encoding", "UTF-8", "-d", job.folder];
    arguments.extend(files.iter().chain([&copy]).map(|(path, _)| path.into()));
    let run = [words!["java"], FLAGS.map(Into::into).into(), words!["-cp", job.folder], entry].concat();
    Ok(Recipe {
        copy: Some(copy),
        files,
        tools: vec![words!["javac"]],
        arguments,
        run,
        warnings: warnings.into_iter().collect(),
        ..Recipe::default()
    })
}
