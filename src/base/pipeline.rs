//! Work on a long run of items, on all cores and in little memory.

use rayon::prelude::*;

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
        let mut made = Vec::new();
        // This thread deals with the last batch and the next, while the pool works on this one.
        batch = rayon::in_place_scope(|scope| {
            scope.spawn(|_| made = batch.into_par_iter().with_max_len(1).map(&make).collect());
            ready.into_iter().try_for_each(|piece| take(piece?))?;
            gather()
        })?;
        ready = made;
    }
    Ok(())
}
