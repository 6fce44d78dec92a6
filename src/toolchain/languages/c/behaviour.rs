//! Sources in C or C++ that build here, and then do something else than on their judge. Some compilers refuse
//! the same faults, so the public functions also serve after a failure.

use super::tables::DEFINITIONS;
use crate::source::{Function, Place, Rewrite, Token};
use crate::toolchain::language::Attempt;
use crate::toolchain::recipe::{Addition, Workaround};
use crate::words::list;

const NO_RETURN: [&str; 3] =
    ["no return statement in function", "control reaches end of non-void", "does not return a value"];

pub fn find(attempt: &Attempt) -> Vec<Workaround> {
    let mut found = vec![
        definitions(attempt, |_| false),
        windows_formats(attempt),
        pause(attempt),
        empty_return(attempt),
    ];
    found.extend(if attempt.recipe.is_cpp() { missing_return(attempt) } else { vec![void_main(attempt)] });
    found
}

fn windows_formats(Attempt { code, holds, .. }: &Attempt) -> Workaround {
    let is_format = |text: &str| text.contains('%') && text.contains("I64") && !cfg!(windows);
    let mut formats = code.tokens.iter().filter(|token| token.literal().is_some_and(is_format)).peekable();
    let is_held = formats.peek().is_some() && ["I64d", "I64u", "I64x", "I64i"].into_iter().any(*holds);
    let rewrite = |it: &Token| Rewrite::Literal { old: it.text.into(), new: it.text.replace("I64", "ll") };
    let warning = "pecking read %I64d as %lld. Only a judge on Windows does that.";
    Workaround::new(formats.filter(|_| is_held).map(rewrite), warning)
}

fn pause(Attempt { code, holds, .. }: &Attempt) -> Workaround {
    let pattern = r#"system ( "pause"|"PAUSE"|"Pause" )"#;
    let is_called = code.has(pattern) && ["pause", "PAUSE", "Pause"].into_iter().any(*holds);
    // `abs` comes from the same header, so it also fits after `std::`.
    let rewrite = is_called.then(|| Rewrite::tokens(pattern, "abs(0)", Place::Anywhere));
    Workaround::new(rewrite, "pecking left out system(\"pause\"), which the judge may not allow.")
}

/// C++ refuses it, and in C it ends with whatever status is lying about.
pub fn void_main(Attempt { code, recipe, .. }: &Attempt) -> Workaround {
    let rename = Rewrite::tokens("void main (", "void void_main(", Place::TopLevel);
    let is_needed = recipe.driver.is_none() && !rename.edits(code).is_empty();
    let arguments = if code.has("void main ( )|void") { "" } else { "count, words" };
    let main = format!("signed main(signed count, char **words) {{ void_main({arguments}); return 0; }}");
    let warning = "Write `int main`. pecking accepted `void main`, but the judge may refuse it.";
    Workaround::new([rename, Rewrite::Append(main)].into_iter().filter(|_| is_needed), warning)
}

/// In `main`, it would end with whatever status is lying about.
pub fn empty_return(Attempt { source, code, output, .. }: &Attempt) -> Workaround {
    let lines = output.line_numbers(&source.path, &["with no value, in function", "should return a value"]);
    let is_named = |it: &Function| !it.is_void && lines.iter().any(|line| it.lines.contains(line));
    let places = code.functions().into_iter().filter(is_named).map(|it| Place::InFunction(it.name.into()));
    let warning = "Write `return 0;`. pecking accepted `return;` there, but the judge may refuse it.";
    Workaround::new(places.map(|place| Rewrite::tokens("return ;", "return 0;", place)), warning)
}

/// Old compilers return from a function that has no `return`. Since GCC 8 the optimiser takes its end for
/// unreachable. A `return` is added only where no caller uses the value, since any value would be a guess.
fn missing_return(Attempt { source, code, recipe, output, .. }: &Attempt) -> Vec<Workaround> {
    let lines = output.line_numbers(&source.path, &NO_RETURN);
    let statement = if recipe.dialect.name == "gnu++98" { "return 0;" } else { "return {};" };
    let workaround = |function: &Function| {
        let (name, line) = (function.name, function.lines.end());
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
    let is_named = |it: &&Function| !it.is_void && it.name != "main" && lines.contains(it.lines.end());
    code.functions().iter().filter(is_named).map(workaround).collect()
}

/// Supplies those of the names that no header here has, and that are wanted.
pub fn definitions(Attempt { recipe, output, .. }: &Attempt, is_wanted: impl Fn(&str) -> bool) -> Workaround {
    // C takes a function that it does not know for one that returns an `int`, and only warns.
    let is_wanted = |name: &str| is_wanted(name) || name == "gets" && output.has_any(&["of function 'gets'"]);
    let all = DEFINITIONS.map(|(name, c, cpp)| (name, cpp.filter(|_| recipe.is_cpp()).unwrap_or(c)));
    let wanted = Vec::from_iter(all.into_iter().filter(|(name, text)| !text.is_empty() && is_wanted(name)));
    let names = list(wanted.iter().map(|(name, _)| format!("`{name}`")), "and");
    let warning = format!("pecking supplied {names}, which not every judge has.");
    Workaround::new(wanted.iter().map(|&(_, text)| Addition::Prelude(text.into())), warning)
}
