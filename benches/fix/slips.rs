//! Plants a slip in a right program. It works on the text alone, and shares no code with pecking's edits.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

/// Any of a group is written for another.
const CONFUSED: [&str; 15] = [
    "< <=",
    "> >=",
    "== !=",
    "< >",
    "&& ||",
    "and or",
    "+ -",
    "/ %",
    "// %",
    "++ --",
    "|= =",
    "+= =",
    "true false",
    "True False",
    "min max",
];
const KEYWORDS: &str =
    "int for if else while return in range and or not bool char long void const static new def";
const RESETS: [&str; 3] = ["memset", "clear", "fill"];

/// Changes the tokens of a line at this index, if it can.
type Plant = fn(&mut Vec<String>, usize, &mut Chance) -> Option<()>;

/// The last five are slips that beginners make, whether or not pecking has an edit that takes them back.
pub const KINDS: [(&str, Plant); 14] = [
    ("another operator", another_operator),
    ("another name", another_name),
    ("another number", another_number),
    ("±1 added", one_added),
    ("±1 or `% n` left out", operand_left_out),
    ("`!` or a reset left out", word_left_out),
    ("two indices swapped", indices_swapped),
    ("a letter of a string left out", letter_left_out),
    ("a statement written twice", statement_doubled),
    ("a statement left out", statement_left_out),
    ("a print for debugging", print_added),
    ("a string in lower case", string_in_lower_case),
    ("brackets left out", brackets_left_out),
    ("two arguments swapped", arguments_swapped),
];

pub struct Chance {
    pub rng: ChaCha8Rng,
    /// The names on the lines nearby.
    names: Vec<String>,
}

pub struct Slip {
    pub line: usize,
    pub right: String,
    pub wrong: String,
    pub source: String,
}

