//! A query, with the errors of a scenario: the parameter's name and the nearest known one.

use super::failure::Failure;
use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use portcost_model::{Problem, parse};
use serde::de::DeserializeOwned;

pub struct Parameters<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Parameters<T> {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Failure> {
        let refuse =
            |field: &str, message: String| Failure::bad_query(Problem::new(field, message));
        let Query(pairs) = Query::<Vec<(String, String)>>::try_from_uri(&parts.uri)
            .map_err(|cause| refuse("query", cause.body_text()))?;
        let mut fields = serde_json::Map::new();
        for (key, value) in pairs {
            if fields.insert(key.clone(), value.into()).is_some() {
                return Err(refuse(&key, "is given twice. Keep one.".to_owned()));
            }
        }
        parse::read(&fields.into()).map(Self).map_err(Failure::bad_query)
    }
}
