//! A sheet with a row for each kernel, or for each group of alike ones.

mod calls;
mod fields;
mod joining;
mod recognition;
mod row;

pub use fields::{Field, columns_of};
pub use recognition::{likeness, lists_kernels};
pub use row::library_id;

use super::cells::Sheet;
use super::columns::Columns;
use super::grid::{BROKEN_ROW, Grid};
use crate::base::{ReadLog, quoted};
use crate::profile::used_directly;
use crate::table::{Header, Row, Separator};
use portcost_model::{Audit, Kernel, Problem};

type Inventory<'s> = Sheet<'s, Field>;

/// What one table gave.
struct Listed {
    line: u64,
    kernels: Vec<Kernel>,
    /// Whether its header or its title says that it is of kernels.
    says_kernels: bool,
}

pub fn read(tables: Vec<(&Grid, Columns<Field>)>, log: &mut ReadLog<'_>) -> Result<Audit, Problem> {
    let mut lists = Vec::new();
    for (grid, columns) in tables {
        grid.broken.iter().for_each(|row| log.fault(row.line, BROKEN_ROW));
        // Prose is no surprise in Markdown.
        for remark in grid.remarks.iter().filter(|_| grid.header.separator != Separator::BAR) {
            let text = format!("{} looks like a remark, and was left out.", quoted(remark.get(0)));
            log.fault(remark.line, &text);
        }
        let says_kernels = recognition::says_kernels(grid, &columns);
        let kernels = kernels(&grid.header, &grid.rows, columns, log);
        lists.push(Listed { line: grid.header.line, kernels, says_kernels });
    }
    audit_of(joining::joined(lists, log), log)
}

/// For rows that are known to be kernels.
pub fn read_list(header: &Header, rows: &[Row], log: &mut ReadLog<'_>) -> Result<Audit, Problem> {
    audit_of(kernels(header, rows, columns_of(header, rows, log.answers), log), log)
}

fn kernels(
    header: &Header,
    rows: &[Row],
    columns: Columns<Field>,
    log: &mut ReadLog<'_>,
) -> Vec<Kernel> {
    let mut sheet = Sheet::new(header, rows.iter().collect(), columns, Field::is_numeric, log);
    // Only measures show the decimal mark: a version has a point in any language.
    let measures = rows.iter().flat_map(|row| {
        let unread = sheet.columns.unread.iter().take_while(|column| column.index < row.len());
        let cells = unread.map(|column| (column, row.get(column.index)));
        cells.filter(|(column, cell)| !column.unit.is_empty() || cell.ends_with('%'))
    });
    sheet.numbers.learn_if_open(measures.map(|(_, cell)| cell));
    let is_unitless = are_times_unitless(&sheet);
    let [shares, memory, compute] = [Field::Share, Field::MemoryUse, Field::ComputeUse]
        .map(|field| sheet.shares(field, field == Field::Share, log));
    let mut kernels = Vec::new();
    for (index, row) in sheet.rows.iter().enumerate() {
        if let Some(kernel) = row::kernel(&sheet, row, is_unitless, log) {
            kernels.push(Kernel {
                time_share: shares[index],
                memory_use: memory[index],
                compute_use: compute[index],
                ..kernel
            });
        }
    }
    calls::leave_out(&mut kernels, log);
    if kernels.is_empty() {
        return kernels;
    }
    if !sheet.columns.has(Field::Share) {
        share_by_time(&mut kernels, log);
    }
    if is_unitless {
        log.note("Its times have no unit, so they give only the shares.");
        kernels.iter_mut().for_each(|kernel| kernel.time_ns = None);
    }
    note_counts(&sheet, &kernels, log);
    sheet.columns.note_unread(log);
    kernels
}

fn note_counts(sheet: &Inventory<'_>, kernels: &[Kernel], log: &mut ReadLog<'_>) {
    let is_bare = |field| sheet.columns.get(field).is_some_and(|column| column.spelling == "count");
    if is_bare(Field::Launches) {
        log.note("`count` was read as launches. Call it `kernel count` if it counts kernels.");
    } else if is_bare(Field::Count)
        && !sheet.columns.has(Field::Class)
        && kernels.iter().any(|kernel| kernel.count > Some(1))
    {
        log.note(
            "`count` was read as numbers of kernels. Call it `launches` if it counts launches.",
        );
    }
}

fn audit_of(kernels: Vec<Kernel>, log: &mut ReadLog<'_>) -> Result<Audit, Problem> {
    let advice =
        "has an inventory's header, but no kernel under it. API calls and copies are not kernels.";
    log.expect_some(!kernels.is_empty(), advice)?;
    let libraries =
        used_directly(kernels.iter().filter_map(|kernel| kernel.library.as_deref()), log.catalog);
    Ok(Audit {
        libraries: (!libraries.is_empty()).then_some(libraries),
        kernels: Some(kernels),
        ..Audit::default()
    })
}

/// Whether the times are bare numbers. The first that is filled in decides for them all.
fn are_times_unitless(sheet: &Inventory<'_>) -> bool {
    let Some((_, column)) = fields::time_column(&sheet.columns) else { return false };
    let first = sheet.rows.iter().find_map(|row| column.text(row));
    fields::time_unit(column).is_empty()
        && first.is_some_and(|time| time.ends_with(|c: char| c.is_ascii_digit()))
}

fn share_by_time(kernels: &mut [Kernel], log: &mut ReadLog<'_>) {
    let total: f64 = kernels.iter().filter_map(|kernel| kernel.time_ns).sum();
    if total > 0.0 && total.is_finite() {
        kernels
            .iter_mut()
            .for_each(|kernel| kernel.time_share = kernel.time_ns.map(|time| time / total));
        if kernels.iter().any(|kernel| kernel.time_ns.is_none()) {
            log.note("The shares are of the rows that have a time. The other rows get none of it.");
        }
    }
}
