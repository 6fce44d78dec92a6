//! A system on which pecking cannot confine a process.

use std::io;

use super::policy::Confinement;

pub fn confined<T>(_: Confinement, _: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
    Err(io::Error::other("it needs Linux on x86-64, ARM64 or RISC-V"))
}

#[cfg(unix)]
pub fn limit_children() {}
