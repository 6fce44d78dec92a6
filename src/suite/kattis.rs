//! A problem package in the legacy format of Kattis, which DOMjudge and Hydro import too.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::{File, Tests, pair, statement};
use crate::problems::{About, Family, Problem, Terms};
use crate::words::list;

/// A package has this folder even where there is no solution to put in it.
pub const ACCEPTED: &str = "submissions/accepted";

/// The memory limits that work everywhere. With much less, DOMjudge cannot compile Java and turns it off
/// for the whole server. With more, Hydro refuses every submission.
const MEGABYTES: RangeInclusive<u64> = 256..=512;
/// By default, Hydro lets the time limits of all of a problem's tests add up to this.
const HYDRO_TOTAL_SECONDS: f64 = 60.0;

/// A judge takes the name of the folder or zip, without `extension`, for the problem's.
pub fn check_name(name: &str, extension: &str, about: &About) -> Result<()> {
    let is_plain = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    ensure!(
        !name.is_empty() && name.chars().all(is_plain),
        "a judge allows only a-z and 0-9 in the name of a package, so it cannot be `{name}{extension}`; try \
         `{}{extension}`",
        about.name.replace(|c| !is_plain(c), "")
    );
    Ok(())
}

fn seconds(terms: &Terms) -> f64 {
    terms.seconds.unwrap_or(Terms::DEFAULT_SECONDS)
}

fn megabytes(terms: &Terms) -> u64 {
    terms.megabytes.unwrap_or(u64::MAX).clamp(*MEGABYTES.start(), *MEGABYTES.end())
}

/// Where a package of this many tests differs from the original judge, or needs a judge's setting changed.
pub fn notes(terms: &Terms, tests: usize) -> Vec<String> {
    let (seconds, megabytes) = (seconds(terms), megabytes(terms));
    let mut notes = Vec::new();
    if terms.seconds.is_none() {
        notes.push(format!("The original time limit is not known, so the package has {seconds} s."));
    }
    if let Some((languages, longer)) = terms.slower {
        notes.push(format!(
            "The original judge gives {} {longer} s. A package has one time limit, so they get {seconds} s too.",
            list(languages.iter().map(|&name| name.into()), "and")
        ));
    }
    if terms.megabytes.is_none() {
        notes.push(format!("The original memory limit is not known, so the package has {megabytes} MB."));
    } else if let Some(original) = terms.megabytes.filter(|&original| original != megabytes) {
        let reason =
            if original < megabytes { "DOMjudge needs more for Java" } else { "Hydro allows no more" };
        notes.push(format!("The memory limit is {megabytes} MB, not the original {original} MB: {reason}."));
    }
    if let Some([input, output]) = terms.files {
        notes.push(format!("Programs must use standard input and output, not {input} and {output}."));
    }
    let total = seconds * tests as f64;
    if total > HYDRO_TOTAL_SECONDS {
        notes.push(format!(
            "The time limits of all tests add up to {} s. By default Hydro allows {HYDRO_TOTAL_SECONDS} s, so \
             check that setting.",
            total.ceil()
        ));
    }
    notes
}

/// The files of a package. The first test is the sample.
pub fn package<F: Family>(problem: &Problem<F>, tests: &Tests<F::Case>) -> Result<Vec<File>> {
    let about = &problem.about;
    let sample_output = String::from_utf8(problem.answers(&problem.sample()?)?)?;
    let texts = [
        ("problem.yaml".into(), configuration(about, tests.len())),
        ("domjudge-problem.ini".into(), format!("timelimit={}\n", seconds(&about.terms))),
        ("problem_statement/problem.en.tex".into(), statement::latex(about)),
        ("problem_statement/problem.html".into(), statement::html(about, &sample_output)),
        ("problem_statement/problem.md".into(), statement::markdown(about, &sample_output)),
        ("input_validators/validate.c".into(), include_str!("validate.c").replace("PROBLEM", about.name)),
    ];
    let solutions =
        about.solutions.iter().map(|&(path, source)| (format!("submissions/{path}"), source.into()));
    let mut files: Vec<File> =
        texts.into_iter().chain(solutions).map(|(path, text)| (path, text.into())).collect();
    for (index, (name, cases)) in tests.iter().enumerate() {
        // Judges run the tests in the order of their names. Hydro skips a name without a number, and reads
        // numbers at its end as a subtask, which would get as many points as all the other tests together.
        let ending = if name.ends_with(|c: char| c.is_ascii_digit()) { "-test" } else { "" };
        let folder = if index == 0 { "sample" } else { "secret" };
        files.extend(pair(problem, &format!("data/{folder}/{:02}-{name}{ending}", index + 1), "ans", cases)?);
    }
    Ok(files)
}

fn configuration(about: &About, tests: usize) -> String {
    // A JSON string is a YAML string.
    let [name, source] = [about.title, about.judge].map(serde_json::Value::from);
    let notes: String = notes(&about.terms, tests).iter().map(|note| format!("# {note}\n")).collect();
    let megabytes = megabytes(&about.terms);
    format!(
        "{notes}name: {name}\nsource: {source}\nvalidator_flags: case_sensitive\nlimits:\n  memory: {megabytes}\n"
    )
}
