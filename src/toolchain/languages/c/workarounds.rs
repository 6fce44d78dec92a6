//! What a source in C or C++ took for granted on its judge, and does not build without.

use std::collections::BTreeSet;

use super::behaviour::{definitions, empty_return, void_main};
use super::tables::{
    C_HEADERS, CPP_EXTENSIONS, CPP_HEADERS, EVERYTHING, FLAGS, LIBRARY_NAMES, STAND_INS, UNDECLARED,
};
use crate::source::{Place, Rewrite, has_word, is_in_name};
use crate::toolchain::language::{Attempt, has_extension};
use crate::toolchain::languages::neighbours;
use crate::toolchain::recipe::{Addition, Workaround};
use crate::words::list;

pub fn find(attempt: &Attempt) -> Vec<Workaround> {
    // The author's own `max` or `sort` is better than one that is supplied.
    let files = other_files(attempt);
    if !files.additions.is_empty() {
        return vec![files];
    }
    let mut found = vec![missing_headers(attempt), missing_definitions(attempt)];
    found.extend(stand_in(attempt).into_iter().chain(taken_names(attempt)));
    found.extend(attempt.output.has_error(&["must return 'int'"]).then(|| void_main(attempt)));
    found.extend([empty_return(attempt), headers_before_macros(attempt)]);
    found.extend(lenient_flags(attempt).chain([old_inline(attempt), other_processor(attempt)]));
    found
}

/// Adds the files that define what the linker misses.
fn other_files(attempt: &Attempt) -> Workaround {
    let (symbols, is_cpp) = (attempt.output.undefined_symbols(), attempt.recipe.is_cpp());
    let names = Vec::from_iter(symbols.iter().filter_map(|symbol| name_in(symbol)));
    let extensions = [&["c"][..], if is_cpp { CPP_EXTENSIONS } else { &[] }].concat();
    // The symbol of a function that was declared `extern "C"` has no parameters.
    let with_parameters = symbols.iter().filter(|it| it.contains('(')).filter_map(|it| name_in(it));
    let with_parameters = Vec::from_iter(with_parameters).join("|");
    neighbours::defining(attempt, &names, &extensions, |file, code| {
        let is_c = is_cpp && has_extension(&file.path, &["c"]) && !code.has(&with_parameters);
        if is_c { format!("extern \"C\" {{\n#line 1\n{}\n}}\n", code.text) } else { code.text.into() }
    })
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
    let is_variable = |name: &str| code.has(&format!("{name} =|[|+")) && !code.has(&format!("{name} (|<"));
    names.retain(|name| name.starts_with(char::is_uppercase) || !is_variable(name));
    names
}

/// Supplies only the headers that are missed: any other could clash with a global named `map` or `visit`.
fn missing_headers(attempt: &Attempt) -> Workaround {
    let (undeclared, includes) = (undeclared(attempt), &attempt.code.includes);
    let has_all = attempt.recipe.driver.is_some() || includes.contains(&EVERYTHING);
    let missing = headers(attempt.recipe.is_cpp()).filter(|(header, names)| {
        // Newer versions of the header with everything leave out <cassert>.
        let is_included = includes.contains(&&**header) || has_all && header != "cassert";
        !is_included && undeclared.iter().any(|name| has_word(names, name))
    });
    let missing: Vec<_> = missing.map(|(header, _)| format!("<{header}>")).collect();
    let (names, them) = (list(missing.clone(), "and"), if missing.len() == 1 { "it" } else { "them" });
    let warning = format!(
        "The source leaves out {names}. pecking supplied {them}, but the judge may not, so include {them}."
    );
    Workaround::new(missing.iter().map(|header| Addition::Prelude(format!("#include {header}"))), warning)
}

/// The headers of C or of C++, each with the names in it.
fn headers(is_cpp: bool) -> impl Iterator<Item = (String, &'static str)> {
    let of_c =
        C_HEADERS.map(|(stem, names)| (if is_cpp { format!("c{stem}") } else { format!("{stem}.h") }, names));
    of_c.into_iter()
        .chain(CPP_HEADERS.iter().filter(move |_| is_cpp).map(|&(name, names)| (name.into(), names)))
}

fn missing_definitions(attempt: &Attempt) -> Workaround {
    let (Attempt { code, output, .. }, undeclared) = (attempt, undeclared(attempt));
    // A new compiler refuses such a call before the linker can miss the function.
    let called = output.names(&["implicit declaration of function", "call to undeclared function"]);
    let files = |name: &str| neighbours::defining(attempt, &[name], &["c"], |_, _| String::new()).additions;
    definitions(attempt, |name| {
        // The error for such a type does not always name it, but it quotes the line.
        let is_own = || code.has_any(&[&format!("define {name}"), &format!("long|int {name} ;")]);
        let is_quoted = name.contains("_int") && code.has(name) && output.0.contains(name) && !is_own();
        undeclared.contains(&name) && (!called.contains(&name) || files(name).is_empty()) || is_quoted
    })
}

