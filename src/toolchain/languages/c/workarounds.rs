//! What a source in C or C++ took for granted on its judge, and does not build without.

use super::behaviour::{definitions, empty_return, is_implicit_gets, void_main};
use super::tables::{
    C_HEADERS, CPP_EXTENSIONS, CPP_HEADERS, EVERYTHING, FLAGS, LIBRARY_NAMES, STAND_INS, UNDECLARED,
};
use crate::source::{Place, Rewrite, Source, has_word, is_in_name};
use crate::toolchain::language::Attempt;
use crate::toolchain::languages::neighbours;
use crate::toolchain::recipe::{Addition, Workaround};
use crate::words::list;

const FINDERS: [fn(&Attempt) -> Vec<Workaround>; 10] = [
    missing_headers,
    missing_definitions,
    stand_ins,
    taken_names,
    |attempt| {
        if attempt.output.has_error(&["must return 'int'"]) { void_main(attempt) } else { Vec::new() }
    },
    empty_return,
    headers_before_macros,
    lenient_flags,
    old_inline,
    other_processor,
];

pub fn find(attempt: &Attempt) -> Vec<Workaround> {
    // The author's own `max` or `sort` is better than one that is supplied.
    other_files(attempt).unwrap_or_else(|| FINDERS.iter().flat_map(|find| find(attempt)).collect())
}

/// Adds the files that define what the linker misses.
fn other_files(attempt: &Attempt) -> Option<Vec<Workaround>> {
    let (symbols, is_cpp) = (attempt.output.undefined_symbols(), attempt.recipe.is_cpp());
    let names = Vec::from_iter(symbols.iter().filter_map(|symbol| name_in(symbol)));
    let files = neighbours::defining(
        attempt,
        &names,
        &[&["c"][..], if is_cpp { CPP_EXTENSIONS } else { &[] }].concat(),
    );
    let addition = |file: &Source| {
        // The symbol of a function that was declared `extern "C"` has no parameters.
        let code = attempt.code.of(&file.text);
        let has_parameters =
            |symbol: &&str| symbol.contains('(') && name_in(symbol).is_some_and(|it| code.has(it));
        let is_c = file.path.extension().is_some_and(|it| it == "c") && !symbols.iter().any(has_parameters);
        let [head, tail] = if is_cpp && is_c { ["extern \"C\" {\n#line 1\n", "\n}\n"] } else { [""; 2] };
        Addition::Neighbour(file.with_text(format!("{head}{}{tail}", file.text)))
    };
    (!files.is_empty()).then(|| vec![Workaround::silent(files.iter().map(addition))])
}

/// `push` in `Stack::push(int)`, and `Shape` in `vtable for Shape`.
fn name_in(symbol: &str) -> Option<&str> {
    symbol.split(['(', '<', '[']).next()?.split(|c| !is_in_name(c)).rfind(|name| !name.is_empty())
}

/// The names that the compiler does not know.
fn undeclared<'a>(Attempt { code, output, .. }: &Attempt<'a>) -> Vec<&'a str> {
    let mut names = output.names(&UNDECLARED);
    // An error within a header may name what the source never uses. A stream's class has another name there.
    names.retain(|name| code.has(name.trim_start_matches("basic_")));
    // A variable that the author forgot to declare is not `std::count`.
    names.retain(|name| {
        name.starts_with(char::is_uppercase)
            || !code.has(&format!("{name} =|[|+"))
            || code.has(&format!("{name} (|<"))
    });
    names
}

/// Supplies only the headers that are missed: any other could clash with a global named `map` or `visit`.
fn missing_headers(attempt: &Attempt) -> Vec<Workaround> {
    let (undeclared, includes, is_cpp) =
        (undeclared(attempt), &attempt.code.includes, attempt.recipe.is_cpp());
    let c_headers =
        C_HEADERS.map(|(stem, names)| (if is_cpp { format!("c{stem}") } else { format!("{stem}.h") }, names));
    let cpp_headers = CPP_HEADERS.iter().filter(|_| is_cpp).map(|&(name, names)| (name.to_owned(), names));
    let has_all = attempt.recipe.driver.is_some() || includes.contains(&EVERYTHING);
    let missing = c_headers.into_iter().chain(cpp_headers).filter(|(header, names)| {
        // Newer versions of the header with everything leave out <cassert>.
        let is_included = includes.contains(&&**header) || has_all && header != "cassert";
        !is_included && undeclared.iter().any(|name| has_word(names, name))
    });
    let missing: Vec<_> = missing.map(|(header, _)| format!("<{header}>")).collect();
    let (names, them) = (list(missing.clone(), "and"), if missing.len() == 1 { "it" } else { "them" });
    vec![Workaround::new(
        missing.iter().map(|header| Addition::Prelude(format!("#include {header}"))),
        format!(
            "The source leaves out {names}. pecking supplied {them}, but the judge may not, so include {them}."
        ),
    )]
}

fn missing_definitions(attempt: &Attempt) -> Vec<Workaround> {
    let (code, undeclared) = (attempt.code, undeclared(attempt));
    definitions(attempt, |name| {
        // The error for such a type does not always name it, but it quotes the line.
        let is_own = || code.has_any(&[&format!("define {name}"), &format!("long|int {name} ;")]);
        let is_quoted =
            name.contains("_int") && code.has(name) && attempt.output.0.contains(name) && !is_own();
        // A new compiler refuses the call before the linker can miss the function.
        let is_in_other_file = || {
            attempt
                .output
                .names(&["implicit declaration of function", "call to undeclared function"])
                .contains(&name)
                && !neighbours::defining(attempt, &[name], &["c"]).is_empty()
        };
        undeclared.contains(&name) && !is_in_other_file() || is_quoted || is_implicit_gets(attempt, name)
    })
}

