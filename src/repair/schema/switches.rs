//! A source in C, C++ or Java in which each edited statement or expression is a switch on the edit's number.

use std::cmp::Reverse;
use std::ops::Range;

use crate::repair::candidate::Candidate;
use crate::repair::site::{Form, Site};
use crate::source::{Edit, Grammar, edited, edited_within};

#[derive(Default)]
pub struct Switched {
    pub text: String,
    /// The text numbers them from 1.
    pub variants: Vec<Variant>,
    is_java: bool,
    line: usize,
}

/// One candidate within the text.
pub struct Variant {
    pub candidate: usize,
    /// Its own lines, which it shares with nothing else, and those of its whole site.
    lines: Range<usize>,
    site_lines: Range<usize>,
}

/// A site with the candidates at it.
struct Group<'a> {
    site: &'a Site,
    /// What it takes the place of.
    span: Range<usize>,
    candidates: Vec<(usize, &'a Candidate)>,
}

impl Switched {
    /// A text in which no line belongs to any one of these candidates.
    pub fn without_switches(text: String, candidates: &[(usize, &Candidate)]) -> Self {
        let variants =
            candidates.iter().map(|&(candidate, _)| Variant { candidate, lines: 0..0, site_lines: 0..0 });
        Self { text, variants: variants.collect(), ..Self::default() }
    }

    pub fn new(source: &str, grammar: Grammar, candidates: &[(usize, &Candidate)]) -> Self {
        let (mut groups, mut constants) = (Vec::<Group>::new(), Vec::new());
        for &(index, candidate) in candidates {
            let Some(site) = &candidate.site else { continue };
            let mut span = site.span.clone();
            if let Form::Global { constant, declaration_end, .. } = &site.form {
                span = *declaration_end..*declaration_end;
                // An edit overwrites the global, so it must not be `const`.
                constants.extend(constant.iter().map(|it| Edit::new(it.clone(), " ".repeat(it.len()))));
            }
            match groups.iter_mut().find(|group| group.site == site) {
                Some(group) => group.candidates.push((index, candidate)),
                None => groups.push(Group { site, span, candidates: vec![(index, candidate)] }),
            }
        }
        // The last is written first. An insertion stands outside a statement that starts at the same place.
        groups.sort_by_key(|group| {
            Reverse((group.span.start, !group.span.is_empty(), Reverse(group.span.end)))
        });
        let mut switched = Self { is_java: grammar == Grammar::Java, line: 1, ..Self::default() };
        // This header can be had precompiled only if nothing stands before it.
        let first =
            source.lines().find(|line| line.starts_with('#')).filter(|line| line.contains("<bits/stdc++.h>"));
        switched.push(if first.is_some() { "#include <bits/stdc++.h>\n" } else { "" });
        switched.push(if switched.is_java { "" } else { include_str!("harness.c") });
        switched.copy(&edited(source, &constants), 0..source.len(), &mut groups);
        switched
    }

    /// The candidates whose own text is on any of these lines.
    pub fn edits_on(&self, lines: &[usize]) -> Vec<usize> {
        let on = self.variants.iter().filter(|variant| lines.iter().any(|line| variant.lines.contains(line)));
        on.map(|variant| variant.candidate).collect()
    }

    /// The candidates at the innermost site around each of these lines.
    pub fn sites_on(&self, lines: &[usize]) -> Vec<usize> {
        let sites = || self.variants.iter().map(|variant| &variant.site_lines);
        let innermost = |line| sites().filter(|site| site.contains(line)).min_by_key(|site| site.len());
        let faulty: Vec<_> = lines.iter().filter_map(innermost).collect();
        self.variants.iter().filter(|it| faulty.contains(&&it.site_lines)).map(|it| it.candidate).collect()
    }

    fn push(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.text.push_str(text);
    }

