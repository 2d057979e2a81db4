//! What stands before every route: the check of `Host`, and the headers on every answer.

use super::failure::Failure;
use crate::terminal;
use axum::extract::{MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use std::{net::IpAddr, sync::Arc};

const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; \
    style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; worker-src 'self'; \
    manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Set on every answer that has no such header of its own.
const HEADERS: [(&str, &str); 7] = [
    ("content-security-policy", CONTENT_SECURITY_POLICY),
    ("cache-control", "no-store"),
    ("cross-origin-opener-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("x-frame-options", "DENY"),
];

/// The names under which the server answers.
///
/// A page elsewhere can point a name of its own at 127.0.0.1, but cannot change `Host`.
pub struct AllowedHosts {
    listening_on: IpAddr,
    names: Vec<Authority>,
}

impl AllowedHosts {
    pub fn new(listening_on: IpAddr, names: Vec<Authority>) -> Self {
        Self { listening_on, names }
    }

    fn allow(&self, host: &HeaderValue) -> bool {
        let is_local = self.listening_on.to_canonical().is_loopback();
        if !is_local && self.names.is_empty() {
            return true;
        }
        let Ok(authority) = Authority::try_from(host.as_bytes()) else {
            return false;
        };
        let name = authority.host().trim_end_matches('.');
        let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
        address.is_ok_and(|address| address.to_canonical().is_loopback() || !is_local)
            || name.eq_ignore_ascii_case("localhost")
            || self.names.iter().any(|allowed| allowed.host().eq_ignore_ascii_case(name))
    }
}

pub async fn guard(
    State(hosts): State<Arc<AllowedHosts>>,
    request: Request,
    next: Next,
) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let is_allowed = request.headers().get_all(header::HOST).iter().all(|host| hosts.allow(host));
    let mut response = if is_allowed {
        next.run(request).await
    } else {
        let fix = "is not a name of this server. Open it as localhost, or start it with `--allow-host NAME`.";
        Failure::new(StatusCode::FORBIDDEN, "Host", fix).into_response()
    };
    if let (StatusCode::INTERNAL_SERVER_ERROR, Some(route)) = (response.status(), route) {
        terminal::tell("error", format!("a request to {} failed", route.as_str()));
    }
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
