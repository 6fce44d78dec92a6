//! Sources in C or C++ that build here, and then do something else than on their judge.

use super::tables::DEFINITIONS;
use crate::source::{Function, Place, Rewrite, Tokens};
use crate::toolchain::language::Attempt;
use crate::toolchain::recipe::{Addition, Workaround};
use crate::words::list;

const PAUSES: [&str; 3] = ["pause", "PAUSE", "Pause"];
const NO_RETURN: [&str; 3] =
    ["no return statement in function", "control reaches end of non-void", "does not return a value"];

pub fn find(attempt: &Attempt) -> Vec<Workaround> {
    let gets = definitions(attempt, |name| is_implicit_gets(attempt, name));
    let by_language = if attempt.recipe.is_cpp() { missing_return(attempt) } else { void_main(attempt) };
    [gets, windows_formats(attempt), pause(attempt), empty_return(attempt), by_language].concat()
}

fn windows_formats(Attempt { code, holds, .. }: &Attempt) -> Vec<Workaround> {
    let is_format = |text: &str| text.contains('%') && text.contains("I64");
    let mut formats: Vec<_> =
        code.tokens.iter().filter(|token| token.literal().is_some_and(is_format)).collect();
    if cfg!(windows) || !formats.is_empty() && !["I64d", "I64u", "I64x", "I64i"].into_iter().any(*holds) {
        formats.clear();
    }
    let rewrites =
        formats.iter().map(|it| Rewrite::Literal { old: it.text.into(), new: it.text.replace("I64", "ll") });
    vec![Workaround::new(rewrites, "pecking read %I64d as %lld. Only a judge on Windows does that.")]
}

fn pause(Attempt { code, holds, .. }: &Attempt) -> Vec<Workaround> {
    let pattern = format!("system ( {} )", PAUSES.map(|word| format!("\"{word}\"")).join("|"));
    let is_called = code.has(&pattern) && PAUSES.into_iter().any(*holds);
    // `abs` comes from the same header, so it also fits after `std::`.
    let addition = is_called.then(|| Addition::Rewrite(Rewrite::tokens(pattern, "abs(0)", Place::Anywhere)));
    vec![Workaround::new(addition, "pecking left out system(\"pause\"), which the judge may not allow.")]
}

/// C++ refuses it, and in C it ends with whatever status is lying about.
pub fn void_main(Attempt { code, recipe, .. }: &Attempt) -> Vec<Workaround> {
    let rename = Rewrite::tokens("void main (", "void void_main(", Place::TopLevel);
    if recipe.driver.is_some() || rename.edits(code).is_empty() {
        return Vec::new();
    }
    let arguments = if code.has("void main ( )|void") { "" } else { "count, words" };
    let main = format!("signed main(signed count, char **words) {{ void_main({arguments}); return 0; }}");
    let additions = [rename, Rewrite::Append(main)];
    vec![Workaround::new(
        additions,
        "Write `int main`. pecking accepted `void main`, but the judge may refuse it.",
    )]
}

/// In `main`, it would end with whatever status is lying about.
pub fn empty_return(Attempt { source, code, output, .. }: &Attempt) -> Vec<Workaround> {
    let lines = output.line_numbers(&source.path, &["with no value, in function", "should return a value"]);
    let is_named = |function: &Function| {
        let [first, last] = [function.body.start, function.body.end].map(|index| code.tokens[index].line);
        !function.is_void && lines.iter().any(|line| (first..=last).contains(line))
    };
    let functions = if lines.is_empty() { Vec::new() } else { code.functions() };
    let places =
        functions.into_iter().filter(is_named).map(|function| Place::InFunction(function.name.into()));
    let additions = places.map(|place| Addition::Rewrite(Rewrite::tokens("return ;", "return 0;", place)));
    vec![Workaround::new(
        additions,
        "Write `return 0;`. pecking accepted `return;` there, but the judge may refuse it.",
    )]
}

/// Old compilers return from a function that has no `return`. Since GCC 8 the optimiser takes its end for
/// unreachable. A `return` is added only where no caller uses the value, since any value would be a guess.
fn missing_return(Attempt { source, code, recipe, output, .. }: &Attempt) -> Vec<Workaround> {
    let mut lines = output.line_numbers(&source.path, &NO_RETURN);
    lines.dedup();
    let functions = if lines.is_empty() { Vec::new() } else { code.functions() };
    let statement = if recipe.dialect.name == "gnu++98" { "return 0;" } else { "return {};" };
    let workaround = |function: &Function| {
        let (name, line) = (function.name, last_line(code, function));
        let subject = if name.is_empty() { "A function".into() } else { format!("`{name}`") };
        let fault = format!("{subject} can end without returning a value (line {line}).");
        // A judge that calls a bare function refuses it.
        if recipe.driver.is_some() || !code.is_procedure(function) {
            let advice = "If it does, the program may crash, hang or answer anything. Add a `return` there.";
            return Workaround::warning_only(format!("{fault} {advice}"));
        }
        let rewrite = Rewrite::EndOfFunction { name: name.into(), statement };
        let advice =
            "pecking let it return, as old compilers did, but on a newer judge it may crash. Make it `void`.";
        Workaround::new([rewrite], format!("{fault} {advice}"))
    };
    let is_named = |it: &&Function| !it.is_void && it.name != "main" && lines.contains(&last_line(code, it));
    functions.iter().filter(is_named).map(workaround).collect()
}

fn last_line(code: &Tokens, function: &Function) -> usize {
    code.tokens[function.body.end].line
}

/// C takes a function that it does not know for one that returns an `int`, and only warns.
pub fn is_implicit_gets(attempt: &Attempt, name: &str) -> bool {
    name == "gets" && attempt.output.has_any(&["of function 'gets'"])
}

/// Supplies those of the names that no header here has, and that are wanted.
pub fn definitions(attempt: &Attempt, is_wanted: impl Fn(&str) -> bool) -> Vec<Workaround> {
    let texts =
        DEFINITIONS.map(|(name, c, cpp)| (name, cpp.filter(|_| attempt.recipe.is_cpp()).unwrap_or(c)));
    let (names, additions): (Vec<_>, Vec<_>) = (texts.into_iter())
        .filter(|(name, text)| !text.is_empty() && is_wanted(name))
        .map(|(name, text)| (format!("`{name}`"), Addition::Prelude(text.into())))
        .unzip();
    vec![Workaround::new(
        additions,
        format!("pecking supplied {}, which not every judge has.", list(names, "and")),
    )]
}
