//! From what was dropped, picked or pasted to the items that the worker reads.

use js_sys::{Array, Function, Promise};
use portcost_import::exchange::{Kind, PASTED};
use portcost_import::folder;
use portcost_model::order;
use portcost_scan::{Ignores, enters, is_source, wants};
use std::collections::BTreeMap;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    Blob, DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry,
    FileSystemFileEntry,
};

/// Files taken one by one from a folder that holds no source, such as one of profiles.
const FILES_WITHOUT_SOURCE: usize = 24;
/// Levels of folders searched. A link can lead back into its own folder.
const FOLDER_DEPTH: usize = 40;

const UNOPENED: &str = "the browser could not open it";

/// A path with its file, or with the text that says why that file or folder was not read.
type Entry = (String, JsValue);

pub struct Found {
    pub name: String,
    pub kind: Kind,
    pub note: Option<String>,
    /// For source, each is a blob or the reason why there is none.
    pub blobs: Array,
}

pub fn pasted(text: &str, kind: Kind) -> Vec<Found> {
    let blob = Blob::new_with_str_sequence(&Array::of1(&text.into()));
    blob.map(|blob| Found { name: PASTED.to_owned(), kind, note: None, blobs: Array::of1(&blob) })
        .into_iter()
        .collect()
}

/// A folder picker gives each file its path; a file picker gives none.
pub fn picked(list: &FileList, kind: &Kind) -> Vec<Found> {
    let with_path = |file: File| {
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into())
            .ok()
            .and_then(|path| path.as_string());
        (path.filter(|path| !path.is_empty()).unwrap_or_else(|| file.name()), file.into())
    };
    sorted((0..list.length()).filter_map(|index| list.get(index)).map(with_path).collect(), kind)
}

/// The entries are taken at once, since the browser forgets them when the event ends.
pub fn dropped(data: &DataTransfer) -> impl Future<Output = Vec<Found>> + use<> {
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for item in (0..data.items().length()).filter_map(|index| data.items().get(index)) {
        match (item.webkit_get_as_entry().ok().flatten(), item.get_as_file().ok().flatten()) {
            (Some(entry), _) if entry.is_directory() => folders.push(entry),
            (_, Some(file)) => files.push((file.name(), file.into())),
            _ => {}
        }
    }
    async move {
        for folder in folders {
            files.extend(search(folder).await);
        }
        sorted(files, &Kind::File)
    }
}

/// The folder's source files, and enough of the others to tell whether they are few and to find
/// the profiles among them.
async fn search(folder: FileSystemEntry) -> Vec<Entry> {
    // Files seen of those that are no profile, that may be one, and whose name hints at one.
    let (mut files, mut others) = (Vec::new(), [0; 3]);
    let mut entries = vec![(folder.name(), folder)];
    while let Some((path, entry)) = entries.pop() {
        if entry.is_file() {
            let inside = path.split_once('/').map_or("", |(_, inside)| inside);
            let is_wanted = is_for_auditor(inside);
            let seen = &mut others
                [folder::may_be_profile(inside).map_or(0, |hints| 1 + usize::from(hints))];
            *seen += usize::from(!is_wanted);
            if is_wanted || *seen <= folder::MOST_LOOKED_INTO + 1 {
                let entry: FileSystemFileEntry = entry.unchecked_into();
                let file =
                    called_back(|done, failed| entry.file_with_callback_and_callback(done, failed));
                files.push((path, file.await.unwrap_or_else(|| UNOPENED.into())));
            }
        } else if path.matches('/').count() > FOLDER_DEPTH {
            files.push((path, format!("more than {FOLDER_DEPTH} folders deep").into()));
        } else if let Some(mut children) = children(entry.unchecked_ref()).await {
            children.retain(|child| child.is_file() || enters(&child.name()));
            entries.extend(
                children.into_iter().map(|child| (format!("{path}/{}", child.name()), child)),
            );
        } else {
            files.push((format!("{path}/"), UNOPENED.into()));
        }
    }
    files
}

/// The browser lists a folder in batches, until an empty one. None if it cannot.
async fn children(folder: &FileSystemDirectoryEntry) -> Option<Vec<FileSystemEntry>> {
    let (reader, mut children) = (folder.create_reader(), Vec::new());
    loop {
        let batch = called_back(|done, failed| {
            _ = reader.read_entries_with_callback_and_callback(done, failed)
        });
        let batch = Array::from(&batch.await?);
        if batch.length() == 0 {
            return Some(children);
        }
        children.extend(batch.iter().map(JsCast::unchecked_into));
    }
}

async fn called_back(call: impl Fn(&Function, &Function)) -> Option<JsValue> {
    JsFuture::from(Promise::new(&mut |done, failed| call(&done, &failed))).await.ok()
}

fn is_for_auditor(path: &str) -> bool {
    wants(path) || Ignores::is_rule_file(path)
}

/// Each folder is a code base, and so are the loose source files together.
fn sorted(files: Vec<Entry>, kind: &Kind) -> Vec<Found> {
    let (mut folders, mut loose) = (BTreeMap::<String, Vec<Entry>>::new(), Vec::new());
    for (path, file) in files {
        match path.split_once('/') {
            Some((folder, inside)) => {
                folders.entry(folder.to_owned()).or_default().push((inside.to_owned(), file))
            }
            None if is_source(&path) && *kind == Kind::File => {
                folders.entry(String::new()).or_default().push((path, file))
            }
            None => loose.push((path, file)),
        }
    }
    let is_of_code = |(path, file): &Entry| is_for_auditor(path) || file.is_string();
    let mut found = Vec::new();
    for (folder, mut files) in folders {
        order::sort_by(&mut files, |a, b| a.0.cmp(&b.0));
        files.retain(|entry| is_of_code(entry) || entry.0.split('/').all(enters));
        if (1..=FILES_WITHOUT_SOURCE).contains(&files.len())
            && files.iter().all(|it| !is_of_code(it) || Ignores::is_rule_file(&it.0))
        {
            files.retain(|(path, _)| !Ignores::is_rule_file(path));
            loose.extend(files.into_iter().map(|(path, file)| (format!("{folder}/{path}"), file)));
            continue;
        }
        let (code, others): (Vec<Entry>, Vec<Entry>) = files.into_iter().partition(is_of_code);
        let (nearby, more) = folder::likeliest(others, |(path, _)| path);
        let note = (more > 0).then(|| {
            format!("Only {} of its other files were searched for profiles. If yours is not listed, drop it by itself.", folder::MOST_LOOKED_INTO)
        });
        let (paths, blobs): (Vec<String>, Vec<JsValue>) = code.into_iter().unzip();
        let (name, kind) = match &paths[..] {
            _ if !folder.is_empty() => (folder.clone(), Kind::Source(paths)),
            [only] => (only.clone(), Kind::SourceFiles(paths)),
            _ => ("Source files".to_owned(), Kind::SourceFiles(paths)),
        };
        found.push(Found { name, kind, note, blobs: blobs.into_iter().collect() });
        let nearby = nearby.into_iter().map(|(path, file)| (format!("{folder}/{path}"), file));
        found.extend(nearby.map(|entry| single(entry, Kind::Nearby)));
    }
    found.extend(loose.into_iter().map(|entry| single(entry, kind.clone())));
    found
}

fn single((name, file): Entry, kind: Kind) -> Found {
    Found { name, kind, note: None, blobs: Array::of1(&file) }
}
