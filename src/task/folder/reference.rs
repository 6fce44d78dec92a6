//! The solution that gives the right answers. It may be slow, and may work only on small inputs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use anyhow::Result;

use super::part::{Call, Part, mishap};
use crate::judge::Cancel;
use crate::process::{Ending, Program, Run};
use crate::toolchain::{Profile, first_diagnostic};

/// For the first input, and for a test that has no answer.
pub const LONG_TIME: Duration = Duration::from_secs(10);
/// For a large input.
pub const USUAL_TIME: Duration = Duration::from_secs(1);
/// A small input is one of many, so it gets only this, plus some times the quickest run.
const SHORT_TIME: Duration = Duration::from_millis(150);
const SHORT_TIME_FACTOR: u32 = 5;

pub struct Reference {
    pub part: Part,
    reach: Mutex<Reach>,
    sanitized: OnceLock<Option<Program>>,
    /// Whether the sanitizers found nothing, for each input that was tried.
    is_clean: Mutex<HashMap<Arc<[u8]>, bool>>,
}

#[derive(Default)]
struct Reach {
    /// The shortest input that it has answered, and the first in order of those.
    least: Option<Arc<[u8]>>,
    most_bytes: usize,
    quickest: Option<Duration>,
    /// The length of the shortest input that was too much for it, though it had the usual time.
    too_many_bytes: Option<usize>,
    /// How it last failed.
    mishap: Option<&'static str>,
}

impl Reference {
    pub fn new(part: Part) -> Self {
        Self { part, reach: Mutex::default(), sanitized: OnceLock::new(), is_clean: Mutex::default() }
    }

    fn reach(&self) -> MutexGuard<'_, Reach> {
        self.reach.lock().expect("no job panics")
    }

    pub fn short_time(&self) -> Duration {
        SHORT_TIME + SHORT_TIME_FACTOR * self.reach().quickest.unwrap_or_default()
    }

    pub fn has_answered_nothing(&self) -> bool {
        self.reach().least.is_none()
    }

    /// Why some inputs have no answer, as what follows its name.
    pub fn mishap(&self) -> &'static str {
        self.reach().mishap.unwrap_or("gave no answer")
    }

    /// `None` if the input is out of its reach. To fail on the smallest input is its own fault.
    pub fn answer(&self, input: &[u8], time_limit: Duration, cancel: Cancel) -> Result<Option<Vec<u8>>> {
        let is_hopeless = |reach: &Reach| {
            input.len() > reach.most_bytes && reach.too_many_bytes.is_some_and(|it| input.len() >= it / 2)
        };
        if time_limit <= USUAL_TIME && is_hopeless(&self.reach()) {
            return Ok(None);
        }
        let run = self.part.run(&Call { input, time_limit, ..Call::default() }, cancel)?;
        if !run.has_ended_well() {
            return self.record_failure(input, &run, time_limit, &mishap(&run, time_limit)).map(|()| None);
        }
        let mut reach = self.reach();
        if reach.least.as_deref().is_none_or(|least| (input.len(), input) < (least.len(), least)) {
            reach.least = Some(input.into());
        }
        reach.most_bytes = reach.most_bytes.max(input.len());
        reach.quickest = Some(reach.quickest.unwrap_or(run.elapsed).min(run.elapsed));
        Ok(Some(run.output))
    }

    fn record_failure(&self, input: &[u8], run: &Run, time_limit: Duration, what: &str) -> Result<()> {
        let (mut reach, is_crash) = (self.reach(), matches!(run.ending, Ending::Exited(_)));
        if reach.least.as_deref().is_none_or(|least| is_crash && (input.len(), input) <= (least.len(), least))
        {
            return Err(self.part.fault(
                &format!("{what} on the smallest input that it was given"),
                &[("The input", input)],
                &run.errors,
            ));
        }
        if run.ending == Ending::TimedOut && time_limit >= USUAL_TIME {
            reach.too_many_bytes = Some(reach.too_many_bytes.unwrap_or(usize::MAX).min(input.len()));
        }
        reach.mishap =
            Some(if is_crash { "crashed or was too slow" } else { reach.mishap.unwrap_or("was too slow") });
        Ok(())
    }

    /// Whether its answer to this input can blame anyone. In C and C++, `1 << n` can go wrong in silence.
    pub fn is_trusted(&self, input: &Arc<[u8]>, cancel: Cancel) -> Result<bool> {
        let (builder, known) = (&self.part.builder, || self.is_clean.lock().expect("no job panics"));
        let build =
            || builder.build(Profile::UnoptimisedWithSanitizers, cancel).ok().map(|built| built.program);
        let Some(program) =
            builder.can_sanitize().then(|| self.sanitized.get_or_init(build).as_ref()).flatten()
        else {
            return Ok(true);
        };
        if let Some(&is_clean) = known().get(input) {
            return Ok(is_clean);
        }
        let run =
            Part::run_build(program, &Call { input, time_limit: LONG_TIME, ..Call::default() }, cancel)?;
        let diagnostic = first_diagnostic(&String::from_utf8_lossy(&run.errors), &builder.source().path);
        // Its frames are larger under the sanitizers.
        let is_clean = diagnostic.is_none_or(|it| it.contains("stack-overflow"));
        if !is_clean {
            self.record_failure(input, &run, LONG_TIME, "does something that C and C++ do not allow")?;
        }
        known().insert(input.clone(), is_clean);
        Ok(is_clean)
    }
}
