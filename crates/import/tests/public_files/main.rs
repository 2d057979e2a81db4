//! Other people's profiles and reports, read from `../shared`: their licences keep them out of the
//! repository. The standard harness cannot skip a test at run time, so these have their own, which
//! reports a test as ignored when its folder is absent.

mod formats;
mod traces;

use libtest_mimic::{Arguments, Completion, Trial};
use portcost_import::{Answers, MergeOptions, Merged, Reading, merge, read};
use portcost_model::{Audit, Catalog};
use std::path::Path;

fn main() -> std::process::ExitCode {
    macro_rules! trials {
        ($($folder:ident :: $test:ident),+ $(,)?) => {
            vec![$(trial(stringify!($folder), stringify!($test), $folder::$test)),+]
        };
    }
    let trials = trials![
        formats::every_file_is_recognised_and_adds_up,
        traces::each_names_its_card_and_has_only_library_kernels,
        traces::an_mi300x_trace_never_times_the_h100_beside_it,
        traces::vllm_moves_from_a_b200_to_an_mi300x_in_about_four_weeks,
        traces::one_pause_is_no_part_of_the_work,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn trial(folder: &'static str, name: &str, test: fn(&Path)) -> Trial {
    Trial::ignorable_test(format!("{folder}::{name}"), move || {
        // Cargo runs a test in the folder of its package.
        let path = Path::new("../../../shared").join(folder);
        if !path.is_dir() {
            return Ok(Completion::ignored_with(format!("../shared/{folder} is absent")));
        }
        test(&path);
        Ok(Completion::Completed)
    })
}

fn reading(path: &Path) -> Reading {
    let file = std::fs::File::open(path).unwrap();
    read("file", file, Catalog::built_in(), &Answers::default()).unwrap()
}

fn merged(readings: Vec<Reading>) -> Merged {
    merge(readings, &MergeOptions::default(), Catalog::built_in()).unwrap()
}

fn total_ns(audit: &Audit) -> f64 {
    audit.kernel_rows().iter().filter_map(|kernel| kernel.time_ns).sum()
}
