//! No command writes over a file that it read, nor over one of another kind.

use crate::common::*;
use std::fs;
use tempfile::TempDir;

fn desk() -> TempDir {
    let desk = tempfile::tempdir().unwrap();
    fs::create_dir_all(desk.path().join("src")).unwrap();
    fs::create_dir_all(desk.path().join("data")).unwrap();
    fs::write(desk.path().join("src/main.cu"), "__global__ void f() {}\n").unwrap();
    fs::write(desk.path().join("data/r.toml"), OWN_CARD).unwrap();
    for name in ["s.toml", "other.toml"] {
        fs::copy(repository("public/examples/h200-tco.toml"), desk.path().join(name)).unwrap();
    }
    desk
}

fn run(desk: &TempDir, line: &str) -> Run {
    command().current_dir(desk).args(line.split(' ')).output().unwrap().into()
}

#[test]
fn each_document_replaces_its_like_and_nothing_else() {
    let desk = desk();
    let all = "plan s.toml --pdf order.pdf --supplier-pdf rfq.pdf --xlsx a.xlsx --csv a.csv --save a.json";
    for line in [all, all, "audit src -o audit.json", "audit src -o audit.json"] {
        run(&desk, line).succeeds();
    }
    for line in [
        "audit src -o src/main.cu",
        "audit src -o a.json",
        "plan s.toml --data data --save data/r.toml",
        "plan s.toml --save audit.json",
        "plan s.toml --csv other.toml",
        "plan s.toml --xlsx a.csv",
        "plan s.toml --supplier-pdf order.pdf",
        "plan s.toml --pdf rfq.pdf",
    ] {
        let target = desk.path().join(line.rsplit(' ').next().unwrap());
        let before = fs::read(&target).unwrap();
        run(&desk, line).is_refused(&["is not a", "left as it is"]);
        assert_eq!(fs::read(&target).unwrap(), before, "{line}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_on_standard_input_is_an_input_too() {
    let desk = desk();
    let input = fs::File::open(desk.path().join("s.toml")).unwrap();
    let mut command = command();
    command.current_dir(&desk).args(["plan", "-", "--save", "s.toml"]).stdin(input);
    Run::from(command.output().unwrap()).is_refused(&["is also an input"]);
}
