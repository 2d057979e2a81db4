//! A later version of source or of a table takes the place of the earlier one.

use super::origins::{all_kernels, are_namesakes, defines_kernels, free_id, withdraw};
use crate::job::listed;
use portcost_model::audit::{Origin, OriginKind};
use portcost_model::{Audit, Kernel};
use std::collections::{HashMap, HashSet};

/// How the code of a later inventory stands to the audit's.
#[derive(Clone, Copy, PartialEq)]
pub enum Relation {
    /// Only their kernels can tell.
    Open,
    OtherCode,
    /// The earlier version has been taken out, but for the kernels that both have.
    Successor,
}

/// A kernel's name and the last part of its file's, which hold whichever folder was given.
pub fn place_of(kernel: &Kernel) -> (&str, Option<&str>) {
    (&kernel.name, kernel.file.as_deref().and_then(|file| file.rsplit('/').next()))
}

fn of_origin<'a>(audit: &'a Audit, origin: &'a Origin) -> impl Iterator<Item = &'a Kernel> {
    audit.kernel_rows().iter().filter(|kernel| kernel.origin.as_ref() == Some(&origin.id))
}

/// Whether `newer`, of `later`, is another version of `older`, of `audit`. With `is_exact`, two
/// folders of different names are so only if one holds a copy of the other's kernels.
pub fn is_version(
    (audit, older): (&Audit, &Origin),
    (later, newer): (&Audit, &Origin),
    is_exact: bool,
) -> bool {
    let places = |audit, origin| -> HashMap<_, _> {
        of_origin(audit, origin).map(|kernel| (place_of(kernel), kernel.lines)).collect()
    };
    let (old, new) = (places(audit, older), places(later, newer));
    let fewest = old.len().min(new.len());
    let are_source = older.is_source() && newer.is_source();
    if are_namesakes(older, newer) {
        let names: HashSet<_> = old.keys().flat_map(|(name, file)| [Some(*name), *file]).collect();
        let is_known = |name: Option<&str>| name.is_some() && names.contains(&name);
        return fewest == 0
            || new.keys().any(|(name, file)| is_known(Some(name)) || is_known(*file));
    }
    let is_shared = |(place, lines): &(&(&str, Option<&str>), &Option<u32>)| {
        place.1.is_some() && old.get(*place).is_some_and(|own| !is_exact || own == *lines)
    };
    let shared = new.iter().filter(is_shared).count();
    are_source && shared > 0 && shared * 2 >= fewest + usize::from(is_exact)
}

/// Makes room in `audit` for `later`. `fresh` has the ids of the source that was read just now, which no
/// saved audit replaces.
pub fn make_room(
    audit: &mut Audit,
    later: &mut Audit,
    (fresh, is_saved): (&[String], bool),
    notes: &mut Vec<String>,
) -> Relation {
    let mut relation = Relation::Open;
    // The two audits number their origins apart, so `later`'s get their ids one by one.
    for id in Vec::from_iter(later.origins.iter().map(|origin| origin.id.clone())) {
        renumber(later, &id, &format!("later {id}"));
    }
    let mut given = Audit::default();
    for newer in later.origins.clone().iter().filter(|origin| defines_kernels(origin)) {
        let is_older =
            |older: &&Origin| is_version((audit, older), (later, newer), fresh.contains(&older.id));
        let versions: Vec<Origin> = audit.origins.iter().filter(is_older).cloned().collect();
        let has_source = audit.origins.iter().any(Origin::is_source);
        if versions.is_empty() && relation == Relation::Open && newer.is_source() && has_source {
            relation = Relation::OtherCode;
        }
        given.origins.extend(audit.origins.iter().cloned());
        let id = versions.first().map_or_else(|| free_id(&given, newer), |older| older.id.clone());
        for older in versions.iter().filter(|older| !(is_saved && fresh.contains(&older.id))) {
            relation = Relation::Successor;
            replace((audit, older), (later, newer), notes);
        }
        renumber(later, &newer.id, &id);
        given.origins.push(Origin { id, ..newer.clone() });
    }
    // Reports are read again whole, like source.
    let is_replaced = |older: &Origin| {
        older.kind == OriginKind::Report && later.origins.iter().any(|it| are_namesakes(older, it))
    };
    withdraw(audit, is_replaced);
    relation
}

