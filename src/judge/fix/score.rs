//! How near an output is to the right one. Each step of a climb must come nearer.

use crate::judge::task::Task;
use crate::judge::test::Test;

/// A wrong output gets this for ending normally, and up to these for the right shape and the right values.
const ENDED: f64 = 0.2;
const SHAPE: f64 = 0.4;
const VALUES: f64 = 0.3;
/// The most tokens of an output that are compared.
const MAX_TOKENS: usize = 400;

/// From 0, for a run with no output because it crashed or did not end, to 1 for a pass.
pub fn score(task: &dyn Task, test: &Test, output: Option<&[u8]>) -> f64 {
    match output {
        None => 0.0,
        Some(output) if task.accepts(test, output) => 1.0,
        Some(output) => {
            let [right, said] = [&*test.expected, output].map(|text| Vec::from_iter(tokens(text)));
            let words = |tokens: &[&[u8]]| {
                Vec::from_iter(tokens.iter().filter(|it| is_value(it[0])).map(|it| it.to_vec()))
            };
            ENDED
                + SHAPE * likeness(shape(&right), shape(&said))
                + VALUES * likeness(words(&right), words(&said))
        }
    }
}

fn is_value(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-.".contains(&byte)
}

/// Words and numbers, and single other characters.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().chunk_by(|&one, &next| is_value(one) && is_value(next)).take(MAX_TOKENS)
}

/// A number counts only for how many decimals it has.
fn shape<'a>(tokens: &[&'a [u8]]) -> Vec<Result<usize, &'a [u8]>> {
    let decimals = |token: &[u8]| token.iter().skip_while(|&&byte| byte != b'.').count();
    let is_number =
        |token: &[u8]| token.iter().any(u8::is_ascii_digit) && !token.iter().any(u8::is_ascii_alphabetic);
    tokens.iter().map(|&token| if is_number(token) { Ok(decimals(token)) } else { Err(token) }).collect()
}

fn likeness<T: PartialEq>(right: Vec<T>, said: Vec<T>) -> f64 {
    1.0 - strsim::generic_levenshtein(&right, &said) as f64 / right.len().max(said.len()).max(1) as f64
}
