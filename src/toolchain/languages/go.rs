//! Go.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::Result;

use crate::source::{Edit, Place, Rewrite, Syntax, Tokens, edited, is_in_name};
use crate::toolchain::installation::{Installation, ask};
use crate::toolchain::language::{Attempt, Commands, LANGUAGE, Language, SYNTAX, Target, executable, words};
use crate::toolchain::languages::neighbours;
use crate::toolchain::recipe::{Addition, Workaround};

/// `min` and `max`, which the judges' Go has built in and Go before 1.21 has not.
const EXTREME: &str = "func NAME[T ~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | \
                       ~uint64 | ~float64 | ~string](best T, rest ...T) T { for _, other := range rest { if other \
                       SIGN best { best = other } }; return best }";

pub const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    syntax: Syntax { quotes: &["\"", "`"], ..SYNTAX },
    reads: &["Stdin|Scan|Scanf|Scanln|Open|ReadFile"],
    opens: &["os|ioutil . Open|OpenFile|Create|ReadFile ("],
    advice: &[
        (&["not in GOROOT", "not in std", "requires go1."], "It may need a newer Go than this one."),
        (
            &["no required module", "cannot find package"],
            "pecking builds Go without modules. Build it yourself, and give the program as `-- COMMAND`.",
        ),
    ],
    smallest_program: "package main\nfunc main() {}",
    commands,
    locate,
    fit_to_driver: |it, _| vec![main_package(it), Rewrite::tokens("func main (", "func _(", Place::Anywhere)],
    after_failure,
    // A package of another name builds, but not into a program.
    after_success: |attempt| vec![as_main_package(attempt)],
    ..LANGUAGE
};

fn commands(target: &Target) -> Result<Commands> {
    // The prelude holds imports, which must follow the package's name.
    let end = target.code.find("package ?").first().map_or(0, |run| target.code.span(run.clone()).end);
    let text = edited(target.code.text, [&Edit::insert(end, target.recipe.prelude().replace('\n', ""))]);
    // Always a copy: Go passes over names such as `_a.go` and `a_test.go`.
    let copy = target.file("solution.go", named(&target.source.path, &text)?);
    let mut files = Vec::from_iter(target.recipe.driver.map(|driver| target.file("driver.go", driver.code)));
    for (index, file) in target.recipe.neighbours().enumerate() {
        files.push(target.file(&format!("part{index}.go"), named(&file.path, &file.text)?));
    }
    // `-e` gives all errors, and not ten.
    let mut arguments = words!["-gcflags=-e", "-o", executable(target.folder), &copy.0];
    arguments.extend(files.iter().map(|(path, _)| path.into()));
    Ok(Commands {
        copy: Some(copy),
        files,
        tools: vec![words!["go", "build"]],
        arguments,
        ..Commands::default()
    })
}

/// A text that the compiler calls by this path, wherever it lies.
fn named(path: &Path, text: &str) -> Result<String> {
    Ok(format!("//line {}:1:1\n{text}", path::absolute(path)?.display().to_string().replace('\n', " ")))
}

fn locate(go: &[OsString]) -> Installation {
    let [answer, _] = ask(&go[..1], &["env", "GOROOT", "GOCACHE"]);
    let Some((root, cache)) = answer.split_once('\n') else { return Installation::default() };
    // With no cache, each build would compile the standard library again.
    let cache = Some(PathBuf::from(cache)).filter(|it| it.is_absolute() && fs::create_dir_all(it).is_ok());
    // No go.mod counts, no C is compiled, and nothing is downloaded.
    let variables =
        [("GO111MODULE", "off"), ("CGO_ENABLED", "0"), ("GOTOOLCHAIN", "local"), ("GOROOT", root)];
    let mut variables = Vec::from(variables.map(|(name, value)| (name, value.into())));
    variables.extend(cache.iter().map(|it| ("GOCACHE", it.into())));
    Installation {
        program: Some(Path::new(root).join("bin/go")),
        readable: vec![root.into()],
        cache,
        variables,
    }
}

fn main_package(code: &Tokens) -> Rewrite {
    match code.has("package ?") {
        true => Rewrite::tokens("package ?", "package main", Place::Anywhere),
        false => Rewrite::Prepend("package main; ".into()),
    }
}

fn as_main_package(Attempt { code, recipe, .. }: &Attempt) -> Workaround {
    let is_needed = recipe.driver.is_none() && !code.has("package main");
    Workaround::silent(is_needed.then(|| main_package(code)))
}

/// `sum` in `undefined: sum`, and `Push` in `s.Push undefined (type Stack has no field or method Push)`.
fn undefined_name(line: &str) -> Option<&str> {
    let (_, rest) = line.split_once("undefined: ").or_else(|| line.split_once("has no field or method "))?;
    rest.split(|c| !is_in_name(c) && c != '.').next().filter(|name| !name.contains('.'))
}

fn after_failure(attempt: &Attempt) -> Vec<Workaround> {
    let undefined = Vec::from_iter(attempt.output.lines().filter_map(undefined_name));
    // The author's own `max` is better than one that is supplied.
    let files =
        neighbours::defining(attempt, &undefined, GO.extensions, |_, it| it.rewritten([&main_package(it)]));
    if !files.additions.is_empty() {
        return vec![files];
    }
    let is_undefined = |name: &str| undefined.contains(&name);
    let packages = attempt.recipe.driver.iter().flat_map(|driver| driver.imports.split_whitespace());
    let imports = packages.filter(|path| path.rsplit('/').next().is_some_and(is_undefined));
    let imports = imports.map(|path| Addition::Prelude(format!("; import \"{path}\"")));
    let extremes = [("min", "<"), ("max", ">")].into_iter().filter(|(name, _)| is_undefined(name));
    let extremes = extremes.map(|(name, sign)| EXTREME.replace("NAME", name).replace("SIGN", sign));
    let supplied = imports.chain(extremes.map(|function| Addition::Rewrite(Rewrite::Append(function))));
    vec![as_main_package(attempt), Workaround::silent(supplied)]
}