fn renumber(audit: &mut Audit, from: &str, to: &str) {
    for origin in audit.origins.iter_mut().filter(|origin| origin.id == from) {
        to.clone_into(&mut origin.id);
    }
    for kernel in all_kernels(audit).filter(|kernel| kernel.origin.as_deref() == Some(from)) {
        kernel.origin = Some(to.to_owned());
    }
}

fn replace(
    (audit, older): (&mut Audit, &Origin),
    (later, newer): (&mut Audit, &Origin),
    notes: &mut Vec<String>,
) {
    count_in_as_before(audit, older, later);
    let is_loose = newer.kind == OriginKind::Files;
    let folder = align_paths((audit, older), later, is_loose);
    let mut given: HashMap<(String, Option<String>), usize> = HashMap::new();
    for kernel in later.kernel_rows() {
        *given.entry((kernel.name.clone(), kernel.file.clone())).or_default() += 1;
    }
    let files: HashSet<Option<String>> = given.keys().map(|(_, file)| file.clone()).collect();
    let is_covered = |kernel: &Kernel| match &kernel.file {
        _ if is_loose => files.contains(&kernel.file),
        file => file.as_deref().unwrap_or_default().starts_with(&folder),
    };
    let old: HashSet<_> = of_origin(audit, older).map(|it| (&it.name, &it.file)).collect();
    let arrived = given.keys().filter(|(name, file)| !old.contains(&(name, file)));
    let mut arrived: HashSet<String> = arrived.map(|(name, _)| name.clone()).collect();
    let (mut timed, mut covers_all) = (Vec::new(), true);
    let kernels = audit.kernels.iter_mut();
    kernels.for_each(|kernels| {
        kernels.retain_mut(|kernel| {
            if kernel.origin.as_ref() != Some(&older.id) {
                return true;
            } else if !is_covered(kernel) {
                covers_all = false;
                return true;
            }
            let left = given.get_mut(&(kernel.name.clone(), kernel.file.clone()));
            let stays = left.is_some_and(|left| left.checked_sub(1).map(|n| *left = n).is_some());
            let has_moved = !stays && newer.is_source() && arrived.remove(&kernel.name);
            if has_moved {
                kernel.file = None;
            } else if !stays && newer.is_source() && kernel.time_share.is_some() {
                timed.push(kernel.name.clone());
            }
            if newer.is_source() && !is_loose {
                (kernel.written_in, kernel.plain_ptx, kernel.copy_group) = (None, None, None);
            }
            stays || has_moved
        })
    });
    if older.kind == OriginKind::Files && covers_all || !is_loose && folder.is_empty() {
        withdraw(audit, |origin| origin.id == older.id);
        timed.extend(drop_library_rows(audit, older, newer));
    } else {
        join_part((audit, older), (later, newer), covers_all && !is_loose);
    }
    if !timed.is_empty() {
        notes.push(format!("The profile ran {}, which the source no longer has. That time now counts as unlisted work: profile again.", listed(&timed)));
    }
}

/// Takes out the profiled kernels of libraries that the source no longer calls, and names them.
fn drop_library_rows(audit: &mut Audit, older: &Origin, newer: &Origin) -> Vec<String> {
    let is_gone = |id: &&String| !newer.libraries.contains(id) && !audit.library_ids().contains(id);
    let gone: Vec<String> = older.libraries.iter().filter(is_gone).cloned().collect();
    let is_stale = |kernel: &mut Kernel| {
        kernel.origin.is_none() && kernel.library.as_ref().is_some_and(|id| gone.contains(id))
    };
    let kernels = audit.kernels.as_mut().filter(|_| newer.is_source());
    kernels
        .map_or(Vec::new(), |kernels| kernels.extract_if(.., is_stale).map(|it| it.name).collect())
}

