//! Every input and assumption, with where it comes from.

use super::numbering::Section;
use crate::pdf::document::{Blocks, Cell, Column, Row, Tone};
use crate::pdf::purchase::{Choice, Purchase};
use crate::text::distinct;
use portcost_model::plan::{Input, Origin};

pub fn write(out: &mut Blocks, purchase: &Purchase) {
    let plan = purchase.plan;
    Section::Assumptions.open(out, "Assumptions and sources");
    out.introduction(
        "Quoted, entered and measured values come from the requester. A default stands in where \
         none was given, and deserves a second look. Numbers in brackets refer to the sources below.",
    );
    let sources = distinct(plan.inputs.iter().filter_map(cited));
    let shared = plan.inputs.iter().filter(|input| input.option.is_none());
    let (models, users): (Vec<&Input>, Vec<&Input>) =
        shared.partition(|input| input.field.starts_with("assumptions."));
    list(out, "For all options", &users, &sources);
    by_option(out, purchase, &sources);
    list(out, "Inside the model", &models, &sources);
    if !sources.is_empty() {
        out.subsection("Sources");
    }
    out.table(
        [Column::words("No.", 0.45), Column::words("Source", 9.0)],
        sources.iter().zip(1..).map(|(source, number)| Row::new([&format!("({number})"), source])),
    );
    let credits = plan.credits.iter().map(|credit| format!("{} {}", credit.text, credit.url));
    out.titled_bullets("Data credits", credits.collect());
}

fn cited(input: &Input) -> Option<String> {
    let source = input.source.as_ref()?;
    Some(input.date.map_or_else(|| source.clone(), |date| format!("{source} ({date})")))
}

/// Such as `Default (3)`.
fn origin(input: &Input, sources: &[String]) -> String {
    let position = cited(input).and_then(|own| sources.iter().position(|source| *source == own));
    let mark = position.map_or(String::new(), |index| format!(" ({})", index + 1));
    format!("{}{mark}", input.origin.label())
}

fn flagged(cell: Cell, input: &Input) -> Cell {
    if input.origin == Origin::Default { cell.toned(Tone::Caution) } else { cell }
}

fn list(out: &mut Blocks, title: &str, inputs: &[&Input], sources: &[String]) {
    if inputs.is_empty() {
        return;
    }
    out.subsection(title);
    let row = |input: &&Input| {
        let origin = flagged(Cell::new(origin(input, sources)), input);
        Row::new([Cell::new(&input.label), Cell::new(&input.text), origin])
    };
    out.table(
        [Column::words("Input", 3.3), Column::words("Value", 2.0), Column::words("Origin", 1.35)],
        inputs.iter().map(row),
    );
}

fn by_option(out: &mut Blocks, purchase: &Purchase, sources: &[String]) {
    let own = |choice: &Choice| -> Vec<&Input> {
        let inputs = purchase.plan.inputs.iter();
        inputs.filter(|input| input.option.as_ref() == Some(&choice.option.name)).collect()
    };
    out.subsection("For each option");
    purchase.side_by_side(out, Column::words("Input", 1.15), |part| {
        let inputs: Vec<Vec<&Input>> = part.iter().map(own).collect();
        let mut rows = Vec::new();
        for label in distinct(inputs.iter().flatten().map(|input| &input.label)) {
            // An option may have two inputs with one label, such as two network lines.
            let labelled = |own: &[&Input]| -> Vec<Cell> {
                let alike = own.iter().filter(|input| input.label == *label);
                alike
                    .map(|input| {
                        flagged(Cell::new(&input.text), input).detail(origin(input, sources))
                    })
                    .collect()
            };
            let mut columns: Vec<_> = inputs.iter().map(|own| labelled(own).into_iter()).collect();
            while columns.iter().any(|cells| cells.len() > 0) {
                let cells =
                    columns.iter_mut().map(|cells| cells.next().unwrap_or_else(Cell::blank));
                rows.push(Row::new([Cell::new(label)].into_iter().chain(cells)));
            }
        }
        rows
    });
}
