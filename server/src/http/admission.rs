//! Admission control: bounds on the memory that requests hold and on the work that runs at once.

use super::{failure::Failure, limits};
use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::{StatusCode, header};
use http_body_util::BodyExt;
use std::{sync::Arc, time::Duration};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

/// A bounded queue for slow work, run off the async threads. Each kind of work has its own, so none
/// starves another.
pub struct WorkQueue {
    running: Arc<Semaphore>,
    admitted: Arc<Semaphore>,
    queue_time: Duration,
}

impl WorkQueue {
    pub fn new(limits::Queue { running, waiting }: limits::Queue) -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let running = running.min(cores);
        Self {
            running: Arc::new(Semaphore::new(running)),
            admitted: Arc::new(Semaphore::new(running + waiting)),
            queue_time: limits::QUEUE_TIME,
        }
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let place = self.admitted.clone().try_acquire_owned().map_err(|_| Failure::busy())?;
        let Ok(Ok(turn)) = timeout(self.queue_time, self.running.clone().acquire_owned()).await
        else {
            return Err(Failure::busy());
        };
        // The permits go with the work, which runs on even if its caller hangs up.
        let job = tokio::task::spawn_blocking(move || {
            let _permits = (place, turn);
            work()
        });
        job.await.map_err(|_| Failure::bug())?
    }
}

/// The memory that all request bodies share.
pub struct BodyBudget {
    free: Arc<Semaphore>,
    body_time: Duration,
}

/// A request's body. Its room in the budget is free again when it is dropped.
pub struct Upload {
    bytes: Vec<u8>,
    room: OwnedSemaphorePermit,
}

impl Upload {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl BodyBudget {
    pub fn new() -> Self {
        Self { free: Arc::new(Semaphore::new(limits::HELD_BYTES)), body_time: limits::BODY_TIME }
    }

    /// Reads a body of at most `limit` bytes. One that declares more is refused unread.
    pub async fn receive(&self, request: Request, limit: usize) -> Result<Upload, Failure> {
        let expects_continue = request.headers().contains_key(header::EXPECT);
        let mut body = request.into_body();
        if body.size_hint().lower() > limit as u64 {
            if !expects_continue {
                discard(body);
            }
            return Err(too_large(limit));
        }
        let late = || Failure::new(StatusCode::REQUEST_TIMEOUT, "body", "took too long to arrive.");
        let upload = timeout(self.body_time, self.read(&mut body, limit)).await;
        upload.map_err(|_| late())?.inspect_err(|_| discard(body))
    }

    async fn read(&self, body: &mut Body, limit: usize) -> Result<Upload, Failure> {
        let mut upload = Upload { bytes: Vec::new(), room: self.reserve(0)? };
        while let Some(frame) = body.frame().await {
            let frame = frame
                .map_err(|_| Failure::new(StatusCode::BAD_REQUEST, "body", "was cut short."))?;
            let Some(piece) = frame.data_ref() else { continue };
            if upload.bytes.len() + piece.len() > limit {
                return Err(too_large(limit));
            }
            upload.room.merge(self.reserve(piece.len())?);
            upload.bytes.extend_from_slice(piece);
        }
        Ok(upload)
    }

    fn reserve(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Failure> {
        let bytes = u32::try_from(bytes).unwrap_or(u32::MAX);
        self.free.clone().try_acquire_many_owned(bytes).map_err(|_| Failure::busy())
    }
}

fn too_large(limit: usize) -> Failure {
    let message = format!("is larger than the limit of {} MB.", limit >> 20);
    Failure::new(StatusCode::PAYLOAD_TOO_LARGE, "body", message)
}

/// Lets the client finish sending. Cut off, it would see a reset connection and not the refusal.
fn discard(mut body: Body) {
    tokio::spawn(timeout(limits::BODY_TIME, async move {
        while let Some(Ok(_)) = body.frame().await {}
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use axum::response::IntoResponse;
    use hyper::body::{Bytes, Frame};
    use std::task::{Context, Poll, Waker};
    use std::{pin::Pin, sync::mpsc};

    const SOON: Duration = Duration::from_millis(20);

    fn status<T>(outcome: Result<T, Failure>) -> u16 {
        outcome.map_or_else(|failure| failure.into_response().status().as_u16(), |_| 200)
    }

    /// Takes a request as far as it goes without waiting.
    fn begun<F: Future>(request: F) -> Pin<Box<F>> {
        let mut request = Box::pin(request);
        assert!(request.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending());
        request
    }

    /// Starts work whose caller hangs up. It runs until the sender is dropped.
    fn occupy(work_queue: &WorkQueue) -> mpsc::Sender<()> {
        let (finish, finished) = mpsc::channel();
        drop(begun(work_queue.run(move || Ok(finished.recv()))));
        finish
    }

    #[tokio::test]
    async fn a_full_queue_refuses_the_next_request_and_serves_those_in_it() {
        let work_queue = WorkQueue::new(limits::Queue { running: 1, waiting: 3 });
        let work = occupy(&work_queue);
        let queue = [(); 3].map(|()| begun(work_queue.run(|| Ok(()))));
        assert_eq!(status(work_queue.run(|| Ok(())).await), 503);
        drop(work);
        for request in queue {
            assert_eq!(status(request.await), 200);
        }
    }

    #[tokio::test]
    async fn a_request_whose_turn_does_not_come_is_refused_and_frees_its_place() {
        let work_queue = WorkQueue {
            queue_time: SOON,
            ..WorkQueue::new(limits::Queue { running: 1, waiting: 1 })
        };
        let _work = occupy(&work_queue);
        assert_eq!(status(work_queue.run(|| Ok(())).await), 503);
        assert_eq!(work_queue.admitted.available_permits(), 1);
    }

    /// A body that gives one piece and then stalls.
    struct Stalling(Option<Bytes>);

    impl HttpBody for Stalling {
        type Data = Bytes;
        type Error = axum::Error;

        fn poll_frame(
            mut self: Pin<&mut Self>,
            _: &mut Context<'_>,
        ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
            self.0.take().map_or(Poll::Pending, |piece| Poll::Ready(Some(Ok(Frame::data(piece)))))
        }
    }

    #[tokio::test]
    async fn a_body_that_stalls_is_refused_and_frees_its_room() {
        let budget = BodyBudget { body_time: SOON, ..BodyBudget::new() };
        let request = Request::new(Body::new(Stalling(Some("{".into()))));
        assert_eq!(status(budget.receive(request, 9).await), 408);
        assert_eq!(budget.free.available_permits(), limits::HELD_BYTES);
    }
}