impl Chance {
    pub fn new(rng: ChaCha8Rng) -> Self {
        Self { rng, names: Vec::new() }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.next_u32() as usize % count.max(1)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    /// `None` if the place that was drawn does not suit this kind.
    pub fn plant(&mut self, source: &str, kind: Plant) -> Option<Slip> {
        let mut lines: Vec<_> = source.lines().map(String::from).collect();
        let index = self.below(lines.len());
        let nearby = &lines[index.saturating_sub(3)..=index];
        self.names = nearby.iter().flat_map(|line| tokens(line)).filter(|token| is_name(token)).collect();
        let (right, mut line) = (lines[index].clone(), tokens(&lines[index]));
        // Every token of the program is about as likely.
        let at = Some(self.below(100)).filter(|&at| at < line.len())?;
        kind(&mut line, at, self).filter(|()| !right.contains("include") && !right.contains("import"))?;
        lines[index] = line.concat();
        let wrong = Some(lines[index].clone()).filter(|wrong| *wrong != right)?;
        Some(Slip { line: index + 1, right, wrong, source: lines.join("\n") + "\n" })
    }
}

/// Words, strings, runs of operators, and other characters. Together they are the line.
fn tokens(line: &str) -> Vec<String> {
    let class = |c: char| (c.is_alphanumeric() || c == '_', "<>=!&|+-/".contains(c));
    let mut tokens: Vec<String> = Vec::new();
    for c in line.chars() {
        match tokens.last_mut() {
            Some(last) if last.starts_with('"') && (last.len() == 1 || !last.ends_with('"')) => last.push(c),
            Some(last) if class(c) != (false, false) && last.chars().all(|it| class(it) == class(c)) => {
                last.push(c)
            }
            _ => tokens.push(c.into()),
        }
    }
    tokens
}

fn is_name(token: &str) -> bool {
    token.starts_with(char::is_alphabetic) && !KEYWORDS.split(' ').any(|keyword| keyword == token)
}

fn another_operator(line: &mut Vec<String>, at: usize, chance: &mut Chance) -> Option<()> {
    let groups = CONFUSED.iter().filter(|group| group.split(' ').any(|it| it == line[at]));
    let others: Vec<_> = groups.flat_map(|group| group.split(' ')).filter(|&it| it != line[at]).collect();
    line.splice(at..=at, [chance.pick(&others)?.into()]);
    Some(())
}

fn another_name(line: &mut Vec<String>, at: usize, chance: &mut Chance) -> Option<()> {
    let is_variable = is_name(&line[at])
        && line.get(at + 1).is_none_or(|next| next != "(")
        && at > 0
        && line[at - 1] != ".";
    let names = chance.names.clone();
    let other =
        chance.pick(&names).filter(|other| is_variable && other.len().abs_diff(line[at].len()) < 3)?;
    line.splice(at..=at, [other]);
    Some(())
}

fn another_number(line: &mut Vec<String>, at: usize, chance: &mut Chance) -> Option<()> {
    let number: u32 = line[at].parse().ok()?;
    let others =
        if number > 20 { vec![number / 2, number / 10 * 10] } else { vec![number + 1, number.abs_diff(1)] };
    line.splice(at..=at, [chance.pick(&others)?.to_string()]);
    Some(())
}

fn one_added(line: &mut Vec<String>, at: usize, chance: &mut Chance) -> Option<()> {
    let is_last_operand = is_name(&line[at]) && ["]", ";", ")", ","].contains(&&**line.get(at + 1)?);
    line.insert(at + 1, chance.pick(&[" + 1", " - 1"]).filter(|_| is_last_operand)?.into());
    Some(())
}

fn operand_left_out(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    let operand = (at + 1..line.len()).find(|&next| line[next] != " ")?;
    let fits =
        ["+", "-"].contains(&&*line[at]) && line[operand] == "1" || line[at] == "%" && line[operand] == "n";
    let start = (0..at).rfind(|&before| line[before] != " ").filter(|_| fits)? + 1;
    line.drain(start..=operand);
    Some(())
}

fn word_left_out(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    match &*line[at] {
        "!" => drop(line.remove(at)),
        "not" => drop(line.drain(at..at + 2)),
        word if RESETS.contains(&word) && line.iter().filter(|it| *it == ";").count() == 1 => line.clear(),
        _ => return None,
    }
    Some(())
}

fn indices_swapped(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    let close = |open: usize| {
        (open + 1..line.len())
            .find(|&it| line[it] == "]" || line[it] == "[")
            .filter(|&it| line[open] == "[" && line[it] == "]")
    };
    let first = close(at)?;
    let second = close(first + 1)?;
    let swapped = [&line[first + 1..=second], &line[at..=first]].concat();
    line.splice(at..=second, swapped);
    Some(())
}

fn letter_left_out(line: &mut Vec<String>, at: usize, chance: &mut Chance) -> Option<()> {
    let letters: Vec<_> = line[at].match_indices(char::is_uppercase).map(|(index, _)| index).collect();
    let mut text = line[at].clone();
    text.remove(chance.pick(&letters).filter(|_| text.starts_with('"'))?);
    line.splice(at..=at, [text]);
    Some(())
}

fn is_simple(line: &[String]) -> bool {
    !line.iter().any(|token| ["for", "if", "while", "else", "return", "{", "}", ":"].contains(&&**token))
}

fn statement_doubled(line: &mut Vec<String>, _: usize, _: &mut Chance) -> Option<()> {
    let copy = is_simple(line).then(|| line.concat())?;
    line.extend(["\n".into(), copy]);
    Some(())
}

fn statement_left_out(line: &mut Vec<String>, _: usize, _: &mut Chance) -> Option<()> {
    is_simple(line).then(|| line.clear())
}

/// One of the wrong language does not compile, and is drawn again.
fn print_added(line: &mut Vec<String>, _: usize, chance: &mut Chance) -> Option<()> {
    let prints: &[&str] = match line.last()? == ";" {
        true => &[" puts(\"here\");", " System.out.println(\"here\");"],
        false => &["; print(\"here\")"],
    };
    let print = chance.pick(prints).filter(|_| is_simple(line))?;
    line.push(print.into());
    Some(())
}

fn string_in_lower_case(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    let lower = line[at].starts_with('"').then(|| line[at].to_lowercase())?;
    line.splice(at..=at, [lower]);
    Some(())
}

/// The place of the bracket that closes this one, if no other lies between.
fn closing(line: &[String], open: usize) -> Option<usize> {
    (open + 1..line.len())
        .find(|&it| line[it] == "(" || line[it] == ")")
        .filter(|&it| line[open] == "(" && line[it] == ")")
}

fn brackets_left_out(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    let close = closing(line, at).filter(|_| at > 0 && !is_name(&line[at - 1]))?;
    line.remove(close);
    line.remove(at);
    Some(())
}

fn arguments_swapped(line: &mut Vec<String>, at: usize, _: &mut Chance) -> Option<()> {
    let close = closing(line, at)?;
    let inner = line[at + 1..close].concat();
    let (first, second) = inner.split_once(", ")?;
    line.splice(at + 1..close, [format!("{second}, {first}")]);
    Some(())
}
