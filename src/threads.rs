//! A second thread, where the work is worth one and the target has them.

use std::sync::Mutex;
use std::thread;

/// Does `first` here and, if `apart`, `second` on another thread meanwhile. Otherwise, or if no thread
/// can be had, `second` follows `first`, so `first` must never wait for it.
pub(crate) fn both<A, B: Send>(
    apart: bool,
    first: impl FnOnce() -> A,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if !apart {
        return (first(), second());
    }
    // A thread that fails to start takes its closure with it, so the closure only borrows the work.
    let second = Mutex::new(Some(second));
    let run = || second.lock().expect("it is locked once").take().expect("it runs once")();
    thread::scope(|scope| {
        let other = thread::Builder::new().spawn_scoped(scope, run);
        let first = first();
        (first, other.map_or_else(|_| run(), |other| other.join().expect("the work does not panic")))
    })
}
