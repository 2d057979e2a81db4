//! The server. It keeps nothing, logs no request's content, and opens no file.

mod admission;
mod assets;
mod audit;
mod cached_json;
mod connections;
mod documents;
mod failure;
mod guard;
mod handlers;
mod limits;
mod media_type;
mod negotiation;
mod openapi;
mod parameters;
mod routes;
mod service;

pub use connections::serve;
pub use guard::AllowedHosts;
pub use routes::openapi_document;
pub use service::Service;

use axum::{Router, middleware, response::IntoResponse};
use failure::Failure;
use std::sync::Arc;
use tower_http::catch_panic::CatchPanicLayer;

pub fn router(service: Service, hosts: AllowedHosts) -> Router {
    routes::router(service)
        .merge(assets::routes())
        .fallback(async || Failure::not_found())
        .method_not_allowed_fallback(async || Failure::wrong_method())
        .layer(CatchPanicLayer::custom(|_| Failure::bug().into_response()))
        .layer(middleware::from_fn_with_state(Arc::new(hosts), guard::guard))
}
