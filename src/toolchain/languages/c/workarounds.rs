//! What a source took for granted on its judge, and is given here. Each mend comes with a warning.

use std::ops::Range;

use super::tables::{C_HEADERS, CPP_HEADERS, DEFINITIONS, FLAGS, LIBRARY_NAMES, STAND_INS, UNDECLARED};
use super::{EVERYTHING, Job, Sanitizers};
use crate::source::tokens::{Tokens, is_in_name};
use crate::words::list;

#[derive(Default)]
pub struct Workarounds {
    pub flags: Vec<&'static str>,
    /// What goes before the source, and after it.
    pub prelude: String,
    pub ending: String,
    /// The names and texts of headers that the compiler lacks.
    pub stand_ins: Vec<(String, String)>,
    pub edits: Vec<(Range<usize>, String)>,
    pub warnings: Vec<String>,
}

impl Workarounds {
    pub fn new(job: &Job, is_cpp: bool) -> Self {
        let mut mends = Self::default();
        mends.declare(job, is_cpp);
        mends.stand_in(job, is_cpp);
        mends.rename(job);
        mends.windows_habits(job);
        mends.void_main(job);
        mends.missing_return(job);
        mends.empty_return(job);
        mends.headers_first(job);
        for (_, flags, fault) in FLAGS.iter().filter(|(signs, ..)| job.complaints.has_any(signs)) {
            mends.flags.extend(*flags);
            mends
                .warnings
                .push(format!("The source {fault}. That was let pass, but the judge may refuse it."));
        }
        if !is_cpp && job.code.has("inline") && job.complaints.has_any(&["undefined reference"]) {
            mends.flags.push("-fgnu89-inline");
            mends
                .warnings
                .push("The source uses `inline` as old GCC did, so the judge may refuse it.".into());
        }
        // Such a pragma is for speed alone, and for the judge's processor.
        if job.complaints.has_any(&["target specific option mismatch", "target(\"", "attribute 'target'"]) {
            mends.edits.extend(job.code.replace("pragma GCC target", "pragma ignored"));
        }
        mends
    }

    /// Supplies only the headers that are missed: any other could clash with a global named `map` or `visit`.
    fn declare(&mut self, job: &Job, is_cpp: bool) {
        let code = job.code;
        let mut missed = job.complaints.names(&UNDECLARED);
        // A variable that the author forgot to declare is not `std::count`.
        missed.retain(|name| {
            name.starts_with(char::is_uppercase)
                || !code.has(&format!("{name} =|[|+"))
                || code.has(&format!("{name} (|<"))
        });
        let is_missed = |names: &str| names.split_whitespace().any(|name| missed.contains(&name));

        let c_headers = C_HEADERS.iter().map(|(stem, names)| match is_cpp {
            true => (format!("c{stem}"), names),
            false => (format!("{stem}.h"), names),
        });
        let cpp_headers =
            CPP_HEADERS.iter().filter(|_| is_cpp).map(|(name, names)| (name.to_string(), names));
        let has_all = job.driver.is_some() || code.includes.contains(&EVERYTHING);
        let mut supplied = Vec::new();
        for (header, names) in c_headers.chain(cpp_headers) {
            // Newer versions of the header with everything leave this one out.
            if is_missed(names) && !code.includes.contains(&&*header) && (!has_all || header == "cassert") {
                self.prelude += &format!("#include <{header}>\n");
                supplied.push(format!("<{header}>"));
            }
        }
        if !supplied.is_empty() {
            let them = if supplied.len() == 1 { "it" } else { "them" };
            self.warnings.push(format!(
                "The source leaves out {}. This build supplied {them}, but the judge may not, so include {them}.",
                list(supplied, "and")
            ));
        }

        let mut defined = Vec::new();
        for (name, c, cpp) in DEFINITIONS {
            // The error for such a type does not always name it, and C calls `gets` undeclared, and wrongly.
            let is_known_on_sight = name.contains("_int") && !cfg!(windows) || name == "gets" && !is_cpp;
            let is_own = code.has_any(&[&format!("define {name}"), &format!("long|int {name} ;")]);
            let text = if is_cpp { cpp.unwrap_or(c) } else { c };
            if !text.is_empty() && (is_missed(name) || is_known_on_sight && code.has(name) && !is_own) {
                self.prelude += &format!("{text}\n");
                defined.push(format!("`{name}`"));
            }
        }
        if !defined.is_empty() {
            self.warnings
                .push(format!("This build supplied {}, which not every judge has.", list(defined, "and")));
        }
    }

