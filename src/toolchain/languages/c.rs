//! C and C++.

mod tables;
mod workarounds;

use std::path::Path;

use anyhow::Result;

use super::{DIALECT, Dialect, Job, Language, Recipe, SYNTAX, Sanitizers, Syntax};
use crate::process::words_of;
use workarounds::Workarounds;

const EVERYTHING: &str = "bits/stdc++.h";
/// The file that a driver includes.
const DRIVEN: &str = "solution.h";
/// The stack that most judges give, in bytes. On Windows it is fixed when a program is linked.
const STACK: usize = 256 << 20;

const CPP17: Dialect = Dialect { name: "gnu++17", title: "C++", ..DIALECT };
const CPP98: Dialect = Dialect {
    name: "gnu++98",
    // A global has a name that the library has taken since, such as `next` or `size`.
    signs: &["is ambiguous"],
    unless: &[
        "auto|nullptr|constexpr|unordered_map|unordered_set|emplace|emplace_back|to_string|tuple",
        "using ? =",
    ],
    warning: Some("The source builds as C++98 but not as C++17, so a newer judge may refuse it."),
    ..CPP17
};
const CPP23: Dialect = Dialect {
    name: "gnu++23",
    signs: tables::NEWER,
    is_leetcodes: true,
    warning: Some("The source needs C++20 or later, so an older judge may refuse it."),
    ..CPP17
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: &["cpp", "cc", "cxx", "c++", "cp", "C"],
    syntax: Syntax { directive: Some(("#", "\n")), ..SYNTAX },
    reads: &[
        "cin >",
        "( cin",
        "cin . get|getline|read|peek",
        "stdin|ifstream",
        "scanf|getchar|gets|read|fopen (",
    ],
    opens: &["freopen|fopen|open (", "ifstream|ofstream|fstream ? (|{", "freopen_s|fopen_s ( & ? ,"],
    dialects: &[
        Dialect { signs: &["option '-std=gnu++20'", "in '-std=gnu++20'"], ..CPP17 },
        CPP98,
        CPP23,
        Dialect { name: "gnu++20", signs: &["option '-std=gnu++23'", "in '-std=gnu++23'"], ..CPP23 },
        Dialect {
            name: "gnu++14",
            signs: tables::OLDER,
            warning: Some("The source builds as C++14 but not as C++17, so a newer judge may refuse it."),
            ..CPP17
        },
    ],
    hopeless: &[
        "';' before",
        "expected ';'",
        "not declared",
        "undeclared",
        "stray",
        "undefined reference",
        "fatal error",
    ],
    advice: &[
        (
            &["atcoder"],
            "If it uses the AtCoder Library, put that library's folder in CXXFLAGS, as -I/path/to/ac-library.",
        ),
        (&["boost/"], "If it uses Boost, install that, or put its folder in CXXFLAGS, as -I/path/to/boost."),
    ],
    recipe,
    is_compiled: true,
    has_sanitizers: true,
};

const AS_CPP: Option<&str> = Some("The source builds as C++ but not as C, so submit it as C++.");

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    dialects: &[
        Dialect { name: "gnu11", title: "C", ..DIALECT },
        Dialect {
            signs: &["'new' undeclared", "identifier 'new'", "unknown type name 'using'"],
            warning: AS_CPP,
            ..CPP17
        },
        Dialect { warning: AS_CPP, ..CPP98 },
    ],
    hopeless: &["undeclared", "stray", "undefined reference"],
    advice: &[],
    ..CPP
};

fn recipe(job: &Job) -> Result<Recipe> {
    let is_cpp = job.dialect.contains("++");
    let (compiler, flags, usual) = match is_cpp {
        true => ("CXX", "CXXFLAGS", ["c++", "g++", "clang++"]),
        false => ("CC", "CFLAGS", ["cc", "gcc", "clang"]),
    };
    let (compiler, flags) = (words_of(compiler)?, words_of(flags)?);
    let mut mends = Workarounds::new(job, is_cpp);

    let mut arguments = words![if job.sanitizers == Sanitizers::Quick { "-O0" } else { "-O2" }];
    if !compiler.iter().chain(&flags).any(|flag| flag.to_string_lossy().starts_with("-std=")) {
        arguments.push(format!("-std={}", job.dialect).into());
    }
    arguments.push("-DONLINE_JUDGE".into());
    if job.sanitizers != Sanitizers::Off {
        arguments.extend(words!["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
    }
    if cfg!(windows) {
        arguments.push(format!("-Wl,--stack,{STACK}").into());
        // Or else it starts only if the compiler's folder is on the path.
        arguments.extend((job.sanitizers == Sanitizers::Off).then(|| "-static".into()));
    }
    arguments.extend(mends.flags.iter().map(Into::into));
    // The user's flags come after ours, so that they win.
    arguments.extend(flags);

    let mut files = Vec::new();
    for (header, text) in mends.stand_ins {
        files.push(job.file(&format!("include/{header}"), text));
    }
    if !files.is_empty() {
        arguments.extend(words!["-idirafter", job.folder.join("include")]);
    }
    if !mends.prelude.is_empty() {
        // A precompiled header is used only if nothing comes before it.
        if job.driver.is_some() || job.code.includes.first() == Some(&EVERYTHING) {
            arguments.extend(words!["-include", EVERYTHING]);
        }
        files.push(job.file("supplied.h", mends.prelude));
        arguments.extend(words!["-include", job.folder.join("supplied.h")]);
    }

    if let Some((_, function, _)) = job.driver {
        mends.edits.extend(job.code.replace("main (", "self_test("));
        mends.ending = solution_class(job, function);
    }
    let text = job.code.edited(mends.edits) + &mends.ending;
    let mut copy = match (job.driver, is_cpp) {
        (Some(_), _) => Some(job.file(DRIVEN, text)),
        (None, true) => job.copy_if_changed("cpp", text),
        (None, false) => job.copy_if_changed("c", text),
    };
    if let Some((_, text)) = &mut copy {
        let name = job.source.path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
        text.insert_str(0, &format!("#line 1 \"{}\"\n", name.replace('\n', "\\n")));
        let beside = job.source.path.parent().filter(|folder| !folder.as_os_str().is_empty());
        arguments.extend(words!["-iquote", beside.unwrap_or(Path::new("."))]);
    }
    let driver = job.driver.map(|(.., text)| job.file("driver.cpp", text));
    let path = if driver.is_some() { job.path(&driver) } else { job.path(&copy) };
    files.extend(driver);
    if is_cpp && path.extension().is_none_or(|extension| extension != "cpp") {
        arguments.extend(words!["-x", "c++"]);
    }
    arguments.extend(words![path, "-o", job.executable(), "-lm"]);

    Ok(Recipe {
        copy,
        files,
        tools: if compiler.is_empty() { usual.map(|name| words![name]).into() } else { vec![compiler] },
        arguments,
        // The signs are in English, with straight quotes.
        variables: &[("LC_ALL", "C")],
        run: words![job.executable()],
        warnings: mends.warnings,
        ..Recipe::default()
    })
}

/// Makes `Solution` mean the class that has the function, wherever that lies.
fn solution_class(job: &Job, function: &str) -> String {
    match job.code.owners_of(&format!("{function} ("), "Solution").as_deref() {
        None | Some(["Solution"]) => String::new(),
        Some([]) => format!("\nstruct Solution {{ decltype(&::{function}) {function} = ::{function}; }};\n"),
        Some(owners) => format!("\n#define Solution {}\n", owners.join("::")),
    }
}
