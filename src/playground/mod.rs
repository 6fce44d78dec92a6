//! Replies to the requests of the playground's scripts, in `web/`. It is not part of the library's API.
//!
//! It keeps nothing between requests: each brings the whole input. `web/page/replies.d.ts` declares
//! the same requests and replies.

mod answer;
mod captions;
#[cfg(test)]
mod tests;
mod touch;

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::explain::Explanation;
use crate::generate::{Rng, Size};
use crate::input::InputError;
use crate::problems::{ALL, AnyProblem, Family, Problem, with_problem};
pub use crate::render::Host;
use crate::render::model;
use crate::words::grouped;
use answer::read;
pub use captions::CAPTIONS;
use touch::{Playable, Touch};

#[derive(Deserialize)]
struct Request {
    problem: String,
    /// From 1.
    case: usize,
    hidden: bool,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Question {
    Generate {
        size: usize,
        shape: Option<String>,
        seed: u64,
    },
    Answer,
    Verdict {
        output: String,
    },
    View,
    Result {
        path: Vec<usize>,
    },
    Method,
    Attempt {
        who: Option<usize>,
        moves: Vec<usize>,
    },
    Brushes,
    Touch {
        touch: Touch,
    },
    /// The input without the case.
    Without,
}

/// Replies to a request about an input. Both are JSON, and the reply to `null` lists the problems.
///
/// # Errors
///
/// A sentence that says why there is no reply.
pub fn ask(request: &str, input: &str) -> Result<String, String> {
    let reply = || {
        let Some(request) = serde_json::from_str::<Option<Request>>(request)? else {
            return to_json(Vec::from_iter(
                ALL.iter().map(|any| with_problem!(any, problem => describe(problem))),
            ));
        };
        let any = AnyProblem::named(&request.problem).context("there is no such problem")?;
        with_problem!(any, problem => reply(problem, &request, input))
    };
    reply().map_err(|error| format!("{error:#}"))
}

fn reply<F: Playable>(problem: &Problem<F>, request: &Request, input: &str) -> Result<String> {
    let (family, index) = (&problem.family, request.case.wrapping_sub(1));
    let cases = || drawable(problem, input, request.case);
    match &request.question {
        Question::Generate { size, shape, seed } => {
            to_json(generate(problem, *size, shape.as_deref(), *seed)?)
        }
        Question::Answer => to_json(answer::answer(problem, input)?),
        Question::Verdict { output } => to_json(answer::verdict(problem, input, output, request.hidden)?),
        Question::View => to_json(model::view(&family.explain(&cases()?[index], None)?)?),
        Question::Result { path } => to_json(result(&family.explain(&cases()?[index], None)?, path)?),
        Question::Method => to_json(model::method(&family.explain(&cases()?[index], None)?)?),
        Question::Attempt { who, moves } => {
            let case = &cases()?[index];
            let who = who.map(|who| family.person(case, who.saturating_add(1))).transpose()?;
            to_json(family.explain(case, who)?.attempt(moves, request.hidden)?)
        }
        Question::Brushes => to_json(F::brushes(problem, &cases()?[index])),
        Question::Touch { touch } => to_json(touched(problem, cases()?, index, touch)?),
        Question::Without => {
            let mut cases = cases()?;
            ensure!(cases.len() > 1, "At least one case must stay.");
            cases.remove(index);
            to_json(String::from_utf8(problem.file(&cases))?)
        }
    }
}

fn to_json(reply: impl serde::Serialize) -> Result<String> {
    Ok(serde_json::to_string(&reply)?)
}

fn describe<F: Family>(Problem { about, generator, .. }: &Problem<F>) -> Value {
    let shapes = generator.patterns().into_iter().map(|pattern| [pattern.name, pattern.about]);
    json!({
        "name": about.name, "title": about.title, "judge": about.judge, "sample": about.sample,
        "rules": about.rules, "input": about.input, "output": about.output, "limits": about.limits,
        "sizes": [about.sizes.start(), about.sizes.end()], "shapes": Vec::from_iter(shapes),
    })
}

/// What `gen` prints for this size, shape and seed.
fn generate<F: Family>(problem: &Problem<F>, size: usize, shape: Option<&str>, seed: u64) -> Result<String> {
    let sizes = &problem.about.sizes;
    ensure!(sizes.contains(&size), "The size must be from {} to {}.", sizes.start(), sizes.end());
    let (patterns, mut rng) = (problem.generator.patterns_named(shape)?, Rng::new(seed, 0));
    let case = rng.pick(&patterns).make(Size::square(size), &mut rng)?;
    Ok(String::from_utf8(problem.file(&[case]))?)
}

/// The result of the last of `path`, each of whom is in the row that stops the one before.
fn result(explanation: &Explanation, path: &[usize]) -> Result<impl serde::Serialize> {
    let (Explanation::Tournament(solved), [first, rest @ ..]) = (explanation, path) else {
        bail!("nobody is named")
    };
    let people = solved.tournament.people();
    ensure!(*first < people, "there is no such person");
    let mut result = solved.result(*first);
    for &who in rest {
        let row = result.row.filter(|row| row.members(people).any(|member| member == who));
        result = solved.result_within(who, row.context("there is no such person in the row")?);
    }
    Ok(model::result(&result))
}

/// The cases of an input. Case `number` must be there, and small enough to draw.
fn drawable<F: Playable>(problem: &Problem<F>, input: &str, number: usize) -> Result<Vec<F::Case>> {
    let advise = |fault| problem.missing_first_line(input.as_bytes()).map_or(fault, anyhow::Error::msg);
    let cases = read(problem, input.as_bytes()).map_err(advise)?;
    let case = cases.get(number.wrapping_sub(1)).context("there is no such case")?;
    for (count, most, unit) in F::measures(case) {
        let [count_text, most_text] = [count, most].map(|number| grouped(number as u64));
        ensure!(
            count <= most,
            "This case has {count_text} {unit}, and at most {most_text} can be drawn. You can still see its answer."
        );
    }
    Ok(cases)
}

/// The whole input after an edit, unless that leaves a text that cannot be read.
fn touched<F: Playable>(
    problem: &Problem<F>,
    mut cases: Vec<F::Case>,
    index: usize,
    touch: &Touch,
) -> Result<String> {
    let changed = F::touch(&cases[index], touch).and_then(|case| {
        cases[index] = case;
        let text = problem.file(&cases);
        read(problem, &text)?;
        Ok(String::from_utf8(text)?)
    });
    changed.map_err(|error| {
        let why = error.downcast_ref::<InputError>().map_or(error.to_string(), |fault| fault.message.clone());
        anyhow::anyhow!("That change was not made, because the input would have an error: {why}.")
    })
}
