//! The page's files and the example scenarios, from inside the binary.

use super::negotiation::{accepts, unless_cached};
use super::{failure::Failure, media_type};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::{Router, routing::get};
use portcost_model::{Audit, Problems, Scenario};

/// One file, as the build script lists it.
struct Asset {
    path: &'static str,
    /// Of the content.
    hash: &'static str,
    plain: &'static [u8],
    /// Content codings and the bytes in each, the smallest first.
    packed: &'static [(&'static str, &'static [u8])],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Examples that are meant to be planned with an audit, and that audit.
const EXAMPLE_AUDITS: [(&str, &str); 1] = [("examples/refresh", "examples/solver.audit.json")];

pub fn routes() -> Router {
    let mut router = Router::new().route("/", get(front_page));
    for asset in ASSETS {
        let answer = async move |headers: HeaderMap| asset.answer(&headers);
        router = router.route(&format!("/{}", asset.path), get(answer));
        if let Some(name) =
            asset.path.strip_suffix(".toml").filter(|name| name.starts_with("examples/"))
        {
            let scenario = example(name, asset).map(axum::Json).map_err(Failure::internal);
            router = router.route(&format!("/{name}.json"), get(async move || scenario));
        }
    }
    router
}

async fn front_page(headers: HeaderMap) -> Result<Response, Failure> {
    let absent = "This portcost was built without its page. api/v1/openapi.json lists the routes.";
    let page = find("index.html").ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "", absent))?;
    Ok(page.answer(&headers))
}

fn find(path: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.path == path)
}

/// The page reads no TOML, so it gets its examples as JSON.
fn example(name: &str, file: &Asset) -> Result<Scenario, Problems> {
    let mut scenario = crate::scenario_file::read(file.plain)?;
    let audits = EXAMPLE_AUDITS.iter().filter(|(example, _)| *example == name);
    for audit in audits.filter_map(|(_, path)| find(path)) {
        scenario.workloads.push(Audit::from_json(&String::from_utf8_lossy(audit.plain))?);
    }
    Ok(scenario)
}

impl Asset {
    fn answer(&self, request: &HeaderMap) -> Response {
        let packed = self.packed.iter().find(|(coding, _)| accepts(request, coding));
        let content = packed.map_or(self.plain, |(_, content)| content);
        let mut response =
            ([(header::CONTENT_TYPE, media_type::of_file(self.path))], content).into_response();
        if let Some((coding, _)) = packed {
            response
                .headers_mut()
                .insert(header::CONTENT_ENCODING, HeaderValue::from_static(coding));
        }
        unless_cached(request, self.hash, response)
    }
}
