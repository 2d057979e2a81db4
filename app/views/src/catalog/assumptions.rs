//! The model's constants and defaults.

use super::tab::{TabContext, introduction};
use crate::parts::*;
use leptos::prelude::AnyView;
use portcost_model::Locale;
use portcost_model::catalog::Assumption;

const PER_PAGE: usize = 25;

pub fn assumptions(context: &TabContext) -> AnyView {
    let (locale, search) = (&context.locale, Search::new("assumptions/search"));
    let mut found: Vec<&Assumption> = context.catalog.assumptions.iter().collect();
    found.retain(|assumption| search.finds(&[&assumption.label, &assumption.id]));
    let (shown, pager) = paged("assumptions/page", &found, PER_PAGE, locale);
    let columns = vec![
        Column::text("Assumption"),
        Column::number("Value"),
        Column::text("Unit"),
        Column::text("Source and date"),
    ];
    let assumption_row = |it: &&Assumption| {
        row![
            (&it.label, " ", own_badge(!it.own.is_empty()), remark(span("identifier", &it.id))),
            (
                locale.number(it.value.mid()),
                locale.span(it.value.range(), Locale::number).map(remark)
            ),
            &it.unit,
            provenance(&it.source, it.date, context.today),
        ]
    };
    let guide = "Every constant of the model and every default, with its 10–90\u{a0}% range. Most are judgements, not measurements; a figure of your own always wins.";
    (
        introduction("Assumptions", None, guide),
        div("filters", search.field("Find an assumption")),
        table("Assumptions", columns, shown.iter().map(assumption_row).collect()),
        pager,
    )
        .view()
}
