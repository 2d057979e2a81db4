//! Accepts connections until told to stop, then finishes the requests in flight.

use super::limits;
use crate::terminal;
use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::{io, pin::pin, time::Duration};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{sleep, timeout};
use tokio::{sync::watch, task::JoinSet};

/// The pause after a failed accept, as when the process is out of file descriptors.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

/// Takes over the stop signals at once. The future serves until one comes; a second ends the wait.
pub fn serve(listener: TcpListener, router: Router) -> io::Result<impl Future<Output = ()>> {
    let mut signals = StopSignals::new()?;
    Ok(async move {
        let open = accept_until(signals.next(), listener, router, limits::CONNECTIONS).await;
        terminal::tell("stopping", "requests in flight will finish. Interrupt again to drop them.");
        tokio::select! {
            () = signals.next() => {}
            _ = open.join_all() => {}
        }
    })
}

/// Gives the connections that are still open at `end`, each told to close.
async fn accept_until(
    end: impl Future<Output = ()>,
    listener: TcpListener,
    router: Router,
    bounds: limits::Connections,
) -> JoinSet<()> {
    // Dropping the sender is the order to close.
    let (_stop, stopping) = watch::channel(());
    let (mut end, mut open) = (pin!(end), JoinSet::new());
    loop {
        tokio::select! {
            () = &mut end => return open,
            Some(_) = open.join_next() => {}
            accepted = listener.accept(), if open.len() < bounds.open => match accepted {
                Ok((stream, _)) => drop(open.spawn(serve_connection(stream, router.clone(), bounds, stopping.clone()))),
                Err(_) => sleep(ACCEPT_PAUSE).await,
            },
        }
    }
}

async fn serve_connection(
    stream: TcpStream,
    router: Router,
    bounds: limits::Connections,
    mut stopping: watch::Receiver<()>,
) {
    // Without it the answer is only later.
    let _ = stream.set_nodelay(true);
    let mut connection = pin!(
        http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(bounds.head_time)
            .max_header_size(limits::HEAD_BYTES)
            .max_buf_size(limits::HEAD_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router))
    );
    tokio::select! {
        // First, so that a request that has arrived is taken up before the connection closes.
        biased;
        _ = connection.as_mut() => return,
        _ = stopping.changed() => {}
        () = sleep(bounds.life) => {}
    }
    connection.as_mut().graceful_shutdown();
    let _ = timeout(bounds.closing_time, connection).await;
}

#[cfg(unix)]
struct StopSignals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl StopSignals {
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?]))
    }

    async fn next(&mut self) {
        let [interrupt, terminate] = &mut self.0;
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    }
}

#[cfg(windows)]
struct StopSignals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl StopSignals {
    fn new() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Read, Write};
    use std::net::{SocketAddr, TcpStream as Client};
    use tokio::runtime::Runtime;

    const SOON: Duration = Duration::from_millis(20);
    /// Only keeps a failing test from hanging.
    const PATIENCE: Duration = Duration::from_secs(30);
    const NEVER: Duration = Duration::from_secs(3600);
    const LAX: limits::Connections =
        limits::Connections { open: 9, head_time: NEVER, life: NEVER, closing_time: NEVER };

    /// Answers `/` at once and `/stuck` never. It runs until it is dropped.
    fn server(bounds: limits::Connections) -> (Runtime, SocketAddr) {
        let runtime = Runtime::new().unwrap();
        let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
        let address = listener.local_addr().unwrap();
        let router = Router::new()
            .route("/", axum::routing::get(async || ()))
            .route("/stuck", axum::routing::get(std::future::pending::<()>));
        runtime.spawn(accept_until(std::future::pending(), listener, router, bounds));
        (runtime, address)
    }

    fn send(address: SocketAddr, text: &str) -> Client {
        let mut client = Client::connect(address).unwrap();
        client.set_read_timeout(Some(PATIENCE)).unwrap();
        client.write_all(text.as_bytes()).unwrap();
        client
    }

    fn is_answered(mut client: &Client) -> bool {
        let mut start = [0; 12];
        client.read_exact(&mut start).is_ok() && start.ends_with(b"200")
    }

    #[test]
    fn each_deadline_closes_a_connection_that_would_otherwise_stay() {
        let short_head = limits::Connections { head_time: SOON, ..LAX };
        let short_life = limits::Connections { life: SOON, ..LAX };
        for (bounds, sent) in [
            (short_head, ""),
            (short_head, "GET / HTTP/1.1\r\nHost:"),
            (short_head, "GET / HTTP/1.1\r\n\r\n"),
            (short_life, "GET / HTTP/1.1\r\n\r\n"),
            (
                limits::Connections { closing_time: SOON, ..short_life },
                "GET /stuck HTTP/1.1\r\n\r\n",
            ),
        ] {
            let (_server, address) = server(bounds);
            let end =
                send(address, sent).read_to_end(&mut Vec::new()).map_err(|cause| cause.kind());
            assert!(matches!(end, Ok(_) | Err(io::ErrorKind::ConnectionReset)), "{sent}: {end:?}");
        }
    }

    #[test]
    fn a_connection_past_the_limit_waits_for_another_to_close() {
        let (_server, address) = server(limits::Connections { open: 2, ..LAX });
        let [first, second, third] = [(); 3].map(|()| send(address, "GET / HTTP/1.1\r\n\r\n"));
        assert!(is_answered(&first) && is_answered(&second));
        third.set_read_timeout(Some(10 * SOON)).unwrap();
        assert!(!is_answered(&third));
        drop(first);
        third.set_read_timeout(Some(PATIENCE)).unwrap();
        assert!(is_answered(&third));
    }
}