/// What the user or a profile brought back from the code that was set aside stays in.
fn count_in_as_before(audit: &Audit, older: &Origin, later: &mut Audit) {
    let counted: HashSet<_> = of_origin(audit, older).map(place_of).collect();
    let is_counted = |kernel: &Kernel| counted.contains(&place_of(kernel));
    let mut restored = Vec::new();
    for entry in &mut later.set_aside {
        if audit.set_aside.iter().any(|known| known.path == entry.path) {
            let back = entry.kernels.extract_if(.., |kernel| is_counted(kernel));
            later.kernels.iter_mut().zip([back]).for_each(|(kernels, back)| kernels.extend(back));
        } else if older.set_aside.contains(&entry.path) {
            restored.push(entry.path.clone());
        }
    }
    restored.iter().for_each(|path| _ = later.restore(path));
}

/// Gives both versions' paths one root. Returns the folder of the older that `later` is, if it
/// is not all of it.
fn align_paths((audit, older): (&mut Audit, &Origin), later: &mut Audit, is_loose: bool) -> String {
    let old: HashMap<_, _> =
        of_origin(audit, older).filter_map(|it| Some((place_of(it), it.file.clone()?))).collect();
    let pairs: Vec<(String, String)> = (later.kernel_rows().iter())
        .filter_map(|it| Some((old.get(&place_of(it))?.clone(), it.file.clone()?)))
        .collect();
    if is_loose {
        let whole: HashMap<&String, &String> = pairs.iter().map(|(old, new)| (new, old)).collect();
        for file in all_kernels(later).filter_map(|kernel| kernel.file.as_mut()) {
            *file = whole.get(file).map_or_else(|| file.clone(), |whole| (*whole).clone());
        }
        return String::new();
    }
    // One kernel in the same place shows one root, whatever else has moved.
    let lead = |long: fn(&(String, String)) -> (&String, &String)| {
        let mut leads =
            pairs.iter().map(long).map(|(long, short)| long.strip_suffix(short.as_str()));
        let first = leads.next().flatten().filter(|lead| lead.ends_with('/'))?;
        leads.all(|lead| lead == Some(first)).then(|| first.to_owned())
    };
    let prefix = |audit: &mut Audit, origin: Option<&String>, lead: &str| {
        let own = all_kernels(audit).filter(|it| origin.is_none() || it.origin.as_ref() == origin);
        own.filter_map(|kernel| kernel.file.as_mut()).for_each(|file| file.insert_str(0, lead));
    };
    if let Some(lead) = lead(|(old, new)| (new, old)) {
        prefix(audit, Some(&older.id), &lead);
    }
    let is_renamed = later.origins.iter().all(|newer| newer.name != older.name);
    let folder = lead(|(old, new)| (old, new)).filter(|_| is_renamed).unwrap_or_default();
    prefix(later, None, &folder);
    folder
}

/// A part of the source cannot show what the rest uses, so it adds to the whole and takes nothing away.
fn join_part(
    (audit, older): (&mut Audit, &Origin),
    (later, newer): (&mut Audit, &Origin),
    has_all_kernels: bool,
) {
    let known: HashMap<_, _> = of_origin(audit, older).map(|it| (place_of(it), it)).collect();
    for kernel in later.kernels.iter_mut().flatten().filter(|_| newer.kind == OriginKind::Files) {
        let Some(before) = known.get(&place_of(kernel)).copied() else { continue };
        kernel.lines = kernel.lines.max(before.lines);
        let had = before.features.iter().flatten().filter(|feature| !kernel.has(**feature));
        let had: Vec<_> = had.copied().collect();
        kernel
            .evidence
            .extend(before.evidence.iter().filter(|it| had.contains(&it.feature)).cloned());
        kernel.features.iter_mut().for_each(|features| features.extend(&had));
    }
    later.origins.retain(|origin| origin.id != newer.id);
    let lines = later.lines.take().filter(|_| has_all_kernels);
    if let Some((own, lines)) = older.lines.zip(lines) {
        audit.lines = audit.lines.map(|all| all.saturating_sub(own).saturating_add(lines));
    }
    later.uncounted.retain(|entry| audit.uncounted.iter().all(|known| known.kind != entry.kind));
    later.set_aside.clear();
    later.notes.clear();
    if let Some(whole) = audit.origins.iter_mut().find(|origin| origin.id == older.id) {
        whole.lines = lines.or(whole.lines);
        let added = newer.libraries.iter().filter(|id| !older.libraries.contains(id));
        whole.libraries.extend(added.cloned());
        whole.uncounted.extend(later.uncounted.iter().cloned());
    }
}
