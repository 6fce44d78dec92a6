//! Allocations whose size follows the input, so that a failure is an error and not an abort.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, OnceLock};

use bytemuck::Pod;
use memmap2::MmapMut;

use crate::Error;

const HUGE_PAGE_BYTES: usize = 2 << 20;
/// Elsewhere, as on wasm32, `memmap2` builds but every call fails.
const CAN_MAP: bool = cfg!(any(unix, windows));

/// A table that starts as zeros. A large one asks for huge pages, since faulting it in 4 kB at a
/// time takes longer than computing it.
#[derive(Debug)]
pub(crate) enum Zeroed<T> {
    Heap(Vec<T>),
    Mapped { map: MmapMut, bytes: usize },
}

impl<T: Pod> Zeroed<T> {
    pub fn new(len: usize) -> Result<Self, Error> {
        let bytes = len.checked_mul(size_of::<T>()).ok_or(Error::OutOfMemory)?;
        if bytes < HUGE_PAGE_BYTES / 2 || !CAN_MAP {
            return bytemuck::try_zeroed_vec(len).map(Self::Heap).map_err(|()| Error::OutOfMemory);
        }
        let map =
            MmapMut::map_anon(bytes.next_multiple_of(HUGE_PAGE_BYTES)).map_err(|_| Error::OutOfMemory)?;
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        Ok(Self::Mapped { map, bytes })
    }

    /// Makes it `len` long, which is no less than before. What is new is zeros.
    pub fn grow(&mut self, len: usize) -> Result<(), Error> {
        let mut longer = Self::new(len)?;
        longer[..self.len()].copy_from_slice(self);
        *self = longer;
        Ok(())
    }

    /// Makes it `len` long, which is no more than before.
    pub fn truncate(&mut self, len: usize) {
        match self {
            Self::Heap(items) => items.truncate(len),
            Self::Mapped { bytes, .. } => *bytes = len * size_of::<T>(),
        }
    }
}

impl<T: Pod> Deref for Zeroed<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped { map, bytes } => bytemuck::cast_slice(&map[..*bytes]),
        }
    }
}

impl<T: Pod> DerefMut for Zeroed<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        match self {
            Self::Heap(items) => items,
            Self::Mapped { map, bytes } => bytemuck::cast_slice_mut(&mut map[..*bytes]),
        }
    }
}

impl<T: Pod> Clone for Zeroed<T> {
    fn clone(&self) -> Self {
        Self::Heap(self.to_vec())
    }
}

impl<T: Pod + PartialEq> PartialEq for Zeroed<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Pod + Eq> Eq for Zeroed<T> {}

/// A table that is filled when it is first read, which then cannot fail. Until then its memory is
/// reserved but not touched, and costs no time. Clones share it.
#[derive(Clone, Debug)]
pub(crate) struct Deferred<T: Pod> {
    room: Arc<Mutex<Zeroed<T>>>,
    filled: Arc<OnceLock<Zeroed<T>>>,
}

impl<T: Pod> Deferred<T> {
    pub fn new(len: usize) -> Result<Self, Error> {
        Ok(Self { room: Arc::new(Mutex::new(Zeroed::new(len)?)), filled: Arc::default() })
    }

    pub fn get(&self, fill: impl FnOnce(&mut [T])) -> &[T] {
        self.filled.get_or_init(|| {
            let mut room = self.room.lock().expect("it is locked once");
            fill(&mut room);
            std::mem::replace(&mut *room, Zeroed::Heap(Vec::new()))
        })
    }
}

pub(crate) fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

#[inline(always)]
pub(crate) fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    items.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
    items.push(item);
    Ok(())
}

pub(crate) fn collect<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut collected = with_capacity(items.len())?;
    collected.extend(items);
    Ok(collected)
}
