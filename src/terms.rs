//! What a judge is known to allow a program, and where it puts the input.

use crate::driver::Driver;
use crate::words::list;

pub struct Terms {
    pub seconds: Option<f64>,
    /// The languages that get more time, and the seconds that they get.
    pub slower: Option<(&'static [&'static str], f64)>,
    pub megabytes: Option<u64>,
    /// The files that a program reads and writes, in place of the standard streams.
    pub files: Option<[&'static str; 2]>,
    /// Where the figures hold or come from, if that needs saying.
    pub caveat: Option<&'static str>,
    /// Where the judge takes a bare function: code that calls it, for each language.
    pub drivers: &'static [Driver],
}

impl Terms {
    /// The time for a run where the judge's is not known.
    pub const DEFAULT_SECONDS: f64 = 2.0;
    pub const UNKNOWN: Self =
        Self { seconds: None, slower: None, megabytes: None, files: None, caveat: None, drivers: &[] };

    /// The time for a program in this language.
    pub fn seconds_for(&self, language: Option<&str>) -> Option<f64> {
        let slower =
            self.slower.filter(|(languages, _)| language.is_some_and(|name| languages.contains(&name)));
        slower.map(|(_, seconds)| seconds).or(self.seconds)
    }

    /// As sentences.
    pub fn describe(&self) -> String {
        let slower = self.slower.map_or(String::new(), |(languages, seconds)| {
            format!(" ({seconds} s for {})", list(languages.iter().map(|&name| name.into()), "and"))
        });
        let caveat = self.caveat.map_or(String::new(), |caveat| format!(", {caveat}"));
        let limits = match (self.seconds, self.megabytes) {
            (Some(seconds), Some(megabytes)) => {
                format!("A program may use {seconds} s{slower} and {megabytes} MB{caveat}.")
            }
            (Some(seconds), None) => {
                format!("A program may use {seconds} s{slower}{caveat}. The memory limit is not known.")
            }
            (None, Some(megabytes)) => {
                format!("A program may use {megabytes} MB{caveat}. The time limit is not known.")
            }
            (None, None) => "The time and memory limits are not known.".into(),
        };
        match self.files {
            Some([input, output]) => {
                format!("{limits} A program must read the file {input} and write {output}.")
            }
            None => limits,
        }
    }
}
