//! Every input and assumption, marked by where it comes from.

use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::Plan;
use portcost_model::plan::{Input, Origin};
use portcost_present::tables::evidence;

const PER_PAGE: usize = 25;
const ORIGIN: &str = "inputs/origin";

pub fn inputs(plan: &Plan) -> AnyView {
    let is_used = |origin: &&Origin| plan.inputs.iter().any(|input| input.origin == **origin);
    let origins = Origin::ALL.iter().filter(is_used).map(|origin| origin.label());
    let labels: Vec<&str> = ["All"].into_iter().chain(origins).collect();
    let wanted = chosen(ORIGIN, &labels);
    let search = Search::new("inputs/search");
    let is_wanted = |input: &&Input| {
        (wanted == 0 || input.origin.label() == labels[wanted])
            && search.finds(&[&input.label, input.option.as_deref().unwrap_or_default()])
    };
    let found: Vec<&Input> = plan.inputs.iter().filter(is_wanted).collect();
    let (shown, pager) = paged("inputs/page", &found, PER_PAGE, &plan.locale());
    let inputs = evidence::inputs(shown);
    let (mut columns, mut rows) = (columns_of(&inputs), rows_of(&inputs.rows));
    columns.push(Column::text("Source and date"));
    for (row, input) in rows.iter_mut().zip(shown) {
        row.push(match (&input.source, input.date) {
            (Some(list), Some(date)) => provenance(list, date, plan.date),
            (Some(list), None) => remark(sources(list)),
            (None, date) => date.map(|date| remark(date.to_string())).view(),
        });
    }
    let filters =
        div("filters", (search.field("Find an input"), picker(ORIGIN, "Origin", &labels)));
    (filters, table(&inputs.title, columns, rows), pager).view()
}
