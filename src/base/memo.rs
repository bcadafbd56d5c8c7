//! Results that are kept, so that slow work is done once.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, PoisonError};

/// About five milliseconds. Quicker answers are not kept, since a sweep may have millions of boards.
pub const STEPS_WORTH_KEEPING: u64 = 5_000_000;

#[derive(Debug)]
pub struct Memo<K, V>(Mutex<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Clone + Eq + Hash, V: Clone> Memo<K, V> {
    /// The value kept under `key`, or else that of `compute`, which is then kept.
    ///
    /// No lock is held during `compute`. A rayon worker takes up other jobs while it waits, and one
    /// of those may ask for the same key.
    pub fn get_or(&self, key: &K, compute: impl FnOnce() -> V) -> V {
        let kept = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = kept().get(key) {
            return value.clone();
        }
        let value = compute();
        kept().insert(key.clone(), value.clone());
        value
    }
}
