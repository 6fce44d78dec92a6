//! The lenient readers never panic, and their fast and general paths agree.

#![no_main]

use std::io::{self, Read};

use pecking_fuzz::{answer, run, split};

/// With one byte at hand at a time, most fast paths decline.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((problem, file)) = split(data) {
        let outcome = run(&answer(problem), file);
        assert!([0, 2].contains(&outcome.0));
        assert_eq!(outcome, run(&answer(problem), Drip(file)));
    }
});
