//! Python. To build is to check the source, and to find the interpreter behind any launcher.

use std::ffi::OsString;
use std::path::{self, Path};

use anyhow::Result;

use crate::process::software_in;
use crate::source::{Grammar, Syntax};
use crate::toolchain::installation::{Installation, ask};
use crate::toolchain::language::{ANY_ERROR, Commands, LANGUAGE, Language, SYNTAX, Target, words};
use crate::toolchain::recipe::{DIALECT, Dialect};

pub const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "py2"],
    syntax: Syntax { comments: &[("#", "\n")], quotes: &["\"\"\"", "'''", "\"", "'"], ..SYNTAX },
    grammar: Some(Grammar::Python),
    reads: &["stdin|fileinput", "input|raw_input|open ("],
    opens: &["open (", "open ( r"],
    dialects: &[
        Dialect { name: "3", title: "Python 3", ..DIALECT },
        Dialect {
            name: "2",
            title: "Python 2",
            signs: &["is Python 2"],
            warning: "The source is Python 2, and ran as that. Submit it as Python 2, if the judge has it.",
            ..DIALECT
        },
    ],
    // The check says so if it is Python 2.
    fatal_errors: &[ANY_ERROR],
    advice: &[
        (&["is not installed"], "Install it, or give a Python that has it as `-- COMMAND`."),
        (
            &[" has no `"],
            "Unless that is a typo, the source is for another version of Python. Do without the name, or \
             give that version as `-- COMMAND`.",
        ),
    ],
    runtime_errors: &["is not installed", " has no `"],
    commands,
    locate,
    is_compiled: false,
    ..LANGUAGE
};

/// Prints the interpreter, the user's own packages and their prefix, and the prefixes of the standard library
/// and of a virtual environment.
const WHERE: &str = "import sys, site; print('\\n'.join([sys.executable, site.getusersitepackages(), site.getuserbase(), \
                     getattr(sys, 'base_prefix', sys.prefix), sys.prefix]))";

fn locate(python: &[OsString]) -> Installation {
    let [answer, _] = ask(python, &["-c", WHERE]);
    let [program, packages, user, ref prefixes @ ..] = Vec::from_iter(answer.lines())[..] else {
        return Installation::default();
    };
    let software = prefixes.iter().flat_map(|prefix| software_in(Path::new(prefix)));
    let readable = software.chain([packages.into()]).collect();
    let variables = vec![("PYTHONUSERBASE", user.into())];
    Installation { program: Some(program.into()), readable, variables, cache: None }
}

fn commands(target: &Target) -> Result<Commands> {
    let Target { source, recipe, .. } = *target;
    let version = recipe.dialect.name;
    let tools = match (version, cfg!(windows)) {
        ("3", false) => vec![words!["python3"], words!["python"]],
        ("3", true) => vec![words!["python"], words!["py", "-3"], words!["python3"]],
        (_, false) => vec![words!["python2"], words!["python2.7"], words!["pypy"], words!["python"]],
        (_, true) => vec![words!["py", "-2"], words!["python2"], words!["python"]],
    };
    // Python itself reads a file that names its encoding. Python 2 takes any other for ASCII.
    let is_readable = match encoding_line(&source.text) {
        Some(_) => source.is_as_saved || source.is_original && source.text.contains('\u{fffd}'),
        None => source.is_as_saved && (version == "3" || source.text.is_ascii()),
    };
    let copy = (!is_readable).then(|| target.copy("py", marked_as_utf8(&source.text)));

    let check = target.file("check.py", include_str!("python/check.py"));
    let start =
        target.file("start.py", recipe.driver.map_or(include_str!("python/start.py"), |driver| driver.code));
    let (path, neighbours) = (target.path(&copy), path::absolute(source.folder())?);
    let mut arguments = words!["-B", &check.0, version, &path, &neighbours];
    if let Some(driver) = recipe.driver {
        arguments.push(driver.function.into());
        arguments.extend(driver.packages.iter().map(|(package, names)| format!("{package} {names}").into()));
    }
    let supplied = target.supplied_files("").into_iter().map(|(path, text)| (path, marked_as_utf8(&text)));
    Ok(Commands {
        tools,
        arguments,
        // Windows would print a path in its code page.
        variables: &[("PYTHONIOENCODING", "utf-8:backslashreplace")],
        prints_own_path: true,
        run: words!["-B", &start.0, path::absolute(path)?, neighbours],
        copy,
        files: supplied.chain([check, start]).collect(),
        ..Commands::default()
    })
}

fn encoding_line(text: &str) -> Option<&str> {
    text.lines().take(2).find(|line| line.starts_with('#') && line.contains("coding"))
}

fn marked_as_utf8(text: &str) -> String {
    format!("\u{feff}{}", encoding_line(text).map_or(text.into(), |line| text.replacen(line, "#", 1)))
}
