//! Outputs of each tool, beside a table of what each should give.

use crate::*;
use std::collections::BTreeMap;

pub fn every_file_is_recognised_and_adds_up(folder: &Path) {
    let mut expected = csv::Reader::from_path(folder.join("expected.csv")).unwrap();
    let mut files: BTreeMap<String, BTreeMap<String, String>> = BTreeMap::new();
    for row in expected.deserialize() {
        let (file, fact, value) = row.unwrap();
        files.entry(file).or_default().insert(fact, value);
    }
    assert!(!files.is_empty());
    for (file, facts) in files {
        let reading = reading(&folder.join(&file));
        assert!(
            file.split('/').next().unwrap().ends_with(reading.format.id),
            "{file}: {}",
            reading.format.id
        );
        assert!(
            !reading.notes.iter().any(|note| note.starts_with("line ")),
            "{file}: {:?}",
            reading.notes
        );
        let merged = merged(vec![reading]);
        let summary = merged.preview.files[0].summary.clone();
        let audit = merged.into_audit().unwrap();
        let number = |fact: &str| facts.get(fact).map(|value| value.parse::<f64>().unwrap());
        let launches: u64 = audit.kernel_rows().iter().filter_map(|kernel| kernel.launches).sum();
        for (fact, found) in [
            ("total_kernel_time_ns", total_ns(&audit)),
            ("launch_count", launches as f64),
            ("lines_of_code", audit.lines.unwrap_or(0) as f64),
            ("gpu_count", summary.split(' ').next().unwrap().parse().unwrap_or(0.0)),
        ] {
            assert!(
                number(fact).is_none_or(|wanted| (found - wanted).abs() <= 1.0),
                "{file}: {fact} is {found}"
            );
        }
        assert!(
            !facts.contains_key("product_name") || audit.profiled_on.is_some(),
            "{file}: {:?}",
            audit.notes
        );
    }
}
