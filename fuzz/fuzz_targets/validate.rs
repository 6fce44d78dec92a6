//! The strict readers never panic, and whatever they accept can be answered.

#![no_main]

use pecking_fuzz::{answer, run, split};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some((problem, file)) = split(data) {
        let (status, _) = run(&["validate", problem], file);
        assert!(status == 1 || status == 0 && run(&answer(problem), file).0 == 0);
    }
});
