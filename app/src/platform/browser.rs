//! What the page needs from the browser.

use super::json::parse;
use leptos::prelude::*;
use portcost_editor::storage;
use portcost_model::Date;
use serde_json::Value;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Headers, HtmlAnchorElement, HtmlElement, RequestInit, Response, Url};

const UNREACHABLE: &str =
    "The portcost server does not answer. You can go on editing, and nothing is lost.";

pub fn today() -> Date {
    let now = js_sys::Date::new_0();
    Date::new(now.get_full_year() as i16, now.get_month() as i8 + 1, now.get_date() as i8)
        .expect("the browser's clock gives a day of the calendar")
}

/// The user's language tag, such as `de-DE`.
pub fn language() -> String {
    window().navigator().language().unwrap_or_else(|| "en-US".to_owned())
}

pub async fn get_text(url: &str) -> Result<String, String> {
    text_of(&send(url, &RequestInit::new()).await?).await
}

/// Posts `json`, and gives the file that comes back with the server's warning about it, if any.
pub async fn post_for_file(url: &str, json: &str) -> Result<(Blob, Option<String>), String> {
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_body(&json.into());
    let headers = Headers::new().map_err(unreachable)?;
    headers.set("Content-Type", "application/json").map_err(unreachable)?;
    request.set_headers(&headers);
    let response = send(url, &request).await?;
    let warning = response.headers().get("Portcost-Warning").ok().flatten();
    let warning =
        warning.map(|text| js_sys::decode_uri_component(&text).map_or(text, String::from));
    Ok((settled(response.blob()).await?.unchecked_into(), warning))
}

/// Posts a file's bytes, and gives the text that comes back.
pub async fn post_file(url: &str, file: JsValue) -> Result<String, String> {
    let request = RequestInit::new();
    request.set_method("POST");
    request.set_body(&file);
    text_of(&send(url, &request).await?).await
}

async fn send(url: &str, request: &RequestInit) -> Result<Response, String> {
    let pending = window().fetch_with_str_and_init(url, request);
    let response: Response = settled(Ok(pending)).await?.unchecked_into();
    if response.ok() {
        return Ok(response);
    }
    let problem: Value = parse(&text_of(&response).await?).unwrap_or_default();
    let status = || format!("The server answered with status {}.", response.status());
    Err(problem["detail"].as_str().map_or_else(status, str::to_owned))
}

async fn text_of(response: &Response) -> Result<String, String> {
    Ok(settled(response.text()).await?.as_string().unwrap_or_default())
}

async fn settled(promise: Result<js_sys::Promise, JsValue>) -> Result<JsValue, String> {
    JsFuture::from(promise.map_err(unreachable)?).await.map_err(unreachable)
}

fn unreachable(_: JsValue) -> String {
    UNREACHABLE.to_owned()
}

pub fn download_text(name: &str, text: &str) -> Option<()> {
    download(name, &Blob::new_with_str_sequence(&js_sys::Array::of1(&text.into())).ok()?)
}

pub fn download(name: &str, file: &Blob) -> Option<()> {
    const TIME_TO_START: Duration = Duration::from_secs(60);
    let url = Url::create_object_url_with_blob(file).ok()?;
    let link: HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    set_timeout(move || drop(Url::revoke_object_url(&url)), TIME_TO_START);
    Some(())
}

/// Whether the text reached the clipboard, which only a secure origin has.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context()
        && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

pub fn confirm(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

/// The address's fragment, without its `#`.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default().trim_start_matches('#').to_owned()
}

/// The id of the element that shows the place with this printed path.
pub fn id_of(field: &str) -> String {
    field.replace(char::is_whitespace, "~")
}

/// Focuses the first of these elements that exists, once the page has been redrawn.
pub fn focus_soon(ids: Vec<String>) {
    let focus = move || {
        if let Some(element) = ids.iter().find_map(|id| document().get_element_by_id(id)) {
            _ = element.unchecked_into::<HtmlElement>().focus();
        }
    };
    set_timeout(focus, Duration::ZERO);
}

/// The browser's storage. Where the user has turned it off, it is empty and full at once.
pub struct Storage(Option<web_sys::Storage>);

impl Storage {
    pub fn of_browser() -> Self {
        Self(window().local_storage().ok().flatten())
    }

    pub fn of_tab() -> Self {
        Self(window().session_storage().ok().flatten())
    }
}

impl storage::Storage for Storage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = &self.0 else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> bool {
        self.0.as_ref().is_some_and(|storage| storage.set_item(key, text).is_ok())
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = &self.0 {
            _ = storage.remove_item(key);
        }
    }
}

/// A call that waits for a pause. Asking again puts it off.
#[derive(Clone, Copy, Default)]
pub struct Delay(StoredValue<Option<TimeoutHandle>>);

impl Delay {
    pub fn after(self, pause: Duration, call: impl FnOnce() + 'static) {
        self.cancel();
        self.0.set_value(set_timeout_with_handle(call, pause).ok());
    }

    pub fn cancel(self) {
        if let Some(timer) = self.0.get_value() {
            timer.clear();
        }
    }
}
