//! The rules of docs/architecture.md that can be read off the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

type Module = Vec<String>;

/// A crate's source files without their comments and unit tests, by module.
struct Crate(BTreeMap<Module, String>);

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

impl Crate {
    fn at(folder: &Path) -> Self {
        let (mut files, mut open) = (BTreeMap::new(), vec![(folder.join("src"), Module::new())]);
        while let Some((path, mut module)) = open.pop() {
            if path.is_dir() {
                for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
                    let name = entry.file_stem().unwrap().to_string_lossy().into_owned();
                    open.push((entry, [module.clone(), vec![name]].concat()));
                }
            } else if path.extension().is_some_and(|end| end == "rs") {
                module.pop_if(|name| ["mod", "lib", "main"].contains(&name.as_str()));
                let text = fs::read_to_string(path).unwrap();
                let code = text.lines().take_while(|line| *line != "#[cfg(test)]");
                let code = code.filter(|line| !line.trim_start().starts_with("//"));
                files.insert(module, Vec::from_iter(code).join("\n"));
            }
        }
        Self(files)
    }

    /// The modules that `module` names through `crate::` or `super::`.
    fn imports(&self, module: &Module) -> BTreeSet<Module> {
        let code = &self.0[module];
        let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
        let starts = starts.filter(|(at, _)| !code[..*at].ends_with(|it| it == ':' || is_word(it)));
        let paths = starts.flat_map(|(at, _)| paths(&mut &code[at..]));
        paths.map(|path| self.resolve(module, &path)).collect()
    }

    /// The deepest module on `path`. A name that a module passes on counts as its child's.
    fn resolve(&self, from: &Module, path: &[String]) -> Module {
        let mut module = from.clone();
        for name in path {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                _ if self.0.contains_key(&[&module[..], std::slice::from_ref(name)].concat()) => {
                    module.push(name.clone());
                }
                _ => {
                    let uses = self.0[&module].split("use ").skip(1);
                    let mut passed = uses.flat_map(|mut text| paths(&mut text));
                    let source = passed.find(|path| path.len() > 1 && path.last() == Some(name));
                    let child = source.map(|path| [&module[..], &path[..1]].concat());
                    return child.filter(|child| self.0.contains_key(child)).unwrap_or(module);
                }
            }
        }
        module
    }

    /// Each pair of modules with one parent, of which the first imports the second.
    fn sibling_imports(&self) -> BTreeSet<(Module, Module)> {
        let mut edges = BTreeSet::new();
        for from in self.0.keys() {
            for to in self.imports(from) {
                if let Some(at) = from.iter().zip(&to).position(|(a, b)| a != b) {
                    edges.insert((from[..=at].to_vec(), to[..=at].to_vec()));
                }
            }
        }
        edges
    }

    /// The imports that are left once those that lead into or out of no circle are taken away.
    /// The plain files of one folder may import each other.
    fn circles(&self) -> BTreeSet<(Module, Module)> {
        let mut edges = self.sibling_imports();
        loop {
            let (importers, imported): (BTreeSet<_>, BTreeSet<_>) = edges.iter().cloned().unzip();
            let before = edges.len();
            edges.retain(|(from, to)| imported.contains(from) && importers.contains(to));
            if edges.len() == before {
                break;
            }
        }
        let is_folder =
            |module: &Module| self.0.keys().any(|it| it.starts_with(module) && it != module);
        edges.retain(|(from, _)| from.len() == 1 || is_folder(from));
        edges
    }
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Takes a path or a tree of paths, such as `a::{b, c::d}`, from the start of `text`.
fn paths(text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        let mut all = Vec::new();
        *text = rest;
        loop {
            all.extend(paths(text));
            let Some(end) = text.find([',', '}']) else { return all };
            let is_last = text[end..].starts_with('}');
            *text = &text[end + 1..];
            if is_last {
                return all;
            }
        }
    }
    let (name, rest) = text.split_at(text.find(|letter| !is_word(letter)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { paths(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect()
}

#[test]
fn no_crate_has_a_circle_of_imports_between_its_parts() {
    let libraries = fs::read_dir(repository().join("crates")).unwrap().map(|it| it.unwrap().path());
    let others = ["app", "app/views", "app/worker", "server"].map(|it| repository().join(it));
    let circles = libraries.chain(others).map(|folder| (Crate::at(&folder).circles(), folder));
    let circles = Vec::from_iter(circles.filter(|(edges, _)| !edges.is_empty()));
    assert!(circles.is_empty(), "{circles:?}");
}

#[test]
fn a_circle_is_found_through_a_tree_of_paths_and_a_name_that_is_passed_on() {
    let file = |module: &str, code: &str| {
        (module.split_terminator("::").map(str::to_owned).collect(), code.to_owned())
    };
    let with = |second: &str| {
        let root = file("", "pub use a::{One, Two};");
        let first = [file("a", ""), file("a::inner", "use crate::{c, b::Three};")];
        Crate([root, file("b", second), file("c", "")].into_iter().chain(first).collect())
    };
    assert_eq!(with("use super::Two;").circles().len(), 2);
    assert_eq!(with("use super::c;").circles().len(), 0);
}

/// The engine, and its modules in the order in which its root declares them.
fn engine() -> (Crate, Vec<String>) {
    let engine = Crate::at(&repository().join("crates/engine"));
    let lines = engine.0[&Module::new()].lines();
    let names = lines.filter_map(|line| line.split_once("mod ")?.1.strip_suffix(';'));
    let order = names.map(str::to_owned).collect();
    (engine, order)
}

#[test]
fn each_stage_of_the_engine_imports_only_those_before_it() {
    let (engine, order) = engine();
    let place = |module: &Module| order.iter().position(|name| *name == module[0]).unwrap();
    let edges = Vec::from_iter(engine.sibling_imports().into_iter().filter(|it| it.0.len() == 1));
    assert!(edges.len() > order.len());
    for (from, to) in edges {
        assert!(place(&to) < place(&from), "{from:?} imports {to:?}");
    }
}

#[test]
fn the_stages_between_estimate_and_explain_know_no_kernels() {
    let (engine, order) = engine();
    let after = order.iter().skip_while(|name| *name != "estimate").skip(1);
    let stages = Vec::from_iter(after.take_while(|name| *name != "explain"));
    assert!(stages.len() > 3);
    for (module, code) in &engine.0 {
        if module.first().is_some_and(|stage| stages.contains(&stage)) {
            let code = code.to_lowercase();
            assert!(!code.contains("kernel") && !code.contains("trace"), "{module:?}");
        }
    }
}

#[test]
fn only_explain_writes_english() {
    let is_panic = |line: &str| line.contains("expect(") || line.contains("unreachable!");
    for (module, code) in engine().0.0 {
        let lines = code.lines().filter(|line| !is_panic(line));
        let mut texts = lines.flat_map(|line| line.split('"').skip(1).step_by(2));
        let has_words = texts.any(|text| text.contains(' '));
        assert!(!has_words || module[0] == "explain", "{module:?}");
    }
}
