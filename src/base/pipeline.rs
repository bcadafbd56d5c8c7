//! Work on a long run of items, on all cores and in little memory.

use rayon::prelude::*;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Pieces that are worked on at once: enough for the cores to share evenly.
const PIECES: usize = 16;

/// Splits `items` into pieces of `length`, turns each into something with `make`, and hands those
/// to `take` in order. The first error in that order ends it.
pub fn in_order<I: Send, T: Send, E: Send>(
    mut items: impl Iterator<Item = Result<I, E>>,
    length: usize,
    make: impl Fn(Vec<I>) -> Result<T, E> + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    let mut gather = || -> Result<Vec<Vec<I>>, E> {
        let pieces =
            (0..PIECES).map(|_| items.by_ref().take(length.max(1)).collect::<Result<Vec<I>, E>>());
        pieces.filter(|piece| !piece.as_ref().is_ok_and(Vec::is_empty)).collect()
    };
    let (mut batch, mut ready) = (gather()?, Vec::<Result<T, E>>::new());
    while !batch.is_empty() || !ready.is_empty() {
        let (mut made, first_failed) = (Vec::new(), AtomicUsize::new(PIECES));
        let unless_too_late = |(place, piece)| {
            let made = (place < first_failed.load(Relaxed)).then(|| make(piece))?;
            Some(made.inspect_err(|_| _ = first_failed.fetch_min(place, Relaxed)))
        };
        // This thread deals with the last batch and the next, while the pool works on this one.
        batch = rayon::in_place_scope(|scope| {
            scope.spawn(|_| {
                made = batch
                    .into_par_iter()
                    .enumerate()
                    .with_max_len(1)
                    .filter_map(unless_too_late)
                    .collect()
            });
            ready.into_iter().try_for_each(|piece| take(piece?))?;
            gather()
        })?;
        ready = made;
    }
    Ok(())
}

/// Runs heavy work on threads of its own, one piece at a time.
///
/// A rayon worker that waits for its own pool takes up other jobs meanwhile. In a sweep those are
/// other boards, whose tables would pile up in memory.
pub fn one_at_a_time<T: Send>(is_heavy: bool, work: impl FnOnce() -> T + Send) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let Some(Ok(pool)) = is_heavy.then(|| rayon::ThreadPoolBuilder::new().build()) else {
        return work();
    };
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    std::thread::scope(|scope| scope.spawn(|| pool.install(work)).join())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
