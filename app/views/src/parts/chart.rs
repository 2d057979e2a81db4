//! A chart with its description and its table.

use super::controls::{disclosure, paged};
use super::elements::{Content, div, p};
use super::sheet::{columns_of, rows_of};
use super::table::grid;
use super::terms::topic;
use leptos::prelude::*;
use portcost_model::Locale;
use portcost_present::charts::{Chart, Size};

const ROWS_PER_PAGE: usize = 20;

/// A chart in both sizes. The style sheet shows the one that fits, on paper too.
#[derive(PartialEq)]
pub struct Drawing {
    wide: Chart,
    narrow_svg: String,
}

impl Drawing {
    pub fn new(draw: &dyn Fn(Size) -> Option<Chart>) -> Option<Self> {
        Some(Self { wide: draw(Size::Wide)?, narrow_svg: draw(Size::Narrow)?.svg })
    }

    pub fn show(&self, locale: &Locale) -> AnyView {
        let Chart { title, description, svg, .. } = &self.wide;
        // The charts escape every text that they are given.
        let picture = |class: &'static str, svg: &String| {
            view! { <div class=class inner_html=svg.clone()></div> }.into_any()
        };
        let figures =
            disclosure(&format!("chart/{title}"), "The figures as a table", &|| self.table(locale));
        let pictures = (picture("chart-wide", svg), picture("chart-narrow", &self.narrow_svg));
        div("chart", topic(title, None, (p("remark", description), pictures, figures)))
    }

    fn table(&self, locale: &Locale) -> AnyView {
        let Chart { title, table, .. } = &self.wide;
        let (rows, pager) = paged(&format!("rows/{title}"), &table.rows, ROWS_PER_PAGE, locale);
        (grid(title, columns_of(table), rows_of(rows)), pager).view()
    }
}

/// Nothing, if there is nothing to draw.
pub fn chart(locale: &Locale, draw: &dyn Fn(Size) -> Option<Chart>) -> Option<AnyView> {
    Drawing::new(draw).map(|drawing| drawing.show(locale))
}
