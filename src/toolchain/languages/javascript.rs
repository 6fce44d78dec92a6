//! JavaScript, by Node.js. To build is to check the syntax.

use anyhow::{Result, bail};

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Syntax};
use crate::toolchain::BuildError;

/// In kilobytes, and within the stack that a program is given on any Unix.
const STACK: &str = "--stack-size=60000";
/// Uses of the packages that LeetCode provides, and Node.js has not. Each stands beside the name that it needs.
const PACKAGES: [(&str, &str); 2] = [
    ("_ . ? (", "_"),
    (
        "new PriorityQueue|MinPriorityQueue|MaxPriorityQueue",
        "PriorityQueue|MinPriorityQueue|MaxPriorityQueue",
    ),
];

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    syntax: Syntax { quotes: &["\"", "'", "`"], ..SYNTAX },
    reads: &["stdin|readFileSync|readline"],
    opens: &["readFileSync|createReadStream|writeFileSync ("],
    // The name is the copy's extension, which settles the kind whatever package.json lies about.
    dialects: &[
        Dialect { name: "cjs", title: "JavaScript", ..DIALECT },
        Dialect {
            name: "mjs",
            title: "JavaScript",
            signs: &["Cannot use import", "import.meta", "token 'export'", "await is only valid"],
            ..DIALECT
        },
    ],
    hopeless: &[""],
    advice: &[],
    recipe,
    is_compiled: false,
    has_sanitizers: false,
};

fn recipe(job: &Job) -> Result<Recipe> {
    let code = job.code;
    let is_own = |name: &str| {
        code.has_any(&[&format!("class|function|const|let|var {name}"), &format!("{name} ,|)|}}|=")])
    };
    let lacking =
        PACKAGES.iter().filter(|(_, name)| !is_own(name)).find_map(|(used, _)| code.find(used).pop());
    if let Some(run) = lacking {
        let (path, line) = (job.source.path.display(), code.tokens[run.start].line);
        bail!(BuildError::refused(format!(
            "{path}:{line}: this needs a package that LeetCode has and Node.js has not"
        )));
    }
    // Windows has no such file, and 0 means the same anywhere.
    let text = code.edited(code.replace(r#"readFileSync ( "/dev/stdin"|'/dev/stdin'"#, "readFileSync(0"));
    let driver = job.driver.map_or(String::new(), |(.., driver)| format!("\n;\n{driver}"));
    let copy = job.copy(job.dialect, text + &driver);

    let (mut run, mut files) = (words!["node"], Vec::new());
    run.extend(cfg!(unix).then(|| STACK.into()));
    if code.has("readline ( )") && !is_own("readline") {
        files.push(job.file("shell.cjs", include_str!("javascript/shell.cjs")));
        run.extend(words!["--require", &files[0].0]);
    }
    run.push(copy.0.clone().into());
    let warning = "This run supplied `readline` and `print`, which a judge with Node.js does not.";
    Ok(Recipe {
        tools: vec![words!["node"]],
        arguments: words!["--check", &copy.0],
        copy: Some(copy),
        warnings: files.iter().map(|_| warning.to_owned()).collect(),
        files,
        run,
        ..Recipe::default()
    })
}
