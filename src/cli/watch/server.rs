//! Serves the preview page and its figures, to this machine alone, and never a file.

use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
#[cfg(unix)]
use std::os::fd::OwnedFd as OwnedSocket;
#[cfg(windows)]
use std::os::windows::io::OwnedSocket;
use std::sync::Arc;

use chickrender::Diagnostic;
use include_dir::{Dir, include_dir};
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response, Server};

use super::changes::locked;
use super::figure_list::FigureList;
use super::workers::{PictureFile, PictureName, PictureWorkers};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/watch/page");
const POLICY: &str = "default-src 'none'; connect-src 'self'; img-src data:; script-src 'self'; style-src 'self'; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// Our page names itself in this header. A browser lets no other origin send it without our leave, which we never give.
const PAGE_HEADER: &str = "Chickrender-Page";
/// Stands for the still where an answer has the number of a tick.
const STILL: u32 = u32::MAX;

/// A status, a type of content, and a body.
type HttpAnswer = (u16, &'static str, Vec<u8>);

pub fn start(port: u16, list: Arc<FigureList>) -> Result<SocketAddr, Diagnostic> {
    let refused = |cause: &dyn std::error::Error| {
        Diagnostic::new(format!("cannot listen on port {port}: {cause}")).hint("choose another with --port")
    };
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| refused(&cause))?;
    let address = listener.local_addr().map_err(|cause| refused(&cause))?;
    let server = Server::from_listener(without_delay(listener), None).map_err(|cause| refused(&*cause))?;
    let workers = Arc::new(PictureWorkers::default());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let list = list.clone();
            let workers = workers.clone();
            // A request for news waits, so each has its own thread.
            std::thread::spawn(move || {
                let answer = answer(&request, &list, &workers);
                send(request, answer);
            });
        }
    });
    Ok(address)
}

/// Otherwise the body of each answer waits some 40 ms for its head to be acknowledged. Connections inherit the setting
/// from their listener, but the standard library offers it only on a stream.
fn without_delay(listener: TcpListener) -> TcpListener {
    let socket = TcpStream::from(OwnedSocket::from(listener));
    let _ = socket.set_nodelay(true);
    OwnedSocket::from(socket).into()
}

/// A page elsewhere can point its own name at 127.0.0.1, but the browser then sends that name.
/// The port is not compared, so that the preview can be forwarded from another machine.
fn is_for_us(request: &Request) -> bool {
    let hosts: Vec<_> = request.headers().iter().filter(|header| header.field.equiv("Host")).collect();
    let [host] = hosts[..] else { return false };
    let (name, port) = host.value.as_str().split_once(':').unwrap_or((host.value.as_str(), "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port.parse::<u16>().is_ok()
}

fn answer(request: &Request, list: &FigureList, workers: &PictureWorkers) -> HttpAnswer {
    if !is_for_us(request) {
        return refusal(403, "this preview answers only to 127.0.0.1 and localhost");
    }
    if !matches!(request.method(), Method::Get | Method::Head) {
        return refusal(405, "only GET");
    }
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let parameter = |name| query.split('&').find_map(|pair| pair.strip_prefix(name)?.strip_prefix('=')).unwrap_or("");
    let page_id = request.headers().iter().find(|header| header.field.equiv(PAGE_HEADER));
    let answer = match (path, page_id) {
        ("/news" | "/printed" | "/pictures", None) => Some(refusal(403, "only the preview's own page may ask this")),
        ("/news", _) => Some(json(&list.news(parameter("after")))),
        ("/printed", _) => {
            list.revision(parameter("revision")).map(|revision| json(&locked(&revision.monitor.printout).to_json()))
        }
        ("/pictures", Some(page_id)) => list.revision(parameter("revision")).map(|revision| {
            let names = parameter("names").split(',').filter_map(picture_named).collect();
            packed(workers.files(&revision, page_id.value.as_str(), names))
        }),
        _ => part_of_page(path),
    };
    answer.unwrap_or_else(|| refusal(404, "not found"))
}

fn refusal(status: u16, reason: &str) -> HttpAnswer {
    (status, "text/plain", format!("{reason}\n").into_bytes())
}

fn json(value: &Value) -> HttpAnswer {
    (200, "application/json", value.to_string().into_bytes())
}

fn picture_named(name: &str) -> Option<PictureName> {
    if name == "still" { Some(PictureName::Still) } else { name.parse().ok().map(PictureName::Tick) }
}

/// For each picture: its tick and two lengths, of four bytes each, lowest first; its PNG file; and its views, as JSON.
fn packed(files: Vec<PictureFile>) -> HttpAnswer {
    let mut body = Vec::new();
    for PictureFile { name, png, views } in files {
        let tick = if let PictureName::Tick(tick) = name { tick } else { STILL };
        let views = views.iter().map(|view| json!({ "corner": view.corner, "unit": view.unit }));
        let views = views.collect::<Value>().to_string();
        body.extend([tick, png.len() as u32, views.len() as u32].map(u32::to_le_bytes).as_flattened());
        body.extend(png);
        body.extend(views.bytes());
    }
    (200, "application/octet-stream", body)
}

/// One of the files that are built into the program.
fn part_of_page(path: &str) -> Option<HttpAnswer> {
    let (name, kind) = match path.rsplit_once('.') {
        None if path == "/" => ("index.html", "text/html; charset=utf-8"),
        Some((_, "js")) => (path.strip_prefix('/')?, "text/javascript; charset=utf-8"),
        Some((_, "css")) => (path.strip_prefix('/')?, "text/css; charset=utf-8"),
        _ => return None,
    };
    Some((200, kind, PAGE.get_file(name)?.contents().to_vec()))
}

fn send(request: Request, (status, kind, body): HttpAnswer) {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("Content-Security-Policy", POLICY),
        ("Cross-Origin-Resource-Policy", "same-origin"),
        ("X-Content-Type-Options", "nosniff"),
    ];
    let response = Response::from_data(body).with_status_code(status).with_chunked_threshold(usize::MAX);
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    // The browser may have gone, and then there is nobody to tell.
    let _ = request.respond(headers.fold(response, Response::with_header));
}
