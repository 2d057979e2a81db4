//! `portcost serve`.

use super::fonts::FontArgs;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::http::{self, AllowedHosts, Service};
use crate::terminal;
use axum::http::uri::Authority;
use std::io;
use std::net::{Ipv4Addr, SocketAddr, ToSocketAddrs};
use tokio::net::TcpListener;

/// These only move bytes. Slow work has threads of its own.
const ASYNC_THREADS: usize = 2;
/// As on a main thread, so that the API takes whatever the commands take.
const STACK_BYTES: usize = 8 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// The address and port. Port 0 picks a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// A host name to answer under besides localhost, such as a proxy's. May be repeated
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<Authority>,
    #[command(flatten)]
    fonts: FontArgs,
}

fn address(text: &str) -> std::result::Result<SocketAddr, &'static str> {
    if let Ok(port) = text.trim_start_matches(':').parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let found = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or("write an address and a port, such as 127.0.0.1:8080")
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let service = Service::new(context.records()?, context.measurements()?, args.fonts.load()?)?;
    let router = http::router(service, AllowedHosts::new(args.listen.ip(), args.allow_host));
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(ASYNC_THREADS)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()
        .map_err(Error::other)?;
    log_panics_without_their_text();
    let served = runtime.block_on(async {
        let listener =
            TcpListener::bind(args.listen).await.map_err(|cause| unbound(args.listen, &cause))?;
        let address = listener.local_addr().map_err(Error::other)?;
        let serving = http::serve(listener, router).map_err(Error::other)?;
        if !address.ip().is_loopback() {
            terminal::warn("anyone who can reach this address can use portcost, and without TLS.");
        }
        terminal::print_line(format!("http://{address}"))?;
        serving.await;
        Ok(())
    });
    // Work whose caller has gone is not waited for.
    runtime.shutdown_background();
    served
}

fn unbound(address: SocketAddr, cause: &io::Error) -> Error {
    Error::other(format!(
        "cannot listen on {address}: {cause}. Choose another with --listen; port 0 picks a free one."
    ))
}

/// A panic's message may quote a scenario.
fn log_panics_without_their_text() {
    std::panic::set_hook(Box::new(|panic| {
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        terminal::tell("error", format!("internal error at {place}"));
    }));
}
