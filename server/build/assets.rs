//! Compresses the page's files, each once per content, and lists them as Rust.

use crate::{Result, fingerprint};
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{fs, io, thread};

/// The folder, beside the list, that holds each file under its content's hash.
const CACHE: &str = "embedded";

/// A slice of `Asset`s: every file in `folders`, each under its folder's URL prefix.
pub fn list(folders: &[(&str, PathBuf)], out: &Path) -> Result<String> {
    let mut files = Vec::new();
    for (prefix, folder) in folders {
        collect(prefix, folder, &mut files)?;
    }
    files.sort();
    let cache = &out.join(CACHE);
    fs::create_dir_all(cache)?;
    // Side by side, since each WASM module takes seconds.
    let entries = thread::scope(|scope| {
        let jobs: Vec<_> =
            files.iter().map(|(url, file)| scope.spawn(move || entry(url, file, cache))).collect();
        jobs.into_iter()
            .map(|job| job.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .collect::<io::Result<String>>()
    })?;
    remove_unused(cache, &entries)?;
    Ok(format!("&[\n{entries}]"))
}

fn entry(url: &str, file: &Path, cache: &Path) -> io::Result<String> {
    let content = fs::read(file)?;
    let hash = fingerprint(&content);
    let name = format!("{hash}-{}", url.replace('/', "-"));
    let brotli = cached(cache, &format!("{name}.br"), || brotli(&content))?;
    let gzip = cached(cache, &format!("{name}.gz"), || gzip(&content))?;
    Ok(format!("Asset {{ path: {url:?}, hash: {hash:?}, brotli: {brotli}, gzip: {gzip} }},\n"))
}

/// The expression that embeds the cache's file of this name, which is made if it is not there.
fn cached(
    cache: &Path,
    name: &str,
    make: impl FnOnce() -> io::Result<Vec<u8>>,
) -> io::Result<String> {
    let file = cache.join(name);
    if !file.exists() {
        // Renamed into place, so that a stopped build leaves no half file to be reused.
        let draft = cache.join(format!("{name}.draft"));
        fs::write(&draft, make()?)?;
        fs::rename(draft, file)?;
    }
    Ok(format!(r#"include_bytes!("{CACHE}/{name}")"#))
}

fn collect(prefix: &str, folder: &Path, files: &mut Vec<(String, PathBuf)>) -> Result<()> {
    for entry in fs::read_dir(folder).map_err(|cause| format!("{}: {cause}", folder.display()))? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') {
            continue;
        }
        if entry.path().is_dir() {
            collect(&format!("{prefix}{name}/"), &entry.path(), files)?;
        } else {
            files.push((format!("{prefix}{name}"), entry.path()));
        }
    }
    Ok(())
}

fn remove_unused(cache: &Path, entries: &str) -> io::Result<()> {
    for file in fs::read_dir(cache)? {
        let file = file?;
        if !entries.contains(&*file.file_name().to_string_lossy()) {
            fs::remove_file(file.path())?;
        }
    }
    Ok(())
}

fn brotli(mut content: &[u8]) -> io::Result<Vec<u8>> {
    let settings =
        brotli::enc::BrotliEncoderParams { quality: 10, lgwin: 22, ..Default::default() };
    let mut packed = Vec::new();
    brotli::BrotliCompress(&mut content, &mut packed, &settings)?;
    Ok(packed)
}

/// libdeflate's best is 4 % smaller than zlib's, and as small as Zopfli's in a fraction of the time.
fn gzip(content: &[u8]) -> io::Result<Vec<u8>> {
    let mut packer = libdeflater::Compressor::new(libdeflater::CompressionLvl::best());
    let mut packed = vec![0; packer.gzip_compress_bound(content.len())];
    let length = packer.gzip_compress(content, &mut packed).map_err(io::Error::other)?;
    packed.truncate(length);
    Ok(packed)
}
