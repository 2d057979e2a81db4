//! The card of a PyTorch trace, from its `deviceProperties`.

use crate::base::{ReadLog, listed, quoted};
use crate::profile::Tally;
use portcost_model::vocabulary::Vendor;
use serde::Deserialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// More devices than any machine has.
const DEVICES: usize = 256;
const GIB: f64 = (1 << 30) as f64;

/// Name, compute units and GiB, from ROCm/ROCm:docs/reference/gpu-arch-specs.rst. Some drivers give
/// these cards no name, and a partition of one has the name of the whole.
const INSTINCTS: [(&str, u32, f64); 2] =
    [("AMD Instinct MI300X", 304, 192.0), ("AMD Instinct MI325X", 304, 256.0)];

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Device {
    id: Value,
    name: String,
    total_global_mem: Option<f64>,
    num_sms: Option<u32>,
    warp_size: Option<u32>,
}

impl Device {
    fn is_amd(&self) -> bool {
        self.warp_size == Some(64) || self.name.starts_with("AMD")
    }

    fn card(&self, log: &mut ReadLog<'_>) -> Option<&str> {
        if ["", "AMD Radeon Graphics"].contains(&self.name.trim()) {
            let gib = self.total_global_mem? / GIB;
            let (name, ..) = INSTINCTS.iter().find(|(_, units, memory)| {
                self.is_amd() && self.num_sms == Some(*units) && (gib / memory - 1.0).abs() < 0.02
            })?;
            log.note(format!(
                "The driver gives the card no name. Its compute units and memory are those of the {name}."
            ));
            return Some(name);
        }
        let whole = INSTINCTS.iter().find(|(name, ..)| self.name.starts_with(name));
        match whole.zip(self.num_sms) {
            Some(((_, units, _), own)) if own < *units => {
                log.note(format!(
                    "It ran on a partition of {}, with {own} of its {units} compute units. Its times are not those of a whole card.",
                    quoted(&self.name)
                ));
                None
            }
            _ => Some(&self.name),
        }
    }
}

#[derive(Default)]
pub struct Devices {
    by_id: BTreeMap<String, Device>,
    used: BTreeSet<String>,
}

impl Devices {
    /// Takes an entry of the trace if it describes a device, and says whether it does.
    pub fn list(&mut self, entry: &str) -> bool {
        let parsed = entry.contains("\"totalGlobalMem\"").then(|| serde_json::from_str(entry).ok());
        let Some(device): Option<Device> = parsed.flatten() else { return false };
        if self.by_id.len() < DEVICES {
            self.by_id.insert(device.id.to_string(), device);
        }
        true
    }

    pub fn add_use(&mut self, id: String) {
        if self.used.len() < DEVICES {
            self.used.insert(id);
        }
    }

    pub fn name_card(&self, tally: &mut Tally, log: &mut ReadLog<'_>) {
        let is_amd = self.by_id.values().any(Device::is_amd);
        if is_amd {
            tally.vendor = Some(Vendor::Amd);
        }
        // ROCm numbers a launch's device among all the machine's processors, but lists only the GPUs.
        let are_ids_sound = !is_amd && self.used.iter().all(|id| self.by_id.contains_key(id));
        let may_have_run =
            self.by_id.iter().filter(|(id, _)| !are_ids_sound || self.used.contains(*id));
        let cards: BTreeSet<Option<&str>> =
            may_have_run.map(|(_, device)| device.card(log)).collect();
        if are_ids_sound || cards.len() == 1 {
            cards.into_iter().flatten().for_each(|name| tally.ran_on(name));
        } else if cards.len() > 1 {
            let names = Vec::from_iter(cards.into_iter().map(|name| name.unwrap_or("unnamed")));
            log.note(format!(
                "It lists unlike cards ({}), and does not show which one ran the kernels.",
                listed(&names)
            ));
        }
    }
}
