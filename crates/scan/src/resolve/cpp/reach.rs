//! Everything that one kernel reaches.
//!
//! Types are not worked out. A member counts once its class and its name have both been reached,
//! and an overload for one number format once that format has been.

use super::definition::{DefinitionId, Role};
use super::graph::Graph;
use super::project::Project;
use crate::evidence::features;
use portcost_model::Feature;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Definitions followed from one kernel.
const MOST_REACHED: usize = 5_000;
/// Names that all kernels together may follow, beyond a share for each word of the code base.
const STEPS: usize = 2_000_000;
const STEPS_PER_WORD: usize = 10;
/// Names that a kernel may follow once those are spent.
const FEWEST_STEPS: usize = 100;

pub struct Reach {
    /// The kernel, and then the rest, nearest first.
    pub reached: Vec<DefinitionId>,
    /// Whether no limit was met.
    pub is_whole: bool,
}

/// The steps that the kernels share, so that the time grows no faster than the code.
pub fn steps(project: &Project) -> usize {
    STEPS + STEPS_PER_WORD * project.files.iter().map(|file| file.unit.tokens.len()).sum::<usize>()
}

struct Walk<'g, 'a> {
    graph: &'g Graph<'a>,
    kernel: DefinitionId,
    reached: Vec<DefinitionId>,
    seen: FxHashSet<DefinitionId>,
    member_names: FxHashSet<&'a str>,
    /// Members of reached classes, by name.
    members: FxHashMap<&'a str, Vec<DefinitionId>>,
    /// Overloads, each with the format that it waits for.
    waiting: Vec<(Feature, DefinitionId)>,
    method_calls: Vec<&'a str>,
    /// Lists of overloads that were added, each known by its ends and its length.
    lists: FxHashSet<(DefinitionId, DefinitionId, usize)>,
    steps: usize,
}

/// What the kernel and its template `arguments` reach, within the `steps` that are left.
pub fn reach(
    graph: &Graph,
    kernel: DefinitionId,
    arguments: BTreeSet<DefinitionId>,
    steps: &mut usize,
) -> Reach {
    let mut walk = Walk {
        graph,
        kernel,
        reached: Vec::new(),
        seen: FxHashSet::default(),
        member_names: FxHashSet::default(),
        members: FxHashMap::default(),
        waiting: Vec::new(),
        method_calls: Vec::new(),
        lists: FxHashSet::default(),
        steps: FEWEST_STEPS.max(*steps),
    };
    walk.add(kernel);
    let mut arguments = Vec::from_iter(arguments);
    let name = |id: &DefinitionId| graph.definitions[*id].name.text;
    arguments.sort_by_key(name);
    arguments
        .chunk_by(|a, b| name(a) == name(b))
        .for_each(|overloads| walk.add_overloads(overloads));
    let mut done = 0;
    while done < walk.reached.len() && walk.spend(1) {
        walk.visit(walk.reached[done]);
        done += 1;
        if done == walk.reached.len() {
            walk.settle();
        }
    }
    *steps = walk.steps.min(*steps);
    Reach { is_whole: walk.steps > 0 && walk.reached.len() < MOST_REACHED, reached: walk.reached }
}

/// CUDA's loads and stores with cache hints, which code overloads for the formats that they lack.
fn is_load_or_store(name: &str) -> bool {
    matches!(
        name,
        "__ldg"
            | "__ldca"
            | "__ldcg"
            | "__ldcs"
            | "__ldcv"
            | "__ldlu"
            | "__stcg"
            | "__stcs"
            | "__stwb"
            | "__stwt"
    )
}

