//! Tells a table of kernels from any other with a `Name` and a `Category` or a `Share`.

use super::fields::{Field, time_column, time_unit};
use super::row;
use crate::base::Answers;
use crate::formats::sheet::columns::{Columns, LocatedColumn};
use crate::formats::sheet::grid::Grid;
use crate::formats::sheet::quotes;
use crate::table::{Header, WrittenNumber, money, units};
use portcost_model::Catalog;

/// How many columns it has as an inventory's header; 0 if it is none.
pub fn likeness(header: &Header) -> usize {
    let columns = Columns::new(header, &Answers::default());
    if has_header(&columns) { columns.count() } else { 0 }
}

fn has_header(columns: &Columns<Field>) -> bool {
    use Field::*;
    // Nearly any table has a `name`, a `file`, a `count` or a `total`.
    let is_telling = |field| [Features, Class, Share, Time, Bound, Lines, Library].contains(&field);
    let tells = |(_, column): (Field, &LocatedColumn)| {
        column.spelling != "total" || !column.unit.is_empty()
    };
    match columns.get(Name) {
        Some(name) => {
            name.is_assigned
                || name.spelling.contains("kernel")
                || columns.all(is_telling).any(tells)
                || columns.has(MeanTime) && columns.has(Launches)
        }
        None => columns
            .get(Count)
            .is_some_and(|count| columns.has(Class) || count.spelling == "kernels"),
    }
}

/// By its header, by the user's word, or by the line above it.
pub(super) fn says_kernels(grid: &Grid, columns: &Columns<Field>) -> bool {
    let title = grid.titles.last().map(|title| title.get(0).to_lowercase()).unwrap_or_default();
    let says_so = |(_, column): (Field, &LocatedColumn)| {
        column.is_assigned || column.spelling.contains("kernel")
    };
    columns.all(|_| true).any(says_so) || title.contains("kernel") && !title.contains("api")
}

pub fn lists_kernels(grid: &Grid, columns: &Columns<Field>, catalog: &Catalog) -> bool {
    let cells = |field| columns.get(field).into_iter().flat_map(|column| column.sample(&grid.rows));
    let has_known_words = || {
        cells(Field::Class).any(|cell| row::class(cell).is_some())
            || cells(Field::Bound).any(|cell| row::bound(cell).is_some())
            || cells(Field::Library).any(|cell| catalog.find_library(cell).is_ok())
    };
    let is_timed_finely = time_column(columns).is_some_and(|(_, time)| {
        let is_fine = |unit: &str| units::nanoseconds(unit).is_some_and(|size| size <= 1e9);
        is_fine(time_unit(time))
            || time
                .sample(&grid.rows)
                .filter_map(WrittenNumber::parse)
                .any(|time| is_fine(&time.unit))
    });
    let is_money = |column: &LocatedColumn| {
        quotes::names_money(&column.written) || column.sample(&grid.rows).any(money::has_sign)
    };
    let is_about_code = || {
        let has_names_in_code = cells(Field::Name).filter(|name| is_identifier(name)).count() * 2
            >= cells(Field::Name).count();
        let has_figures = [Field::Share, Field::Time, Field::MeanTime, Field::Library];
        let is_of_a_run = |(field, column): (Field, &LocatedColumn)| {
            field == Field::Share && column.spelling.contains("time")
                || ["gpu", "cuda", "run"].iter().any(|word| column.spelling.contains(word))
        };
        columns.get(Field::Name).is_some_and(|name| name.spelling != "name")
            || columns.all(|_| true).any(is_of_a_run)
            || [Field::Lines, Field::File, Field::Launches, Field::Features]
                .into_iter()
                .any(|field| columns.has(field))
            || has_names_in_code && has_figures.into_iter().any(|field| columns.has(field))
    };
    has_header(columns)
        && (says_kernels(grid, columns)
            || is_timed_finely
            || has_known_words()
            || !columns.unread.iter().any(is_money) && is_about_code())
}

/// `halo_pack`, `relax` and `MatMul` are; `Rent` and `Car insurance` are not.
fn is_identifier(name: &str) -> bool {
    let is_word =
        name.starts_with(char::is_uppercase) && name.chars().skip(1).all(char::is_lowercase);
    name.contains(['_', '<']) || name.contains("::") || !name.contains(' ') && !is_word
}