fn stand_in(Attempt { code, recipe, output, .. }: &Attempt) -> Option<Workaround> {
    let is_missing =
        |it: &&str| output.has_any(&[&format!(" {it}: No such file"), &format!("'{it}' file not found")]);
    let (header, is_cpp) =
        (code.includes.iter().copied().chain([EVERYTHING]).find(is_missing)?, recipe.is_cpp());
    let file = |text: &str| [Addition::File(header.into(), format!("{text}\n"))];
    // Here it is this library, such as that of macOS, that differs from the judges'.
    if header == EVERYTHING && is_cpp {
        let each =
            headers(true).map(|(it, _)| format!("#if __has_include(<{it}>)\n#include <{it}>\n#endif\n"));
        return Some(Workaround::silent(file(&each.collect::<String>())));
    }
    // Windows minds neither capitals nor the slant of a slash.
    let plain = header.to_lowercase().replace('\\', "/");
    let is_file_name = header.chars().all(|c| is_in_name(c) || "+.\\".contains(c)) && !cfg!(windows);
    let known = STAND_INS.iter().find(|(names, _)| has_word(names, &plain));
    // Such as <iostream.h>, from before there were namespaces.
    let standard = CPP_HEADERS.iter().find(|(name, _)| is_cpp && plain == format!("{name}.h"));
    let text = match (known, standard.filter(|(name, _)| C_HEADERS.iter().all(|(stem, _)| stem != name))) {
        (_, Some((name, _))) => format!("#include <iostream>\n#include <{name}>\nusing namespace std;"),
        (Some((_, text)), _) if is_cpp || !text.contains("namespace") => text.to_string(),
        (None, _) if plain != header && is_file_name => format!("#include <{plain}>"),
        _ => return None,
    };
    let warning = format!("pecking supplied a stand-in for <{header}>, which the judge may not have.");
    Some(Workaround::new(file(&text), warning))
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
    let rename = |name: &str| {
        let library = vec![format!("std : : {name}"), format!("cin|cout . {name}"), format!(". {name} ( )")];
        let warning = format!(
            "The standard library already uses the name `{name}`, so pecking called yours `{name}_`. The judge \
             may refuse the source until you rename it."
        );
        Workaround::new([Rewrite::tokens(name, format!("{name}_"), Place::Outside(library))], warning)
    };
    BTreeSet::from_iter(names).into_iter().filter(|name| code.has(name)).map(rename).collect()
}

/// A macro such as `max` can break a header that is included after it, in this library.
fn headers_before_macros(Attempt { code, output, .. }: &Attempt) -> Workaround {
    let is_broken = output.has_error(&["macro \"m", "macro 'm", "function-like macro invocation"]);
    let headers = CPP_HEADERS.iter().map(|(header, _)| *header).chain(["cmath", EVERYTHING]);
    let headers = headers.filter(|header| is_broken && code.includes.contains(header));
    let warning = "A macro breaks a header that comes after it. pecking put the headers before the macros, but \
                   the judge will not.";
    Workaround::new(headers.map(|header| Addition::Prelude(format!("#include <{header}>"))), warning)
}

fn lenient_flags(attempt: &Attempt) -> impl Iterator<Item = Workaround> {
    let rows = FLAGS.iter().filter(|(signs, ..)| attempt.output.has_error(signs));
    let warning = |fault| format!("The source {fault}. pecking allowed that, but the judge may refuse it.");
    rows.map(move |(_, flag, fault)| Workaround::new([Addition::Flag(flag.into())], warning(fault)))
}

fn old_inline(Attempt { code, recipe, output, .. }: &Attempt) -> Workaround {
    let is_needed = !recipe.is_cpp() && code.has("inline") && output.has_any(&["undefined reference"]);
    let flag = is_needed.then(|| Addition::Flag("-fgnu89-inline".into()));
    Workaround::new(flag, "The source uses `inline` as old GCC did, so the judge may refuse it.")
}

/// Such a pragma is for speed alone, and for the judge's processor.
fn other_processor(attempt: &Attempt) -> Workaround {
    let signs = ["target specific option mismatch", "target(\"", "attribute 'target'"];
    let rewrite = Rewrite::tokens("pragma GCC target", "pragma ignored", Place::Anywhere);
    Workaround::silent(attempt.output.has_any(&signs).then_some(rewrite))
}