    fn stand_in(&mut self, job: &Job, is_cpp: bool) {
        let mut headers: Vec<_> =
            job.code.includes.iter().copied().chain(job.driver.map(|_| EVERYTHING)).collect();
        headers.sort_unstable();
        headers.dedup();
        for header in headers {
            let signs = [format!(" {header}: No such file"), format!("'{header}' file not found")];
            if !job.complaints.has_any(&signs.each_ref().map(String::as_str)) {
                continue;
            }
            // Windows minds neither capitals nor the slant of a slash.
            let plain = header.to_lowercase().replace('\\', "/");
            let is_file_name = header.chars().all(|c| is_in_name(c) || "+.\\".contains(c)) && !cfg!(windows);
            let known = STAND_INS.iter().find(|(names, _)| names.split(' ').any(|name| name == plain));
            // Such as <iostream.h>, from before there were namespaces.
            let standard = CPP_HEADERS.iter().find(|(name, _)| is_cpp && plain == format!("{name}.h"));
            let standard = standard.filter(|(name, _)| C_HEADERS.iter().all(|(stem, _)| stem != name));
            let text = match (known, standard) {
                _ if header == EVERYTHING && is_cpp => every_header(),
                (_, Some((name, _))) => {
                    format!("#include <iostream>\n#include <{name}>\nusing namespace std;")
                }
                (Some((_, text)), _) if is_cpp || !text.contains("namespace") => text.to_string(),
                (None, _) if plain != header && is_file_name => format!("#include <{plain}>"),
                _ => continue,
            };
            self.stand_ins.push((header.to_owned(), text + "\n"));
            // Here it is this compiler that differs from the judges'.
            if header != EVERYTHING {
                self.warnings.push(format!(
                    "This build made up a stand-in for <{header}>, which the judge may not have."
                ));
            }
        }
    }

    /// Renames each global whose name this library has taken, where the judge's may not have.
    fn rename(&mut self, job: &Job) {
        let clashes = ["different kind of", "conflicting types for", "ambiguating new declaration"];
        let mut names = job.complaints.names(&clashes);
        names.retain(|name| LIBRARY_NAMES.split_whitespace().any(|taken| taken == *name));
        // With either header, it would be as ambiguous on the judge.
        if !job.code.includes.iter().any(|header| [EVERYTHING, "algorithm"].contains(header)) {
            names.extend(job.complaints.names(&["error: reference to '"]));
        }
        names.retain(|name| job.code.has(name) && !name.is_empty());
        names.sort_unstable();
        names.dedup();
        for name in names {
            let of_library =
                [format!("std : : {name}"), format!("cin|cout . {name}"), format!(". {name} ( )")];
            let kept: Vec<_> = of_library.iter().flat_map(|it| job.code.find(it)).collect();
            let uses =
                job.code.find(name).into_iter().filter(|run| !kept.iter().any(|it| it.contains(&run.start)));
            self.edits.extend(uses.map(|run| (job.code.span(run), format!("{name}_"))));
            self.warnings.push(format!(
                "The library has taken the name `{name}`, so this build called yours `{name}_`. The judge may \
                 refuse it as it stands."
            ));
        }
    }

