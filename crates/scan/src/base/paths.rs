//! The parts of a path, and how near it lies to another.

pub fn file_name(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

pub fn folder(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}

pub fn extension(path: &str) -> &str {
    file_name(path).rsplit_once('.').map_or("", |(_, extension)| extension)
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The folders that hold `path`, outermost first, and then `path` itself.
pub fn prefixes(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}

/// The one of `candidates`, which are sorted by path, that shares most folders with `from`.
pub fn nearest<'a, T: Copy>(
    from: &str,
    candidates: &[T],
    path: impl Fn(T) -> &'a str,
) -> Option<T> {
    prefixes(folder(from))
        .filter_map(|shared| {
            let shared = format!("{shared}/");
            let first = candidates.partition_point(|&candidate| path(candidate) < shared.as_str());
            candidates.get(first).filter(|&&candidate| path(candidate).starts_with(&shared))
        })
        .last()
        .or(candidates.first())
        .copied()
}
