//! Conditional requests (`ETag`) and content negotiation (`Accept-Encoding`).

use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};

/// The response, or 304 if the client has this content. File names carry no version, so it asks each time.
pub fn unless_cached(request: &HeaderMap, hash: &str, response: Response) -> Response {
    let tag = format!("\"{hash}\"");
    let is_cached = listed(request, header::IF_NONE_MATCH)
        .any(|known| known == "*" || known.trim_start_matches("W/") == tag);
    // Weak, since one tag stands for the content in every coding.
    let headers = [
        (header::ETAG, format!("W/{tag}")),
        (header::CACHE_CONTROL, "no-cache".to_owned()),
        (header::VARY, "accept-encoding".to_owned()),
    ];
    if is_cached {
        (StatusCode::NOT_MODIFIED, headers).into_response()
    } else {
        (headers, response).into_response()
    }
}

pub fn accepts(request: &HeaderMap, coding: &str) -> bool {
    listed(request, header::ACCEPT_ENCODING).any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        let is_refused = weight.trim().strip_prefix("q=").is_some_and(|q| q.parse() == Ok(0.0));
        name.trim().eq_ignore_ascii_case(coding) && !is_refused
    })
}

fn listed(request: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}
