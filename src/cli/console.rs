//! The three streams, and what may be shown on them.

use std::fmt::Display;
use std::io::{self, BufWriter, Read, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use crate::render::Style;

pub struct Console<'a> {
    pub input: &'a mut (dyn Read + Send),
    pub out: Output<'a>,
    pub err: Output<'a>,
    /// The exit status earned so far.
    pub status: u8,
}

pub struct Output<'a> {
    stream: BufWriter<Box<dyn Write + Send + 'a>>,
    pub style: Style,
}

impl<'a> Output<'a> {
    pub fn new(raw: impl RawStream + AsLockedWrite + Send + 'a) -> Self {
        let style =
            Style { colour: AutoStream::choice(&raw) != ColorChoice::Never, terminal: raw.is_terminal() };
        // Without colour no escape is written, so the stream need not be searched for any.
        let stream: Box<dyn Write + Send> =
            if style.colour { Box::new(AutoStream::always(raw)) } else { Box::new(raw) };
        Self { stream: BufWriter::new(stream), style }
    }

    /// Writes a line at once, to standard error. If that fails, there is nowhere left to say so.
    pub fn say(&mut self, line: impl Display) {
        let _ = writeln!(self, "{line}").and_then(|()| self.flush());
    }

    pub fn warn(&mut self, warning: impl Display) {
        self.say(format_args!("{} {warning}", self.style.notice("warning:")));
    }

    pub fn progress(&self) -> Progress {
        Progress { since: self.style.terminal.then(Instant::now), bar: OnceLock::new() }
    }
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes).map_err(failed_write)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush().map_err(failed_write)
    }
}

fn failed_write(error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write the output: {error}"))
}

/// A bar that appears on a terminal once the work has proved long, and goes when it is dropped.
pub struct Progress {
    since: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    /// `share` runs from 0 to 1.
    pub fn show(&self, share: f64, message: &dyn Fn() -> String) {
        if self.since.is_some_and(|since| since.elapsed() > Duration::from_millis(300)) {
            let bar = self.bar.get_or_init(|| {
                let style =
                    ProgressStyle::with_template("{bar:30} {wide_msg}").expect("the template is valid");
                ProgressBar::new(1000).with_style(style)
            });
            bar.set_position((share * 1000.0) as u64);
            bar.set_message(message());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.get().into_iter().for_each(ProgressBar::finish_and_clear);
    }
}
