//! How each option's speed and porting weeks were reached.

use super::costs::{step_columns, step_row};
use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Row};
use crate::pdf::purchase::{Choice, Purchase};
use crate::text::{UNKNOWN, clipped, count};
use portcost_model::Locale;
use portcost_model::plan::{KernelClass, KernelPlan, Step};

/// Rows printed for one option.
const KERNELS: usize = 8;
const STEPS: usize = 24;
const KERNEL_NAME_CHARS: usize = 120;

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    Section::Derivation.open(out, "How speed and porting effort were derived");
    out.introduction(
        "A kernel is one routine that runs on the card. On another vendor's card it is translated \
         by a tool (mechanical), tuned again (retune) or written anew (rewrite), unless a library \
         supplies it. Estimated effort is the weakest figure in this document.",
    );
    workloads(out, purchase);
    caveats(out, purchase);
    for choice in &purchase.ranked {
        let option = choice.option;
        out.subsection(format!("{}, through {}", option.name, option.route.label()));
        let speed = format!("Speed: {}", option.speed_basis.label().to_lowercase());
        let weeks = format!("Porting weeks: {}", option.porting_basis.label().to_lowercase());
        let rows =
            [steps(&speed, &option.working.speed), steps(&weeks, &option.working.porting_weeks)];
        out.table(step_columns(), rows.into_iter().flatten());
        out.bullets(choice.why_unknown().into_iter().collect());
        kernels(out, purchase, choice);
    }
}

/// What the auditor and the profile readers could not read, or had to assume.
fn caveats(out: &mut Blocks, purchase: &Purchase) {
    const SHOWN: usize = 12;
    let scenario = purchase.scenario;
    let of_workload = |index: usize| {
        scenario.workloads[index]
            .notes
            .iter()
            .map(move |note| format!("{}: {note}", scenario.workload_name(index)))
    };
    let mut notes: Vec<String> = (0..scenario.workloads.len()).flat_map(of_workload).collect();
    if notes.len() > SHOWN {
        let more = notes.drain(SHOWN..).count();
        notes.push(format!("{more} more are in the attached scenario."));
    }
    out.titled_bullets("Limits of the inventory", notes);
}

fn workloads(out: &mut Blocks, purchase: &Purchase) {
    let rows = purchase.plan.workloads.iter().map(|workload| {
        Row::new([
            Cell::new(&workload.name),
            Cell::new(workload.libraries.join(", ")),
            Cell::new(purchase.locale.percent(workload.share)),
            purchase.figure(workload.own_kernels.map(|count| count as f64), Locale::number),
            purchase.figure(workload.memory_gb, Locale::number),
        ])
    });
    let columns = [
        Column::words("Software", 1.6),
        Column::words("Libraries", 2.2),
        Column::figures("Share of the work", 1.3),
        Column::figures("Own kernels", 1.0),
        Column::figures("Memory per job, GB", 1.4),
    ];
    out.table(columns, rows);
}

/// The last steps give the results, so they are always kept.
fn steps(title: &str, steps: &[Step]) -> Vec<Row> {
    const RESULTS: usize = 3;
    if steps.is_empty() {
        return Vec::new();
    }
    let (earlier, last) = steps.split_at(steps.len().saturating_sub(RESULTS));
    let mut rows = vec![Row::group(title)];
    rows.extend(earlier.iter().take(STEPS).map(step_row));
    if let more @ 1.. = earlier.len().saturating_sub(STEPS) {
        let more = count(more, "more step");
        rows.push(Row::new([
            "Left out",
            &format!("{more}. Open this file in portcost for all."),
            "",
        ]));
    }
    rows.extend(last.iter().map(step_row));
    rows
}

/// The kernels that need more than translation, those that take most time first.
fn kernels(out: &mut Blocks, purchase: &Purchase, choice: &Choice) {
    let all = &choice.option.kernels;
    let mut hard: Vec<&KernelPlan> = (all.iter())
        .filter(|kernel| matches!(kernel.class, KernelClass::Retune | KernelClass::Rewrite))
        .collect();
    let workloads = &purchase.plan.workloads;
    let weight = |kernel: &KernelPlan| {
        kernel.time_share * workloads.get(kernel.workload).map_or(1.0, |workload| workload.share)
    };
    hard.sort_by(|a, b| weight(b).total_cmp(&weight(a)).then(a.name.cmp(&b.name)));
    let columns = [
        Column::words("Kernel that needs work", 2.0),
        Column::words("Work", 1.2),
        Column::words("Why", 2.4),
        Column::figures("Share of time", 0.75),
        Column::figures("Speed", 0.75),
    ];
    out.table(columns, hard.iter().take(KERNELS).map(|kernel| kernel_row(purchase, kernel)));
    let kernels_of = |class: KernelClass| -> u64 {
        all.iter().filter(|one| one.class == class).map(|one| u64::from(one.count)).sum()
    };
    let classes: Vec<String> = (KernelClass::ALL.iter().filter(|&&class| kernels_of(class) > 0))
        .map(|&class| {
            format!("{} {}", purchase.locale.number(kernels_of(class) as f64), class.word())
        })
        .collect();
    let left_out = match hard.len().saturating_sub(KERNELS) {
        0 => String::new(),
        more => format!(
            " Left out of the table: {} that need work and take less time. All are in the totals; \
             open this file in portcost to list them.",
            purchase.locale.number(more as f64)
        ),
    };
    if !classes.is_empty() {
        out.note(format!("Kernels in all: {}.{left_out}", classes.join(", ")));
    }
}

fn kernel_row(purchase: &Purchase, kernel: &KernelPlan) -> Row {
    let workloads = &purchase.plan.workloads;
    let workload = workloads.get(kernel.workload);
    let name = clipped(&kernel.name, KERNEL_NAME_CHARS);
    let name = if kernel.count > 1 { format!("{name} (× {})", kernel.count) } else { name };
    let tuned = if kernel.tuned { "tuned" } else { "not tuned" };
    let share = match workload.is_some_and(|workload| workload.has_time_shares) {
        true => purchase.locale.percent(kernel.time_share),
        false => UNKNOWN.to_owned(),
    };
    Row::new([
        Cell::new(name).detail(workload.filter(|_| workloads.len() > 1).map(|of| of.name.clone())),
        Cell::new(format!("{}, {tuned}", kernel.class.label())),
        Cell::new(&kernel.reason),
        Cell::new(share),
        purchase.figure(kernel.speed, Locale::speed),
    ])
}
