//! Every error as `application/problem+json` (RFC 9457).

use super::{limits, media_type::PROBLEM};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use portcost_model::{Problem, Problems};
use schemars::JsonSchema;
use serde::Serialize;

/// A refusal or a failure, and each fault behind it.
#[derive(Clone)]
pub struct Failure {
    status: StatusCode,
    problems: Problems,
}

/// Why a request was not carried out.
#[derive(Serialize, JsonSchema)]
pub struct ProblemDetails {
    /// Always `about:blank`: the status says what kind of error it is.
    r#type: &'static str,
    title: &'static str,
    status: u16,
    /// Every fault, one to a line.
    detail: String,
    errors: Vec<Problem>,
}

impl Failure {
    pub fn new(status: StatusCode, field: &str, message: impl Into<String>) -> Self {
        Self { status, problems: Problem::new(field, message).into() }
    }

    pub fn not_found() -> Self {
        Self::new(
            StatusCode::NOT_FOUND,
            "",
            "Nothing is here. api/v1/openapi.json lists the routes.",
        )
    }

    pub fn wrong_method() -> Self {
        Self::new(StatusCode::METHOD_NOT_ALLOWED, "", "Use a method that the `Allow` header lists.")
    }

    pub fn bad_query(problem: Problem) -> Self {
        Self { status: StatusCode::BAD_REQUEST, problems: problem.into() }
    }

    pub fn busy() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "", "The server is busy. Try again in a moment.")
    }

    pub fn bug() -> Self {
        Self::internal("portcost failed on this request, through no fault of the input.")
    }

    /// The cause goes to the caller alone, since it may quote their scenario.
    pub fn internal(cause: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "", cause.to_string())
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self { status: StatusCode::UNPROCESSABLE_ENTITY, problems }
    }
}

impl From<portcost_documents::Error> for Failure {
    fn from(error: portcost_documents::Error) -> Self {
        match error {
            portcost_documents::Error::Input(problems) => problems.into(),
            portcost_documents::Error::Failed(cause) => Self::internal(cause),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let details = ProblemDetails {
            r#type: "about:blank",
            title: self.status.canonical_reason().unwrap_or("Error"),
            status: self.status.as_u16(),
            detail: self.problems.to_string(),
            errors: self.problems.0,
        };
        let mut response =
            (self.status, [(header::CONTENT_TYPE, PROBLEM)], axum::Json(details)).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, limits::RETRY_SECONDS.into());
        }
        response
    }
}
