//! What a workbook says by its tabs and its merged cells.

use crate::quoted::*;
use crate::*;
use rust_xlsxwriter::{Format, Workbook};

const ROWS: [[&str; 3]; 2] =
    [["GPU", "GPUs per node", "Price per node"], ["H200 SXM", "8", "23360"]];

fn read_back(mut workbook: Workbook) -> Quoted {
    quoted_under(workbook.save_to_buffer().unwrap(), &Answers::default())
}

#[test]
fn a_tabs_name_is_a_title() {
    for (name, expected, lost) in [
        ("Monthly rental", "hour 4", 0),
        ("GBP", "node 23360 GBP", 0),
        ("Acme leasing", "node 23360", 1),
        ("Acme EUR", "node 23360", 1),
        ("Week", "node 23360", 0),
    ] {
        let mut workbook = Workbook::new();
        workbook.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, ROWS).unwrap();
        let read = read_back(workbook);
        assert_eq!(
            (read.options, read.lost.len()),
            (vec![format!("h200-sxm ?x8 {expected}")], lost)
        );
    }
}

#[test]
fn a_cell_that_is_merged_down_holds_for_its_rows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Currency", "GPU", "Price per node", "GPUs per node"]).unwrap();
    sheet.write_row_matrix(1, 1, [["L4", "9000"], ["L40S", "40000"], ["T4", "5000"]]).unwrap();
    sheet.merge_range(1, 0, 2, 0, "GBP", &Format::new()).unwrap();
    sheet.merge_range(1, 3, 3, 3, "4", &Format::new()).unwrap();
    let expected = ["l4 ?x4 node 9000 GBP", "l40s ?x4 node 40000 GBP", "t4 ?x4 node 5000"];
    assert_eq!(read_back(workbook).options, expected);
}

#[test]
fn a_hidden_sheet_is_named() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write_row_matrix(0, 0, ROWS).unwrap();
    workbook.add_worksheet().set_hidden(true).write_row_matrix(0, 0, ROWS).unwrap();
    let read = read_back(workbook);
    assert_eq!(read.options.len(), 1);
    assert!(read.notes.contains("Hidden sheets were not read: `Sheet2`."), "{}", read.notes);
}

#[test]
fn hidden_rows_and_columns_are_read_and_named() {
    let mut workbook = Workbook::new();
    let plain = workbook.add_worksheet().write_row_matrix(0, 0, ROWS).unwrap();
    plain.set_column_range_hidden(3, 16_383).unwrap();
    let filtered = workbook.add_worksheet().write_row_matrix(0, 0, ROWS).unwrap();
    filtered.write_row(2, 0, ["L40S", "4", "40000"]).unwrap();
    filtered.set_row_hidden(2).unwrap().set_column_hidden(1).unwrap();
    let read = read_back(workbook);
    assert!(read.options.contains(&"l40s ?x4 node 40000".to_owned()), "{:?}", read.options);
    assert_eq!(read.notes.matches("Hidden cells").count(), 1, "{}", read.notes);
    assert!(
        read.notes.contains("sheet `Sheet2`: row 3 and one or more columns."),
        "{}",
        read.notes
    );
}
