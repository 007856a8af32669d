//! Serves one folder, on loopback.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::Path;

use palbatch::{Error, Result};
use tiny_http::{Header, Request, Response, Server};

use crate::figures::print;

pub fn serve(folder: &Path, port: u16) -> Result<()> {
    let refused = |cause| {
        Error::Invalid(format!("cannot serve on port {port} ({cause}); choose another with --port"))
    };
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
    let folder = folder.canonicalize()?;
    print(format_args!("http://{}/", server.server_addr()))?;
    for request in server.incoming_requests() {
        // A browser that hangs up is no reason to stop.
        let _ = match find(&folder, &request) {
            Some(response) => request.respond(response),
            None => request.respond(Response::empty(404)),
        };
    }
    Ok(())
}

fn find(folder: &Path, request: &Request) -> Option<Response<File>> {
    // Another site's name may be made to point here, but its pages then ask for that name.
    let host = request.headers().iter().find(|header| header.field.equiv("Host"))?;
    host.value
        .as_str()
        .split(':')
        .next()
        .filter(|name| ["127.0.0.1", "localhost"].contains(name))?;
    let name = percent_encoding::percent_decode_str(request.url().split('?').next()?)
        .decode_utf8()
        .ok()?;
    let name = if name == "/" { "index.html" } else { name.trim_start_matches('/') };
    let path = folder
        .join(name)
        .canonicalize()
        .ok()
        .filter(|path| path.starts_with(folder) && path.is_file())?;
    let kind = match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let response = Response::from_file(File::open(path).ok()?);
    let response = response.with_header(Header::from_bytes("Content-Type", kind).ok()?);
    Some(response.with_header(Header::from_bytes("Cache-Control", "no-store").ok()?))
}
