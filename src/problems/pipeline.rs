//! Answers the cases of a file on two threads, in order and in bounded memory.
//!
//! Each thread reads a batch, answers it, and writes the answers when the batches before it are out.
//! So reading, solving and writing overlap, and a batch never leaves its core's cache.

use std::io::{self, Write};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread;

use anyhow::{Context, Result};

use super::Reader;

/// The input of one batch. A file that is no longer than this never starts a thread.
const BATCH_BYTES: u64 = 512 << 10;
/// The most cases in a batch, since a tiny case takes far more memory than its text.
const BATCH_CASES: usize = 2048;
/// Answers beyond this wait for their turn, since one case can have 26! of them.
const HELD_BYTES: usize = 1 << 20;

struct SharedReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    batches: u64,
    ended: bool,
}

struct SharedWriter<'w> {
    out: &'w mut (dyn Write + Send),
    /// The batch whose answers go out next.
    turn: u64,
    /// The first failure in the order of the file. Nothing is written after it.
    failure: Option<anyhow::Error>,
}

/// The answers of one batch.
pub struct BatchOutput<'s, 'w> {
    text: Vec<u8>,
    batch: u64,
    output: &'s (Mutex<SharedWriter<'w>>, Condvar),
}

pub fn answer_all<T>(
    reader: &mut Reader,
    out: &mut (dyn Write + Send),
    read: impl Fn(&mut Reader) -> Result<Option<T>> + Sync,
    answer: impl Fn(&T, &mut BatchOutput) -> Result<()> + Sync,
) -> Result<()> {
    let name = reader.scanner.name.clone();
    let input = Mutex::new(SharedReader { reader, batches: 0, ended: false });
    let output = (Mutex::new(SharedWriter { out, turn: 0, failure: None }), Condvar::new());

    let work = |file_is_long: &mut dyn FnMut()| {
        let (mut cases, mut answers) =
            (Vec::new(), BatchOutput { text: Vec::new(), batch: 0, output: &output });
        loop {
            let mut input = input.lock().expect("no thread panics");
            if input.ended {
                return;
            }
            let first = input.reader.cases() + 1;
            let more = read_batch(input.reader, &read, &mut cases);
            (answers.batch, input.batches) = (input.batches, input.batches + 1);
            input.ended = !matches!(more, Ok(true));
            if !input.ended && input.reader.scanner.offset() >= BATCH_BYTES {
                file_is_long();
            }
            drop(input);

            let answered = (first..).zip(&cases).try_for_each(|(number, (line, case))| {
                answer(case, &mut answers).with_context(|| format!("{name}:{line}: case {number}"))
            });
            cases.clear();
            if !answers.finish(answered.and(more.map(drop))) {
                return;
            }
        }
    };
    thread::scope(|scope| {
        let mut second = None;
        // If no thread can be had, this one does it all.
        work(&mut || {
            _ = second.get_or_insert_with(|| thread::Builder::new().spawn_scoped(scope, || work(&mut || {})))
        });
    });
    output.0.into_inner().expect("no thread panics").failure.map_or(Ok(()), Err)
}

/// Reads cases, each with its first line, and says whether more may follow. A batch also ends where
/// the next read could wait, so that someone who types a case sees its answer.
fn read_batch<T>(
    reader: &mut Reader,
    read: &impl Fn(&mut Reader) -> Result<Option<T>>,
    cases: &mut Vec<(u64, T)>,
) -> Result<bool> {
    let stop = reader.scanner.offset() + BATCH_BYTES;
    while let Some(case) = read(reader)? {
        cases.push((reader.first_line, case));
        if reader.scanner.offset() >= stop
            || cases.len() >= BATCH_CASES
            || reader.scanner.buffered().is_empty()
        {
            return Ok(true);
        }
    }
    Ok(false)
}

impl<'s, 'w> BatchOutput<'s, 'w> {
    /// Waits for this batch's turn and writes what there is.
    fn send(&mut self) -> MutexGuard<'s, SharedWriter<'w>> {
        let (output, turned) = self.output;
        let output =
            output.lock().and_then(|output| turned.wait_while(output, |output| output.turn != self.batch));
        let mut output = output.expect("no thread panics");
        if output.failure.is_none() {
            output.failure =
                output.out.write_all(&self.text).and_then(|()| output.out.flush()).err().map(Into::into);
        }
        self.text.clear();
        output
    }

    /// Ends the batch, and says whether all is well so far.
    fn finish(&mut self, result: Result<()>) -> bool {
        let mut output = self.send();
        output.failure = output.failure.take().or(result.err());
        output.turn += 1;
        self.output.1.notify_all();
        output.failure.is_none()
    }
}

impl Write for BatchOutput<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline(always)]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.text.extend_from_slice(bytes);
        if self.text.len() > HELD_BYTES { self.flush() } else { Ok(()) }
    }

    /// The error only stops the answer. The output keeps the cause.
    fn flush(&mut self) -> io::Result<()> {
        self.send().failure.as_ref().map_or(Ok(()), |_| Err(io::ErrorKind::Other.into()))
    }
}