    /// Copies a part of the source, with a switch at each site that starts within it.
    fn copy(&mut self, source: &str, part: Range<usize>, groups: &mut Vec<Group>) {
        let mut done = part.start;
        let is_whole = part.len() == source.len();
        while let Some(group) = groups.pop_if(|group| group.span.start < part.end || is_whole) {
            // Sites that cross each other come from a source that was misread.
            if group.span.start >= done && group.span.end <= part.end {
                self.push(&source[done..group.span.start]);
                done = group.span.end;
                self.switch(source, &group, groups);
            }
        }
        self.push(&source[done..part.end]);
    }

    fn switch(&mut self, source: &str, group: &Group, inner: &mut Vec<Group>) {
        let (edit, first, first_line) = (self.variable(), self.variants.len(), self.line);
        let is_here = format!("{edit} > {first} && {edit} <= {}", first + group.candidates.len());
        let (form, cast) = (&group.site.form, self.cast(&group.site.form));
        let call = if *form == Form::Update && self.is_java { "pecking.Harness.use" } else { "" };
        let [opening, middle, closing] = match form {
            Form::Global { .. } => {
                let function = format!("__attribute__((constructor(102))) static void pecking_{first}(void)");
                [format!(" {function} {{ if ({is_here}) "), "\n}".into(), String::new()]
            }
            _ if is_expression(form) => [format!("{call}({is_here} ? "), format!("\n: {cast}("), "))".into()],
            _ => [format!("{{ if ({is_here}) "), "\nelse { ".into(), " } }".into()],
        };
        self.push(&opening);
        self.choice(source, group.site, &group.candidates);
        self.push(&middle);
        self.copy(source, group.span.clone(), inner);
        self.push(&closing);
        let (site_lines, own) = (first_line..self.line + 1, first..first + group.candidates.len());
        self.variants[own].iter_mut().for_each(|variant| variant.site_lines = site_lines.clone());
    }

    /// A binary search for the edit. A chain of conditions would take GCC quadratic time to compile.
    fn choice(&mut self, source: &str, site: &Site, candidates: &[(usize, &Candidate)]) {
        let &[(candidate, Candidate { edits, .. })] = candidates else {
            let (low, high) = candidates.split_at(candidates.len() / 2);
            let is_low = format!("{} <= {}", self.variable(), self.variants.len() + low.len());
            let [opening, middle, closing] = match is_expression(&site.form) {
                true => [&format!("({is_low} ? "), " : ", ")"],
                false => [&format!("{{ if ({is_low}) "), " else ", " }"],
            };
            self.push(opening);
            self.choice(source, site, low);
            self.push(middle);
            self.choice(source, site, high);
            return self.push(closing);
        };
        // An edit outside its site is the header for a new `memset`, which the compiler also has built in.
        let (within, header): (Vec<_>, Vec<_>) =
            edits.iter().partition(|it| it.span.start >= site.span.start);
        let prefix = if header.is_empty() { "" } else { "__builtin_" };
        let (text, line) =
            (prefix.to_owned() + &edited_within(source, site.span.clone(), within), self.line + 1);
        self.push(&match &site.form {
            Form::Global { name, .. } => {
                let name = &source[name.clone()];
                let copy = format!("__builtin_memcpy(&{name}, &pecking_value, sizeof {name});");
                format!("\n{{ static __typeof__({name}) pecking_value = {text}; {copy} }}")
            }
            form if is_expression(form) => format!("\n{}({text})", self.cast(form)),
            _ => format!("\n{{ {text} }}"),
        });
        self.variants.push(Variant { candidate, lines: line..self.line + 1, site_lines: 0..0 });
    }

    fn variable(&self) -> &'static str {
        if self.is_java { "pecking.Harness.edit" } else { "pecking_edit" }
    }

    /// What makes the variants of an expression agree in type.
    fn cast(&self, form: &Form) -> &'static str {
        match form {
            Form::Condition if !self.is_java => "!!",
            Form::Update if !self.is_java => "(void)",
            _ => "",
        }
    }
}

fn is_expression(form: &Form) -> bool {
    matches!(form, Form::Condition | Form::Value | Form::Update)
}
