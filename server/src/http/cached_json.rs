//! JSON that stays the same while the server runs, and so can be cached.

use super::{failure::Failure, media_type::JSON, negotiation};
use axum::body::Bytes;
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone)]
pub struct CachedJson {
    json: Bytes,
    hash: String,
}

impl CachedJson {
    pub fn new(value: &impl Serialize) -> Result<Self, Failure> {
        let json = Bytes::from(serde_json::to_vec(value).map_err(Failure::internal)?);
        let mut hasher = DefaultHasher::new();
        json.hash(&mut hasher);
        Ok(Self { json, hash: format!("{:016x}", hasher.finish()) })
    }

    pub fn answer(self, request: &HeaderMap) -> Response {
        let response = ([(header::CONTENT_TYPE, JSON)], self.json).into_response();
        negotiation::unless_cached(request, &self.hash, response)
    }
}
