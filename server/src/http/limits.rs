//! What the server takes on. docs/limits.md lists these.

use std::time::Duration;

/// Bytes in a file posted for an audit.
pub const UPLOAD_BYTES: usize = 64 << 20;
/// Bytes that such a file may unpack to.
pub const UNPACKED_BYTES: u64 = 256 << 20;
/// Bytes in the bodies of all requests in flight.
pub const HELD_BYTES: usize = 256 << 20;
/// Bytes in a request's line and headers.
pub const HEAD_BYTES: usize = 64 << 10;

/// How many connections are open at once, and for how long.
#[derive(Clone, Copy)]
pub struct Connections {
    /// Further ones wait in the system's queue.
    pub open: usize,
    /// For a request's headers to arrive, which is also how long an idle connection stays.
    pub head_time: Duration,
    /// After this a connection takes no further request, so a client that never reads is dropped.
    pub life: Duration,
    /// For a request in flight to finish once its connection or the server is closing.
    pub closing_time: Duration,
}

pub const CONNECTIONS: Connections = Connections {
    open: 1000,
    head_time: Duration::from_secs(30),
    life: Duration::from_secs(600),
    closing_time: Duration::from_secs(60),
};

/// The size of a work queue.
pub struct Queue {
    /// At once, if the machine has as many cores.
    pub running: usize,
    pub waiting: usize,
}

pub const PLANS: Queue = Queue { running: 8, waiting: 128 };
/// PDFs, workbooks and CSV files.
pub const DOCUMENTS: Queue = Queue { running: 2, waiting: 8 };
/// Files being read.
pub const IMPORTS: Queue = Queue { running: 2, waiting: 8 };

/// For a request's body to arrive.
pub const BODY_TIME: Duration = Duration::from_secs(60);
/// For its turn to come.
pub const QUEUE_TIME: Duration = Duration::from_secs(30);
/// What `Retry-After` asks for.
pub const RETRY_SECONDS: u32 = 2;
