//! A problem package in the legacy format of Kattis, which DOMjudge and Hydro import too.

use anyhow::{Result, ensure};

use super::{File, Tests};
use crate::problems::{About, Family, Problem, Terms};

/// A package has this folder even where there is no solution to put in it.
pub const ACCEPTED: &str = "submissions/accepted";

/// A judge takes the folder's name for the problem's.
pub fn check_name(folder: &str, about: &About) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    ensure!(
        !folder.is_empty() && folder.chars().all(is_plain),
        "the folder of a package may have only a-z and 0-9 in its name, which `{folder}` does not; try `{}`",
        about.name.replace(|c| !is_plain(c), "")
    );
    Ok(())
}

/// What a setter should know of the time limit, if it is not the judge's.
pub fn caveat(about: &About) -> Option<String> {
    let own = format!(
        "The judge's time limit is not known, so this package has pecking's own: {} s.",
        Terms::OWN_SECONDS
    );
    about.terms.seconds.is_none().then_some(own)
}

/// The files of a package. The first test is the sample.
pub fn package<F: Family>(problem: &Problem<F>, tests: &Tests<F::Case>) -> Result<Vec<File>> {
    let about = &problem.about;
    let seconds = about.terms.seconds.unwrap_or(Terms::OWN_SECONDS);
    let texts = [
        ("problem.yaml".into(), configuration(about)),
        ("domjudge-problem.ini".into(), format!("timelimit={seconds}\n")),
        ("problem_statement/problem.en.tex".into(), statement(about)),
        ("input_validators/validate.c".into(), include_str!("validate.c").replace("PROBLEM", about.name)),
    ];
    let solutions =
        about.solutions.iter().map(|&(path, source)| (format!("submissions/{path}"), source.into()));
    let mut files: Vec<File> =
        texts.into_iter().chain(solutions).map(|(path, text)| (path, text.into())).collect();
    for (index, (name, cases)) in tests.iter().enumerate() {
        // Judges run the tests in the order of their names, and Hydro skips those without a number.
        let stem = format!("data/{}/{:02}-{name}", if index == 0 { "sample" } else { "secret" }, index + 1);
        files.extend([
            (format!("{stem}.in"), problem.file(cases)),
            (format!("{stem}.ans"), problem.answers(cases)?),
        ]);
    }
    Ok(files)
}

fn configuration(about: &About) -> String {
    // A JSON string is a YAML string.
    let [name, source] = [about.title, about.judge].map(serde_json::Value::from);
    let limits = about.terms.megabytes.map_or(String::new(), |most| format!("limits:\n  memory: {most}\n"));
    let caveat = caveat(about).map_or(String::new(), |caveat| format!("# {caveat}\n"));
    format!("{caveat}name: {name}\nsource: {source}\nvalidator_flags: case_sensitive\n{limits}")
}

fn statement(about: &About) -> String {
    let [title, rules, input, limits, output] =
        [about.title, about.rules, about.input, about.limits, about.output].map(tex);
    format!(
        "\\problemname{{{title}}}\n\n{rules}\n\n\\section*{{Input}}\n\n{input}\n\n\
         Limits: {limits}\n\n\\section*{{Output}}\n\n{output}\n"
    )
}

/// Plain text as LaTeX that needs no package.
fn tex(text: &str) -> String {
    let escape = |c: char| match c {
        '≤' => r"$\le$".into(),
        '×' => r"$\times$".into(),
        '−' => "$-$".into(),
        '²' => "$^2$".into(),
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!(r"\{c}"),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::ALL;

    #[test]
    fn every_statement_has_only_characters_that_latex_sets_as_they_are() {
        for about in ALL.iter().map(|problem| problem.about()) {
            let texts = [about.title, about.rules, about.input, about.limits, about.output].concat();
            assert!(
                tex(&texts).is_ascii() && !texts.contains(['\\', '^', '~', '<', '>', '|', '"']),
                "{}",
                about.name
            );
        }
        assert_eq!(tex("N² ≤ 5%"), r"N$^2$ $\le$ 5\%");
    }
}
