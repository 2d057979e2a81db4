//! The table reader that other crates use.

use portcost_import::table::{self, Header};

fn known_columns(header: &Header) -> usize {
    ["card", "value"].iter().filter(|name| header.has(name)).count()
}

#[test]
fn rows_keep_their_lines_whatever_stands_around_them() {
    let text = "Runs of May\r\n\r\nCard;Value;Unit\r\na;;s\r\n;;\r\nCard;Value;Unit\r\n\"b;\r\nc\";2,5;s\r\nd;1;s;extra\r\n";
    let (header, rows) = table::read(text, &known_columns).unwrap().unwrap();
    let rows = Vec::from_iter(rows.iter().map(|row| (row.line, Vec::from_iter(row.iter()))));
    assert_eq!(header.line, 3);
    assert_eq!(
        rows,
        [(4, vec!["a", "", "s"]), (7, vec!["b; c", "2,5", "s"]), (9, vec!["d", "1", "s", "extra"])]
    );
}

#[test]
fn a_text_without_a_known_column_has_no_table() {
    assert!(table::read("a,b\n1,2\n", &known_columns).unwrap().is_none());
}
