//! Go.

use std::path;

use anyhow::Result;

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Syntax};

/// What LeetCode imports for a solution that uses it.
const PACKAGES: &str = "bufio bytes cmp container/heap container/list errors fmt maps math math/big math/bits \
                        math/rand os slices sort strconv strings unicode";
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
    dialects: &[Dialect { title: "Go", ..DIALECT }],
    hopeless: &[],
    advice: &[
        (&["not in GOROOT", "not in std", "requires go1."], "It may need a newer Go than this one."),
        (
            &["no required module", "cannot find package"],
            "pecking builds Go without modules. Build it yourself, and give the program as `-- COMMAND`.",
        ),
    ],
    recipe,
    is_compiled: true,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let code = job.code;
    let is_undefined =
        |name: &str| job.complaints.lines().any(|line| line.ends_with(&format!("undefined: {name}")));
    let mut head = "package main".to_owned();
    let mut edits = Vec::new();
    if job.driver.is_some() {
        let packages =
            PACKAGES.split_whitespace().filter(|path| path.rsplit('/').next().is_some_and(is_undefined));
        head.extend(packages.map(|path| format!("; import \"{path}\"")));
        edits.extend(code.replace("func main (", "func _("));
    }
    match code.find("package ?").into_iter().next() {
        Some(run) => edits.push((code.span(run), head)),
        None => edits.insert(0, (0..0, head + "; ")),
    }
    let place = path::absolute(&job.source.path)?;
    let mut text =
        format!("//line {}:1:1\n{}", place.display().to_string().replace('\n', " "), code.edited(edits));
    for (name, sign) in [("min", "<"), ("max", ">")].into_iter().filter(|(name, _)| is_undefined(name)) {
        text += &format!("\n{}\n", EXTREME.replace("NAME", name).replace("SIGN", sign));
    }

    // Always a copy: Go passes over names such as `_a.go` and `a_test.go`.
    let copy = job.file("solution.go", text);
    let driver = job.driver.map(|(.., text)| job.file("driver.go", text));
    // `-e` gives all errors, and not ten.
    let mut arguments = words!["build", "-gcflags=-e", "-o", job.executable(), &copy.0];
    arguments.extend(driver.iter().map(|(path, _)| path.into()));
    Ok(Recipe {
        copy: Some(copy),
        files: driver.into_iter().collect(),
        tools: vec![words!["go"]],
        arguments,
        run: words![job.executable()],
        ..Recipe::default()
    })
}
