//! Python. To build is to check the source, and to find the interpreter behind any launcher.

use std::path;

use anyhow::Result;

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Syntax};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "py2"],
    syntax: Syntax { comments: &[("#", "\n")], quotes: &["\"\"\"", "'''", "\"", "'"], ..SYNTAX },
    reads: &["stdin|fileinput", "input|raw_input|open ("],
    opens: &["open (", "open ( r"],
    dialects: &[
        Dialect { name: "3", title: "Python 3", ..DIALECT },
        Dialect {
            name: "2",
            title: "Python 2",
            signs: &["is Python 2"],
            warning: Some(
                "The source is Python 2, and ran as that. Submit it as Python 2, if the judge has it.",
            ),
            ..DIALECT
        },
    ],
    // The check says so if it is Python 2.
    hopeless: &[""],
    advice: &[
        (&["is not installed"], "Install it, or give a Python that has it as `-- COMMAND`."),
        (
            &[" has no `"],
            "Unless that is a slip, the source is for another version of Python. Do without the name, or \
             give that version as `-- COMMAND`.",
        ),
    ],
    recipe,
    is_compiled: false,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let tools = match (job.dialect, cfg!(windows)) {
        ("3", false) => vec![words!["python3"], words!["python"]],
        ("3", true) => vec![words!["python"], words!["py", "-3"], words!["python3"]],
        (_, false) => vec![words!["python2"], words!["python2.7"], words!["pypy"], words!["python"]],
        (_, true) => vec![words!["py", "-2"], words!["python2"], words!["python"]],
    };
    // Python itself reads a file that names its encoding. Python 2 takes any other for ASCII, unless it has a mark.
    let names_encoding =
        job.code.text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
    let is_legible = names_encoding && job.code.text.contains('\u{fffd}');
    let needs_mark = job.dialect == "2" && !names_encoding && !job.code.text.is_ascii();
    let text = format!("{}{}", if needs_mark { "\u{feff}" } else { "" }, job.code.text);
    let copy = job.copy_if_changed("py", text).filter(|_| !is_legible);

    let check = job.file("check.py", include_str!("python/check.py"));
    let driver = job.driver.map(|(.., text)| job.file("driver.py", text));
    let function = job.driver.map_or("", |(_, function, _)| function);
    let mut run = words!["-B"];
    run.extend(driver.iter().map(|(path, _)| path.into()));
    run.push(path::absolute(job.path(&copy))?.into());
    Ok(Recipe {
        tools,
        arguments: words!["-B", &check.0, job.dialect, job.path(&copy), function],
        // Windows would print a path in its code page.
        variables: &[("PYTHONIOENCODING", "utf-8:backslashreplace")],
        names_itself: true,
        run,
        copy,
        files: driver.into_iter().chain([check]).collect(),
        ..Recipe::default()
    })
}
