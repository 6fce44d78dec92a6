//! Compares an output with the answer word by word, as the default validator of a Kattis package does.

use anyhow::{Context, Result, bail};

use super::test_file::{is_space, words};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Words {
    pub ignores_case: bool,
    minds_spaces: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl Words {
    pub fn of_flags(flags: &[String]) -> Result<Self> {
        let (mut rule, mut flags) = (Self { ignores_case: true, ..Self::default() }, flags.iter());
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                flags
                    .next()
                    .and_then(|it| number(it.as_bytes()))
                    .with_context(|| format!("`{flag}` needs a number"))
            };
            match &**flag {
                "case_sensitive" => rule.ignores_case = false,
                "space_change_sensitive" => rule.minds_spaces = true,
                "float_absolute_tolerance" => rule.absolute = Some(tolerance()?),
                "float_relative_tolerance" => rule.relative = Some(tolerance()?),
                "float_tolerance" => rule = rule.within(tolerance()?),
                _ => bail!("`{flag}` is not a flag of the default validator"),
            }
        }
        Ok(rule)
    }

    /// With this absolute or relative error.
    pub fn within(self, tolerance: f64) -> Self {
        Self { absolute: Some(tolerance), relative: Some(tolerance), ..self }
    }

    pub fn accepts(&self, expected: &[u8], output: &[u8]) -> bool {
        let spaces = |text| <[u8]>::split(text, |byte| !is_space(byte)).filter(|run: &&[u8]| !run.is_empty());
        let starts_alike = expected.first().map(is_space) == output.first().map(is_space);
        self.first_difference(expected, output).is_none()
            && (!self.minds_spaces || starts_alike && spaces(expected).eq(spaces(output)))
    }

    /// The number of the first word that differs, from 0.
    pub fn first_difference(&self, expected: &[u8], output: &[u8]) -> Option<usize> {
        let (mut right, mut said) = (words(expected), words(output));
        let mut pairs =
            std::iter::from_fn(|| Some((right.next(), said.next())).filter(|pair| *pair != (None, None)));
        pairs
            .position(|(right, said)| !right.zip(said).is_some_and(|(right, said)| self.is_same(right, said)))
    }

    fn is_same(&self, right: &[u8], said: &[u8]) -> bool {
        let is_near = || {
            let allowed =
                |right: f64| self.absolute.unwrap_or(0.0).max(self.relative.unwrap_or(0.0) * right.abs());
            number(right)
                .zip(number(said))
                .is_some_and(|(right, said)| (right - said).abs() <= allowed(right))
        };
        right == said
            || self.ignores_case && right.eq_ignore_ascii_case(said)
            || self.absolute.or(self.relative).is_some() && is_near()
    }
}

/// `nan` and `inf` are words.
fn number(word: &[u8]) -> Option<f64> {
    str::from_utf8(word).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flag_forgives_what_the_standard_says() {
        for (flags, output, is_right) in [
            ("", " yes\n\n100.0\x0b0", true),
            ("", "Yes 100 0", false),
            ("", "Yes 100.0", false),
            ("", "Yes 100.0 0 0", false),
            ("case_sensitive", "yes 100.0 0", false),
            ("space_change_sensitive", "yes 100.0\n0\n", true),
            ("space_change_sensitive", "Yes 100.0 0\n", false),
            ("space_change_sensitive", " Yes\n100.0\n0", false),
            ("float_tolerance 0.01", "Yes 1.009e2 -.01", true),
            ("float_tolerance 0.01", "Yes 102 0", false),
            ("float_tolerance 0.01", "Yes nan 0", false),
            ("float_absolute_tolerance 0.01", "Yes 100.9 0", false),
            ("float_relative_tolerance 0.01", "Yes 100 0.001", false),
        ] {
            let rule = Words::of_flags(&Vec::from_iter(flags.split_whitespace().map(Into::into))).unwrap();
            assert_eq!(rule.accepts(b"Yes 100.0\n0\n", output.as_bytes()), is_right, "{flags}: {output:?}");
        }
        assert!(["float_tolerance", "fuzzy"].iter().all(|&flag| Words::of_flags(&[flag.into()]).is_err()));
    }
}
