//! Sharing work between the processor's cores.

use std::sync::atomic::{AtomicUsize, Ordering};

fn count() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The results are in the items' order.
pub fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&place| place < items.len());
    let share =
        || Vec::from_iter(std::iter::from_fn(take).map(|place| (place, work(&items[place]))));
    let mut results = std::thread::scope(|scope| {
        let threads = Vec::from_iter((0..count()).map(|_| scope.spawn(share)));
        Vec::from_iter(
            threads
                .into_iter()
                .flat_map(|thread| thread.join().expect("no work panics")),
        )
    });
    results.sort_by_key(|&(place, _)| place);
    results.into_iter().map(|(_, result)| result).collect()
}
