//! The page's files and the example scenarios, from inside the binary.

use super::negotiation::{accepts, unless_cached};
use super::{failure::Failure, media_type};
use axum::Router;
use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{MethodRouter, get};
use flate2::read::GzDecoder;
use portcost_model::{Audit, Scenario};
use std::{io::Read, sync::Arc, sync::OnceLock};

/// One file, as the build script lists it. A plain copy of each would add 5 MB to the binary.
struct Asset {
    path: &'static str,
    /// Of the content.
    hash: &'static str,
    brotli: &'static [u8],
    gzip: &'static [u8],
}

static ASSETS: &[Asset] = include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// Examples that are meant to be planned with an audit, and that audit.
const EXAMPLE_AUDITS: [(&str, &str); 1] = [("examples/refresh", "examples/solver.audit.json")];

pub fn routes() -> Router {
    let absent = "This portcost was built without its page. api/v1/openapi.json lists the routes.";
    let no_page = || get(async move || Failure::new(StatusCode::NOT_FOUND, "", absent));
    let mut router =
        Router::new().route("/", find("index.html").map_or_else(no_page, Asset::handler));
    for asset in ASSETS {
        router = router.route(&format!("/{}", asset.path), asset.handler());
        if let Some(name) =
            asset.path.strip_suffix(".toml").filter(|name| name.starts_with("examples/"))
        {
            let scenario = example(name, asset).map(axum::Json);
            router = router.route(&format!("/{name}.json"), get(async move || scenario));
        }
    }
    router
}

fn find(path: &str) -> Option<&'static Asset> {
    ASSETS.iter().find(|asset| asset.path == path)
}

/// The page reads no TOML, so it gets its examples as JSON.
fn example(name: &str, file: &Asset) -> Result<Scenario, Failure> {
    let mut scenario = crate::scenario_file::read(&file.unpack()?).map_err(Failure::internal)?;
    let audits = EXAMPLE_AUDITS.iter().filter(|(example, _)| *example == name);
    for audit in audits.filter_map(|(_, path)| find(path)) {
        let audit = Audit::from_json(&String::from_utf8_lossy(&audit.unpack()?));
        scenario.workloads.push(audit.map_err(Failure::internal)?);
    }
    Ok(scenario)
}

impl Asset {
    fn handler(&'static self) -> MethodRouter {
        // Unpacked once, for the rare client that takes neither coding.
        let plain = Arc::new(OnceLock::new());
        get(async move |request: HeaderMap| {
            let codings = [("br", self.brotli), ("gzip", self.gzip)];
            let packed = codings.into_iter().find(|(coding, _)| accepts(&request, coding));
            let content = match packed {
                Some((_, content)) => Bytes::from_static(content),
                None => plain.get_or_init(|| self.unpack()).clone()?,
            };
            let kind = [(header::CONTENT_TYPE, media_type::of_file(self.path))];
            let coding = packed.map(|(coding, _)| [(header::CONTENT_ENCODING, coding)]);
            let response = (kind, coding, content).into_response();
            Ok::<_, Failure>(unless_cached(&request, self.hash, response))
        })
    }

    fn unpack(&self) -> Result<Bytes, Failure> {
        let mut plain = Vec::new();
        GzDecoder::new(self.gzip).read_to_end(&mut plain).map_err(Failure::internal)?;
        Ok(plain.into())
    }
}