    /// These build anywhere, and then do something else.
    fn windows_habits(&mut self, job: &Job) {
        let formats = job.code.tokens.iter().filter(|token| {
            token.literal().is_some_and(|literal| literal.contains('%') && literal.contains("I64"))
        });
        let formats: Vec<_> = formats.map(|token| (token.span(), token.text.replace("I64", "ll"))).collect();
        if !formats.is_empty() && !cfg!(windows) {
            self.edits.extend(formats);
            self.warnings.push("This build read %I64d as %lld. Only a judge on Windows does that.".into());
        }
        let pauses = job.code.replace(r#"system ( "pause"|"PAUSE"|"Pause" )"#, "(void)0");
        if !pauses.is_empty() {
            self.edits.extend(pauses);
            self.warnings
                .push("This build left out system(\"pause\"), which the judge may not allow.".into());
        }
    }

    /// C++ refuses it, and in C it ends with whatever status is lying about.
    fn void_main(&mut self, job: &Job) {
        let edits = job.code.replace("void main (", "void void_main(");
        if !edits.is_empty() && job.driver.is_none() {
            let arguments = if job.code.has("void main ( )|void") { "" } else { "count, words" };
            self.edits.extend(edits);
            self.ending = format!(
                "\nsigned main(signed count, char **words) {{ void_main({arguments}); return 0; }}\n"
            );
            self.warnings.push("This build took `void main` for `int main`, but the judge may not.".into());
        }
    }

    /// In `main`, it would end with whatever status is lying about.
    fn empty_return(&mut self, job: &Job) {
        let is_faulted = |run: &Range<usize>| {
            let place = format!(":{}:", job.code.tokens[run.start].line);
            let signs = ["with no value, in function", "should return a value"];
            job.complaints
                .lines()
                .any(|line| line.contains(&place) && signs.iter().any(|sign| line.contains(sign)))
        };
        let runs: Vec<_> = job.code.find("return ;").into_iter().filter(is_faulted).collect();
        if !runs.is_empty() {
            self.edits.extend(runs.into_iter().map(|run| (job.code.span(run), "return 0;".into())));
            self.warnings.push("This build took `return;` for `return 0;`, but the judge may not.".into());
        }
    }

    /// A macro such as `max` can break a header that is included after it, in this library.
    fn headers_first(&mut self, job: &Job) {
        if job.complaints.has_any(&["error: macro \"m", "function-like macro invocation"]) {
            let headers = CPP_HEADERS.iter().filter(|(header, _)| job.code.includes.contains(header));
            self.prelude.extend(headers.map(|(header, _)| format!("#include <{header}>\n")));
            self.warnings
                .push("This build put the headers before the macros, but the judge will not.".into());
        }
    }

    /// Old compilers return from such a function. Since GCC 8 the optimiser takes its end for unreachable,
    /// unless it is asked to check unreachable code and not returns.
    fn missing_return(&mut self, job: &Job) {
        let compilers: [(&[&str], &[&str]); 2] = [
            (
                &["no return statement in function", "control reaches end of non-void"],
                &["-fsanitize=unreachable", "-fsanitize-undefined-trap-on-error"],
            ),
            (&["non-void function does not return a value"], &["-fno-strict-return"]),
        ];
        // LeetCode refuses it.
        let is_wanted = job.driver.is_none() && job.dialect.contains("++");
        for (signs, flags) in compilers.into_iter().filter(|_| is_wanted) {
            let complaints =
                job.complaints.lines().filter(|line| signs.iter().any(|sign| line.contains(sign)));
            let lines: Vec<Option<usize>> =
                complaints.map(|it| it.split(": warning").next()?.rsplit(':').nth(1)?.parse().ok()).collect();
            let Some(line) = lines.first() else { continue };
            if job.sanitizers != Sanitizers::Off {
                // They would stop there and be taken to have found the cause. It can be one only if the value is used.
                if lines.iter().all(|line| line.is_some_and(|line| is_procedure(job.code, line))) {
                    self.flags.push("-fno-sanitize=return");
                    self.flags.extend(flags.iter().filter(|flag| !flag.starts_with("-fsanitize")));
                }
                continue;
            }
            self.flags.extend(flags);
            self.warnings.push(format!(
                "A function can end without returning a value (line {}). This build lets it, as old compilers \
                 did, but a newer judge's may crash there.",
                line.map_or("unknown".into(), |line| line.to_string())
            ));
        }
    }
}

/// Whether a global function ends on this line, and each call of it is a statement of its own.
fn is_procedure(code: &Tokens, line: usize) -> bool {
    let (mut depth, mut name, mut ending) = (0, None, Vec::new());
    for pair in code.tokens.windows(2) {
        match (pair[1].text, depth) {
            ("(", 0) => name = Some(pair[0].text),
            (";", 0) => name = None,
            ("{", _) => depth += 1,
            ("}", 1) => {
                ending.extend(Some(name.take()).filter(|_| pair[1].line == line));
                depth = 0;
            }
            ("}", _) => depth -= 1,
            _ => {}
        }
    }
    let is_dropped = |name: &str| {
        let count = |pattern: &str| code.find(&pattern.replace("NAME", name)).len();
        count("NAME") == count(";|{|}|)|else|int|bool|long NAME (")
    };
    let mut names = ending.into_iter().filter(|&name| name != Some("main")).peekable();
    names.peek().is_some() && names.all(|name| name.is_some_and(is_dropped))
}

/// For a library that has no header with everything, such as that of macOS.
fn every_header() -> String {
    let c_headers = C_HEADERS.iter().map(|(stem, _)| format!("c{stem}"));
    let headers = c_headers.chain(CPP_HEADERS.iter().map(|(name, _)| name.to_string()));
    headers.map(|header| format!("#if __has_include(<{header}>)\n#include <{header}>\n#endif\n")).collect()
}