fn stand_ins(Attempt { code, recipe, output, .. }: &Attempt) -> Vec<Workaround> {
    let is_cpp = recipe.is_cpp();
    let is_missing = |header: &&str| {
        output.has_any(&[&format!(" {header}: No such file"), &format!("'{header}' file not found")])
    };
    let header = code.includes.iter().copied().chain([EVERYTHING]).find(is_missing);
    Vec::from_iter(header.and_then(|header| {
        // Windows minds neither capitals nor the slant of a slash.
        let plain = header.to_lowercase().replace('\\', "/");
        let is_file_name = header.chars().all(|c| is_in_name(c) || "+.\\".contains(c)) && !cfg!(windows);
        let known = STAND_INS.iter().find(|(names, _)| has_word(names, &plain));
        // Such as <iostream.h>, from before there were namespaces.
        let standard = CPP_HEADERS.iter().find(|(name, _)| is_cpp && plain == format!("{name}.h"));
        let standard = standard.filter(|(name, _)| C_HEADERS.iter().all(|(stem, _)| stem != name));
        let file = |text: &str| [Addition::File(header.into(), format!("{text}\n"))];
        let text = match (known, standard) {
            // Here it is this compiler that differs from the judges'.
            _ if header == EVERYTHING && is_cpp => return Some(Workaround::silent(file(&every_header()))),
            (_, Some((name, _))) => format!("#include <iostream>\n#include <{name}>\nusing namespace std;"),
            (Some((_, text)), _) if is_cpp || !text.contains("namespace") => text.to_string(),
            (None, _) if plain != header && is_file_name => format!("#include <{plain}>"),
            _ => return None,
        };
        let warning = format!("pecking supplied a stand-in for <{header}>, which the judge may not have.");
        Some(Workaround::new(file(&text), warning))
    }))
}

/// For a library that has no header with everything, such as that of macOS.
fn every_header() -> String {
    let c_headers = C_HEADERS.iter().map(|(stem, _)| format!("c{stem}"));
    let headers = c_headers.chain(CPP_HEADERS.iter().map(|(name, _)| name.to_string()));
    headers.map(|header| format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n")).collect()
}

/// Renames each global whose name this library has taken, where the judge's may not have.
fn taken_names(Attempt { code, output, .. }: &Attempt) -> Vec<Workaround> {
    let mut names =
        output.names(&["different kind of", "conflicting types for", "ambiguating new declaration"]);
    names.retain(|name| has_word(LIBRARY_NAMES, name));
    // With either header, it would be as ambiguous on the judge.
    if !code.includes.iter().any(|header| [EVERYTHING, "algorithm"].contains(header)) {
        names.extend(output.names(&["error: reference to '"]));
    }
    names.retain(|name| code.has(name) && !name.is_empty());
    names.sort_unstable();
    names.dedup();
    let rename = |name: &str| {
        let of_library =
            vec![format!("std : : {name}"), format!("cin|cout . {name}"), format!(". {name} ( )")];
        Workaround::new(
            [Addition::Rewrite(Rewrite::tokens(name, format!("{name}_"), Place::Outside(of_library)))],
            format!(
                "The standard library already uses the name `{name}`, so pecking called yours `{name}_`. The \
                 judge may refuse the source until you rename it."
            ),
        )
    };
    names.into_iter().map(rename).collect()
}

/// A macro such as `max` can break a header that is included after it, in this library.
fn headers_before_macros(Attempt { code, output, .. }: &Attempt) -> Vec<Workaround> {
    let is_broken = output.has_error(&["macro \"m", "macro 'm", "function-like macro invocation"]);
    let headers = CPP_HEADERS.iter().map(|(header, _)| *header).chain(["cmath", EVERYTHING]);
    let headers = headers.filter(|header| is_broken && code.includes.contains(header));
    vec![Workaround::new(
        headers.map(|header| Addition::Prelude(format!("#include <{header}>"))),
        "A macro breaks a header that comes after it. pecking put the headers before the macros, but the judge \
         will not.",
    )]
}

fn lenient_flags(attempt: &Attempt) -> Vec<Workaround> {
    let rows = FLAGS.iter().filter(|(signs, ..)| attempt.output.has_error(signs));
    let warning = |fault| format!("The source {fault}. pecking allowed that, but the judge may refuse it.");
    rows.map(|(_, flag, fault)| Workaround::new([Addition::Flag(flag.into())], warning(fault))).collect()
}

fn old_inline(Attempt { code, recipe, output, .. }: &Attempt) -> Vec<Workaround> {
    let is_needed = !recipe.is_cpp() && code.has("inline") && output.has_any(&["undefined reference"]);
    let flag = is_needed.then(|| Addition::Flag("-fgnu89-inline".into()));
    vec![Workaround::new(flag, "The source uses `inline` as old GCC did, so the judge may refuse it.")]
}

/// Such a pragma is for speed alone, and for the judge's processor.
fn other_processor(attempt: &Attempt) -> Vec<Workaround> {
    let signs = ["target specific option mismatch", "target(\"", "attribute 'target'"];
    let rewrite = Rewrite::tokens("pragma GCC target", "pragma ignored", Place::Anywhere);
    vec![Workaround::silent(attempt.output.has_any(&signs).then_some(Addition::Rewrite(rewrite)))]
}
