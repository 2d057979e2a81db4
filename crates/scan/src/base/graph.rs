//! Breadth-first search.

use rustc_hash::FxHashSet;

/// `nodes` and all that `next` leads to from them, sorted.
pub fn reachable<I: Iterator<Item = usize>>(
    mut nodes: Vec<usize>,
    next: impl Fn(usize) -> I,
) -> Vec<usize> {
    let mut seen: FxHashSet<usize> = nodes.iter().copied().collect();
    let mut done = 0;
    while let Some(&node) = nodes.get(done) {
        nodes.extend(next(node).filter(|&found| seen.insert(found)));
        done += 1;
    }
    nodes.sort_unstable();
    nodes
}
