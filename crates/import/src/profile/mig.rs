//! Slices of a card, as NVIDIA's Multi-Instance GPU (MIG) names them.

/// Follows a card's name where it is sliced. CUDA then adds the slice's size, as in `MIG 1g.10gb`.
pub const SLICE: &str = " MIG";

/// The card's name, and whether only a slice of it is meant. Seven sevenths are the whole card.
pub fn without_slice(name: &str) -> (&str, bool) {
    name.split_once(SLICE).map_or((name, false), |(card, size)| (card, !size.contains("7g.")))
}
