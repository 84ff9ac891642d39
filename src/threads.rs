//! Loops that use rayon's threads under the `parallel` feature. Results do not depend on it.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// `item(state, index)` for each index below `count`, in runs of at least `run` that share a state.
pub fn map<S, T: Send>(
    count: usize,
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))] run: usize,
    state: impl Fn() -> S + Send + Sync,
    item: impl Fn(&mut S, usize) -> T + Send + Sync,
) -> Vec<T> {
    #[cfg(feature = "parallel")]
    if count >= 2 * run && rayon::current_num_threads() > 1 {
        return (0..count).into_par_iter().with_min_len(run).map_init(state, item).collect();
    }
    let mut state = state();
    (0..count).map(|index| item(&mut state, index)).collect()
}

/// `work` on matching chunks of `input` and `output`, until it fails.
pub fn chunks<A: Sync, B: Send, E: Send>(
    input: &[A],
    output: &mut [B],
    size: usize,
    work: impl Fn((&[A], &mut [B])) -> Result<(), E> + Send + Sync,
) -> Result<(), E> {
    #[cfg(feature = "parallel")]
    return input.par_chunks(size).zip(output.par_chunks_mut(size)).try_for_each(work);
    #[cfg(not(feature = "parallel"))]
    input.chunks(size).zip(output.chunks_mut(size)).try_for_each(work)
}
