//! C and C++.

mod behaviour;
mod tables;
mod workarounds;

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;

use self::tables::EVERYTHING;
use crate::driver::Driver;
use crate::process::{STACK_BYTES, words_of};
use crate::source::{Grammar, Place, Rewrite, Source, Syntax, Tokens};
use crate::toolchain::installation::{Installation, ask, folders_in, software_around, software_of};
use crate::toolchain::language::{Commands, LANGUAGE, Language, SYNTAX, Target, executable, words};
use crate::toolchain::recipe::{DIALECT, Dialect, Profile};

/// The file that a driver includes.
const DRIVEN: &str = "solution.h";

/// A path follows each of these, in the same word or in the next.
const PATH_OPTIONS: [&str; 8] =
    ["-I", "-L", "-B", "-isystem", "-iquote", "-idirafter", "-include", "--sysroot="];

const CPP17: Dialect = Dialect { name: "gnu++17", title: "C++", ..DIALECT };
const CPP98: Dialect = Dialect {
    name: "gnu++98",
    // A global has a name that the library has taken since, such as `next` or `size`.
    signs: &["is ambiguous"],
    unless: &[
        "auto|nullptr|constexpr|unordered_map|unordered_set|emplace|emplace_back|to_string|tuple",
        "using ? =",
    ],
    warning: "The source builds as C++98 but not as C++17, so a newer judge may refuse it.",
    ..CPP17
};
const CPP23: Dialect = Dialect {
    name: "gnu++23",
    signs: tables::NEWER,
    is_new: true,
    warning: "The source needs C++20 or later, so an older judge may refuse it.",
    ..CPP17
};

pub const CPP: Language = Language {
    name: "C++",
    extensions: tables::CPP_EXTENSIONS,
    syntax: Syntax { has_includes: true, ..SYNTAX },
    grammar: Some(Grammar::Cpp),
    reads: &[
        "cin >",
        "cin ,|)",
        "cin . get|getline|read|peek",
        "stdin|ifstream",
        "scanf|getchar|getchar_unlocked|gets|read|fopen (",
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
            warning: "The source builds as C++14 but not as C++17, so a newer judge may refuse it.",
            ..CPP17
        },
    ],
    fatal_errors: &[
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
    smallest_program: "#include <stdio.h>\nint main() {}",
    is_dialect_fixed: || has_standard(&["CXX", "CXXFLAGS"]),
    commands,
    locate,
    fit_to_driver,
    after_failure: workarounds::find,
    after_success: behaviour::find,
    has_sanitizers: true,
    ..LANGUAGE
};

const AS_CPP: &str = "The source builds as C++ but not as C, so submit it as C++.";

pub const C: Language = Language {
    name: "C",
    extensions: &["c"],
    dialects: &[
        Dialect { name: "gnu11", ..DIALECT },
        Dialect {
            signs: &["'new' undeclared", "identifier 'new'", "unknown type name 'using'"],
            warning: AS_CPP,
            ..CPP17
        },
        Dialect { warning: AS_CPP, ..CPP98 },
        Dialect {
            name: "gnu2x",
            signs: &["'nullptr'", "'constexpr'", "'static_assert'", "'alignas'"],
            warning: "The source needs C23, so an older judge may refuse it.",
            ..DIALECT
        },
    ],
    fatal_errors: &["undeclared", "stray", "undefined reference"],
    advice: &[],
    is_dialect_fixed: || has_standard(&["CC", "CFLAGS"]),
    ..CPP
};

/// Whether the user's variables name a standard.
fn has_standard(variables: &[&str]) -> bool {
    let mut words = variables.iter().flat_map(|variable| words_of(variable).unwrap_or_default());
    words.any(|word| word.to_string_lossy().starts_with("-std="))
}