impl<'a> Walk<'_, 'a> {
    fn spend(&mut self, steps: usize) -> bool {
        self.steps = self.steps.saturating_sub(steps);
        self.steps > 0
    }

    fn add(&mut self, id: DefinitionId) {
        if self.reached.len() < MOST_REACHED && self.seen.insert(id) {
            self.reached.push(id);
        }
    }

    /// Adds definitions of one name.
    fn add_overloads(&mut self, ids: &[DefinitionId]) {
        const LONG_LIST: usize = 32;
        let is_repeated =
            ids.len() > LONG_LIST && !self.lists.insert((ids[0], ids[ids.len() - 1], ids.len()));
        if is_repeated || !self.spend(ids.len()) || ids.iter().all(|id| self.seen.contains(id)) {
            return;
        }
        let formats: Vec<Option<Feature>> = ids.iter().map(|&id| self.format_of(id)).collect();
        let differ = formats.windows(2).any(|pair| pair[0] != pair[1]);
        for (&id, format) in ids.iter().zip(formats) {
            // CUDA's intrinsics and the operators have overloads that the code base does not show.
            let name = self.graph.definitions[id].name.text;
            let is_built_in =
                name.starts_with("atomic") || name == "operator" || is_load_or_store(name);
            match format.filter(|_| differ || is_built_in) {
                Some(format) => self.waiting.push((format, id)),
                None => self.add(id),
            }
        }
    }

    /// The number format that a function's signature, or a class's specialisation, names.
    fn format_of(&self, id: DefinitionId) -> Option<Feature> {
        let definition = Some(&self.graph.definitions[id])
            .filter(|found| matches!(found.role, Role::DeviceFunction | Role::Type))?;
        (definition
            .head
            .iter()
            .skip(definition.start)
            .filter(|word| word.is_name() && word.text != definition.name.text))
        .filter_map(|word| features::of_name(word.text))
        .find(|&feature| features::is_number_type(feature))
        // Its signature may hide the format behind an alias.
        .or_else(|| {
            let is_in_body = |&format: &Feature| {
                is_load_or_store(definition.name.text) && self.graph.facts(id).has(format)
            };
            number_types().find(is_in_body)
        })
    }

    fn visit(&mut self, id: DefinitionId) {
        let graph = self.graph;
        let definition = &graph.definitions[id];
        // Its words are read again for the sizes.
        if graph.facts(id).has_shared_memory {
            self.spend(definition.body.tokens.len());
        }
        for (reference, targets) in graph.edges(id) {
            if !self.spend(1) {
                return;
            }
            if reference.is_member || reference.qualifier.is_some() || definition.owner.is_some() {
                self.name_member(reference.name);
            }
            if !targets.is_empty() {
                self.add_overloads(targets);
            } else if !reference.is_member {
                self.add_overloads(&graph.resolve_for(self.kernel, *reference, id));
            }
            if targets.is_empty()
                && reference.is_called
                && (reference.is_member
                    || reference
                        .qualifier
                        .is_some_and(|class| graph.facts(id).locals.contains(class)))
            {
                self.method_calls.push(reference.name);
            }
        }
        if definition.role == Role::Type && self.spend(graph.members(id).len()) {
            self.enter_class(id);
        }
    }

    fn name_member(&mut self, name: &'a str) {
        if self.member_names.insert(name)
            && let Some(members) = self.members.get(name).cloned()
        {
            self.add_overloads(&members);
        }
    }

    fn enter_class(&mut self, class: DefinitionId) {
        let definitions = &self.graph.definitions;
        let mut members: Vec<DefinitionId> = self.graph.members(class).to_vec();
        members.retain(|&id| {
            matches!(definitions[id].role, Role::DeviceFunction | Role::Type | Role::Value)
        });
        members.sort_by_key(|&id| definitions[id].name.text);
        for overloads in
            members.chunk_by(|&a, &b| definitions[a].name.text == definitions[b].name.text)
        {
            let name = definitions[overloads[0]].name.text;
            self.members.entry(name).or_default().extend(overloads);
            let is_implicit =
                name == "operator" || name == definitions[class].name.text || name.starts_with('(');
            if is_implicit || self.member_names.contains(name) {
                self.add_overloads(overloads);
            }
        }
    }

    /// Adds what could be judged only once the rest was known.
    fn settle(&mut self) {
        let graph = self.graph;
        let is_template = graph.definitions[self.kernel].is_template();
        // A template's parameter may be any class that has the method.
        for name in std::mem::take(&mut self.method_calls) {
            if is_template && !self.members.contains_key(name) {
                self.add_overloads(&graph.sole_method(name, self.kernel));
            }
        }
        // A template may be built for any narrow format. FP64 can block a card, so it needs proof.
        let is_used = |&format: &Feature| {
            (is_template && format != Feature::Fp64)
                || self.reached.iter().any(|&id| graph.facts(id).has(format))
        };
        if self.waiting.is_empty() {
            return;
        }
        let used: Vec<Feature> = number_types().filter(is_used).collect();
        self.spend(self.reached.len());
        let ready: Vec<_> =
            self.waiting.extract_if(.., |(format, _)| used.contains(format)).collect();
        for (_, id) in ready {
            self.add(id);
        }
    }
}

fn number_types() -> impl Iterator<Item = Feature> {
    Feature::ALL.iter().copied().filter(|&feature| features::is_number_type(feature))
}
