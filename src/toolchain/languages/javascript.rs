//! JavaScript, by Node.js. To build is to check the syntax.

use std::ffi::OsString;
use std::path;

use anyhow::Result;

use crate::source::{Rewrite, Syntax, Tokens};
use crate::toolchain::installation::{Installation, ask};
use crate::toolchain::language::{
    ANY_ERROR, Attempt, Commands, LANGUAGE, Language, SYNTAX, Target, has_extension, words,
};
use crate::toolchain::recipe::{Addition, DIALECT, Dialect, Workaround};

/// In kilobytes, and within the stack that a program is given on any Unix.
const STACK: &str = "--stack-size=60000";

pub const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    syntax: Syntax { quotes: &["\"", "'", "`"], ..SYNTAX },
    reads: &["stdin|readFileSync|readline"],
    opens: &["readFileSync|createReadStream|writeFileSync ("],
    // The name is the copy's extension, which settles the kind whatever package.json lies about.
    dialects: &[
        Dialect { name: "cjs", ..DIALECT },
        Dialect {
            name: "mjs",
            signs: &[
                "Cannot use import",
                "import.meta",
                "token 'export'",
                "await is only valid",
                "reserved word",
            ],
            ..DIALECT
        },
    ],
    fatal_errors: &[ANY_ERROR],
    commands,
    locate,
    fit_to_driver: |_, driver| vec![Rewrite::Append(format!(";\n{}", driver.code))],
    after_success,
    is_compiled: false,
    ..LANGUAGE
};

fn commands(target: &Target) -> Result<Commands> {
    let Target { code, recipe, .. } = *target;
    let copy = target.copy(
        if has_extension(&target.source.path, &["mjs"]) { "mjs" } else { recipe.dialect.name },
        code.text,
    );
    let files = target.supplied_files("");
    let mut run = words!["node"];
    run.extend(cfg!(unix).then(|| STACK.into()));
    run.extend(files.iter().flat_map(|(path, _)| words!["--require", path]));
    run.push(copy.0.clone().into());
    let fault = recipe.driver.iter().flat_map(|driver| driver.packages).find_map(|(package, names)| {
        let name = names.replace(' ', "|");
        let used =
            [format!("{name} . ? ("), format!("new {name}")].iter().find_map(|it| code.find(it).pop())?;
        let line = code.tokens[used.start].line;
        (!defines(code, &name))
            .then(|| format!("line {line} needs the package {package}, which only the judge has"))
    });
    Ok(Commands {
        tools: vec![words!["node"]],
        arguments: words!["--check", &copy.0],
        copy: Some(copy),
        files,
        run,
        fault,
        ..Commands::default()
    })
}

fn locate(node: &[OsString]) -> Installation {
    let [program, _] = ask(node, &["--print", "process.execPath"]);
    // Node.js stops if it may not read OpenSSL's settings, which can lie anywhere and which no solution needs.
    let variables = vec![("OPENSSL_CONF", "/dev/null".into())];
    Installation { program: Some(program.into()), variables, ..Installation::default() }
}

fn defines(code: &Tokens, name: &str) -> bool {
    code.has_any(&[&format!("class|function|const|let|var {name}"), &format!("{name} ,|)|}}|=")])
}

fn after_success(Attempt { source, code, .. }: &Attempt) -> Vec<Workaround> {
    let last_tokens = |pattern| code.find(pattern).into_iter().map(|run| code.tokens[run.end - 1]);
    let replace = |old: &str, new| Rewrite::Literal { old: old.into(), new };
    // The copy that runs lies in another folder than the source's own modules.
    let modules = last_tokens("require|import ( ?").chain(last_tokens("from|import ?")).filter_map(|token| {
        let name = token.literal().filter(|name| name.starts_with("./") || name.starts_with("../"))?;
        let path = path::absolute(source.folder().join(name)).ok()?;
        Some(replace(token.text, serde_json::to_string(&path).ok()?))
    });
    // Windows has no such file, and 0 means the same anywhere.
    let stdin = last_tokens(r#"readFileSync ( "/dev/stdin"|'/dev/stdin'"#).filter(|_| cfg!(windows));
    let is_for_shell = code.has("readline ( )") && !defines(code, "readline");
    let shell = Addition::File("shell.cjs".into(), include_str!("javascript/shell.cjs").into());
    let warning = "pecking supplied `readline` and `print`, which a judge with Node.js does not.";
    let paths = Workaround::silent(modules.chain(stdin.map(|token| replace(token.text, "0".into()))));
    vec![paths, Workaround::new(is_for_shell.then_some(shell), warning)]
}
