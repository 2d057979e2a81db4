//! portcost's page: the form, and the glue between it, the engine and the browser.
//!
//! Each layer imports only those before it: platform, state, widgets, form, import, pages, shell.

mod form;
mod import;
mod pages;
mod platform;
mod shell;
mod state;
mod widgets;

use platform::{browser, json};
use portcost_model::{Catalog, Records};
use state::{Store, autosave, planning, scenarios};
use wasm_bindgen::prelude::*;

/// Loads the dataset and shows the page. The error is a sentence for the user.
#[wasm_bindgen(js_name = startPage)]
pub async fn start_page() -> Result<(), String> {
    console_error_panic_hook::set_once();
    let dataset = browser::get_text("api/v1/catalog").await?;
    let catalog: Catalog = json::parse(&dataset)?;
    let served: Records = json::parse(&browser::get_text("api/v1/records").await?)?;
    let example = scenarios::EXAMPLES[0].fetch().await?;
    leptos::mount::mount_to_body(move || {
        let store = Store::provide(catalog, dataset, served);
        planning::start(store);
        autosave::start(store);
        scenarios::open_first(store, example);
        import::provide(store);
        shell::view(store)
    });
    Ok(())
}