fn commands(target: &Target) -> Result<Commands> {
    let Target { source, code, recipe, folder } = *target;
    let (variables, usual, extension) = match recipe.is_cpp() {
        true => (["CXX", "CXXFLAGS"], ["c++", "g++", "clang++"], "cpp"),
        false => (["CC", "CFLAGS"], ["cc", "gcc", "clang"], "c"),
    };
    let compiler = words_of(variables[0])?;
    // The user's flags come after ours, so that they win.
    let flags = [flags(target, has_standard(&variables)), words_of(variables[1])?].concat();

    let (mut files, mut arguments) = (target.supplied_files("include/"), Vec::new());
    if !files.is_empty() {
        arguments.extend(words!["-idirafter", folder.join("include")]);
    }
    let prelude = recipe.prelude();
    if !prelude.is_empty() {
        // A precompiled header is used only if nothing comes before it.
        if recipe.driver.is_some() || code.includes.first() == Some(&EVERYTHING) {
            arguments.extend(words!["-include", EVERYTHING]);
        }
        files.push(target.file("supplied.h", prelude));
        arguments.extend(words!["-include", folder.join("supplied.h")]);
    }

    let part = |(index, file)| target.file(&format!("part{index}.{extension}"), named(file));
    let neighbours = Vec::from_iter(recipe.neighbours().enumerate().map(part));
    let driver = recipe.driver.map(|driver| target.file("driver.cpp", driver.code));
    let copy = match driver {
        Some(_) => Some(target.file(DRIVEN, named(source))),
        None => (!source.is_as_saved).then(|| target.copy(extension, named(source))),
    };
    if copy.is_some() || !neighbours.is_empty() {
        arguments.extend(words!["-iquote", source.folder()]);
    }
    let path = target.path(if driver.is_some() { &driver } else { &copy });
    files.extend(driver);
    if recipe.is_cpp() && path.extension().is_none_or(|extension| extension != "cpp") {
        arguments.extend(words!["-x", "c++"]);
    }
    arguments.extend(words![path, "-o", executable(folder)]);
    arguments.extend(neighbours.iter().map(|(path, _)| path.into()).chain(words!["-lm"]));
    files.extend(neighbours);

    Ok(Commands {
        copy,
        files,
        tools: if compiler.is_empty() { usual.map(|name| words![name]).into() } else { vec![compiler] },
        flags,
        arguments,
        // A pragma above it may change how the header itself is compiled.
        header: Some(EVERYTHING)
            .filter(|it| recipe.is_cpp() && code.includes.first() == Some(it) && !code.has("pragma GCC")),
        // The signs are in English, with straight quotes.
        variables: &[("LC_ALL", "C")],
        ..Commands::default()
    })
}

/// A text that the compiler calls by this path, wherever it lies.
fn named(Source { path, text, .. }: &Source) -> String {
    let name = path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n");
    format!("#line 1 \"{name}\"\n{text}")
}

pub(super) fn locate(compiler: &[OsString]) -> Installation {
    let [folders, _] = ask(compiler, &["-print-search-dirs"]);
    let folders =
        folders.split([':', '=', '\n']).flat_map(|folder| software_around(Path::new(folder.trim())));
    // The compiler may stand behind a word such as `ccache`.
    let programs =
        compiler.iter().map(|word| &**word).chain(["as", "ld"].map(AsRef::as_ref)).flat_map(software_of);
    let listed =
        ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"].into_iter().flat_map(folders_in);
    let flags = Vec::from_iter(["CC", "CFLAGS", "CXX", "CXXFLAGS"].into_iter().flat_map(words_of).flatten());
    let named = flags.iter().enumerate().filter_map(|(at, flag)| {
        let path = PATH_OPTIONS.iter().find_map(|option| flag.to_str()?.strip_prefix(option))?;
        if path.is_empty() { flags.get(at + 1).map(Into::into) } else { Some(path.into()) }
    });
    Installation {
        readable: folders.chain(programs).chain(listed).chain(named).collect(),
        variables: vec![("CCACHE_DISABLE", "1".into())],
        ..Installation::default()
    }
}

fn flags(Target { recipe, .. }: &Target, has_standard: bool) -> Vec<OsString> {
    let profile = recipe.profile;
    // Without optimisation GCC 15's library stops at a bad index, before the sanitizers can name the line.
    let mut flags = match profile {
        Profile::Optimised | Profile::OptimisedWithSanitizers => words!["-O2"],
        _ => words!["-O0", "-D_GLIBCXX_NO_ASSERTIONS"],
    };
    flags.extend((!has_standard).then(|| format!("-std={}", recipe.dialect.name).into()));
    flags.push("-DONLINE_JUDGE".into());
    if profile.has_sanitizers() {
        flags.extend(words!["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
    }
    // On these systems a large stack can be had only when the program is linked.
    if cfg!(target_os = "macos") {
        flags.push(format!("-Wl,-stack_size,{STACK_BYTES:#x}").into());
    } else if cfg!(windows) {
        flags.push(format!("-Wl,--stack,{STACK_BYTES}").into());
        // Or else it starts only if the compiler's folder is on the path.
        flags.extend((!profile.has_sanitizers()).then(|| "-static".into()));
    }
    flags.extend(recipe.flags());
    flags
}

/// Puts the author's `main` aside, and makes the judge's class mean the one that has the function.
fn fit_to_driver(code: &Tokens, Driver { function, class, .. }: &Driver) -> Vec<Rewrite> {
    let alias = match code.owners_of(&format!("{function} ("), class).as_deref() {
        None => None,
        Some([owner]) if owner == class => None,
        Some([]) => Some(format!("struct {class} {{ decltype(&::{function}) {function} = ::{function}; }};")),
        Some(owners) => Some(format!("#define {class} {}", owners.join("::"))),
    };
    let main = Rewrite::tokens("main (", "self_test(", Place::TopLevel);
    [main].into_iter().chain(alias.map(Rewrite::Append)).collect()
}
