//! Source and a profile make a workload, and another pair updates it.
#![no_main]

use portcost_import::{Answers, MergeOptions, Reading, merge, read};
use portcost_import::{UpdateOptions, same_code, update};
use portcost_model::{Audit, Catalog, Kernel};

const FILES: [&str; 4] = ["a.cu", "b.cu", "io/a.cu", "src/io/c.cu"];
const NAMES: [&str; 6] = ["f", "g", "h", "ns::f", "vector_fft", "k"];
const LIBRARIES: [&str; 3] = ["cublas", "cufft", "pytorch"];

/// The first byte picks the kind of file, and each further one a kernel.
fn reading(bytes: &[u8]) -> Option<Reading> {
    let (&kind, rows) = bytes.split_first()?;
    let name = |byte: &u8| NAMES[usize::from(byte / 4) % NAMES.len()];
    let kernel = |byte: &u8| Kernel {
        file: Some(FILES[usize::from(byte % 4)].to_owned()),
        features: Some(Vec::new()),
        lines: Some(u32::from(byte / 64) + 1),
        ..Kernel::named(name(byte))
    };
    let libraries = LIBRARIES[..usize::from(kind / 64)].iter().map(|id| (*id).to_owned());
    let audit = Audit {
        kernels: Some(rows.iter().map(kernel).collect()),
        libraries: Some(libraries.collect()),
        lines: Some(rows.len() as u64),
        ..Audit::new()
    };
    match kind % 4 {
        0 => Some(Reading::from_source("src", audit)),
        1 => Some(Reading::from_source("other", audit)),
        2 => Some(Reading::from_source_files("a.cu", audit)),
        _ => {
            let rows = rows.iter().map(|byte| format!("{byte},1,{}\n", name(byte)));
            let text = format!("Total Time (ns),Instances,Name\n{}", rows.collect::<String>());
            read("run.csv", text.as_bytes(), Catalog::built_in(), &Answers::default()).ok()
        }
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let catalog = Catalog::built_in();
    let mut readings = bytes.split(|byte| *byte == 255).take(6).filter_map(reading);
    let Some(first) = readings.next() else { return };
    let mut workload =
        merge(vec![first], &MergeOptions::default(), catalog).unwrap().audit.unwrap();
    for reading in readings {
        let updated = |workload: &Audit| {
            update(workload, vec![reading.clone()], UpdateOptions::default(), catalog).unwrap()
        };
        let next = updated(&workload).audit.unwrap();
        same_code(&next, &[workload], catalog);
        let again = updated(&next).audit.unwrap();
        assert!(again.kernel_rows().len() <= next.kernel_rows().len(), "{next:#?}\n{again:#?}");
        portcost_fuzz::survives_json(&next);
        workload = next;
    }
});
