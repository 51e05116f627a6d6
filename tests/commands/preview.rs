//! The server behind `chickrender watch`. `.ci/` drives its page with a real browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, ChildStderr, Stdio};

use chickrender::Scene;
use image::RgbaImage;
use serde_json::Value;

use crate::common::{Sandbox, decode_png, pictures};

/// A running preview of `scene.toml`, which ends when it is dropped.
struct PreviewServer {
    child: Child,
    port: u16,
    _messages: BufReader<ChildStderr>,
}

impl PreviewServer {
    fn start(sandbox: &Sandbox) -> Self {
        let mut child = sandbox.command(&["watch", "scene.toml"]).stderr(Stdio::piped()).spawn().unwrap();
        let mut messages = BufReader::new(child.stderr.take().unwrap());
        let mut line = String::new();
        messages.read_line(&mut line).unwrap();
        let port =
            line.split_once(" at http://127.0.0.1:").and_then(|(_, rest)| rest.strip_suffix("/\n")?.parse().ok());
        let watch = Self { child, port: port.unwrap_or(0), _messages: messages };
        assert_ne!(watch.port, 0, "{line}");
        watch
    }

    /// The status and the body of the answer.
    fn ask(&self, request: &str, headers: &str) -> (u16, Vec<u8>) {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let mut answer = Vec::new();
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").as_bytes()).unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4);
        (str::from_utf8(&answer[9..12]).unwrap().parse().unwrap(), body)
    }

    fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.ask(&format!("GET {path}"), &format!("Host: 127.0.0.1:{}\r\n", self.port))
    }

    /// Follows the news, as the page does, until `is_there` holds.
    #[track_caller]
    fn wait_for(&self, is_there: impl Fn(&Value) -> bool) -> Value {
        let mut version = Value::from(0);
        loop {
            let news: Value = serde_json::from_slice(&self.get(&format!("/news?{version}")).1).unwrap();
            if is_there(&news) {
                return news;
            }
            assert_ne!(news["version"], version, "the server has nothing after {news}");
            version = news["version"].clone();
        }
    }

    fn pictures(&self) -> Vec<RgbaImage> {
        let body = self.get("/pictures").1;
        let mut pictures = Vec::new();
        let mut rest = &body[..];
        while let Some((length, files)) = rest.split_first_chunk() {
            pictures.push(decode_png(files));
            rest = &files[u32::from_le_bytes(*length) as usize..];
        }
        pictures
    }

    /// Waits until the preview shows just what a render of the files would.
    #[track_caller]
    fn catch_up_with(&self, sandbox: &Sandbox) {
        let truth = pictures(&Scene::load(sandbox.path("scene.toml")).unwrap());
        self.wait_for(|news| news["error"].is_null() && self.pictures() == truth);
    }
}

impl Drop for PreviewServer {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

const SCENE: &str = "size = [60, 40]\nframes = 4\n[chick]\nvel = [3, 0]\n";

#[test]
fn it_serves_its_own_routes_and_never_a_file() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", SCENE).write("index.html", "private"));
    assert!(watch.get("/").1.starts_with(b"<!doctype html>"));
    for path in ["/scene.toml", "/index.html", "/pictures/../scene.toml", "/%2e%2e/", "/news/", "//"] {
        assert_eq!(watch.get(path), (404, b"not found\n".to_vec()), "{path}");
    }
    assert_eq!(watch.ask("POST /", "Host: localhost\r\n").0, 405);
}

#[test]
fn it_refuses_a_foreign_host() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", SCENE));
    let foreign = ["Host: example.test\r\n", "Host: localhost.example.test\r\n", "Host: localhost:80@example.test\r\n"];
    for headers in foreign.into_iter().chain(["", "Host: localhost\r\nHost: example.test\r\n"]) {
        for request in ["GET /", "GET /news", "GET /pictures"] {
            assert_eq!(watch.ask(request, headers).0, 403, "{request} with {headers}");
        }
    }
    assert_eq!(watch.ask("GET /", "Host: localhost:8000\r\n").0, 200);
}

#[test]
#[cfg(unix)]
fn a_scene_from_a_pipe_cannot_be_watched_and_says_so() {
    let sandbox = Sandbox::new();
    let mut child =
        sandbox.command(&["watch", "/dev/stdin"]).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(SCENE.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report.contains("cannot be watched") && report.contains("help: save the scene in a file"), "{report}");
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", SCENE));
    let run = sandbox.run(&["watch", "scene.toml", "--port", &watch.port.to_string()]);
    assert!(run.status == Some(1) && run.stderr.contains("choose another with --port"), "{run:?}");
}

#[test]
fn it_follows_the_scene_its_parent_its_font_and_its_image() {
    let sandbox = Sandbox::new();
    let font = |name| std::fs::read(crate::common::repo(&format!("assets/fonts/{name}.ttf"))).unwrap();
    let paint_logo =
        |gray| RgbaImage::from_pixel(9, 9, [gray, gray, gray, 255].into()).save(sandbox.path("art/logo.png"));
    let child = "extends = 'style/_base.toml'\nfonts = 'art/house.ttf'\n\
                 draw = [{ type = 'text', text = 'Wind' }, { type = 'image', file = 'art/logo.png' }]\n";
    sandbox.write("style/_base.toml", SCENE).write("art/house.ttf", font("DejaVuSans")).write("scene.toml", child);
    paint_logo(0).unwrap();
    let watch = PreviewServer::start(&sandbox);
    let saves: [&dyn Fn(); 7] = [
        &|| (),
        &|| _ = sandbox.write("style/_base.toml", format!("{SCENE}size = 12")),
        &|| _ = sandbox.write("art/house.ttf", font("LiberationSans-Bold")),
        &|| paint_logo(200).unwrap(),
        // Many editors write a new file, and rename it over the old one.
        &|| {
            sandbox.write("scene.new", format!("{child}background = 0"));
            std::fs::rename(sandbox.path("scene.new"), sandbox.path("scene.toml")).unwrap();
        },
        // Switching branches may delete a folder and make it again.
        &|| {
            std::fs::remove_dir_all(sandbox.path("style")).unwrap();
            watch.wait_for(|news| news["error"].is_string());
            sandbox.write("style/_base.toml", SCENE);
        },
        &|| _ = sandbox.write("style/_base.toml", format!("{SCENE}size = 30")),
    ];
    for save in saves {
        save();
        watch.catch_up_with(&sandbox);
    }
}

#[test]
fn an_error_is_shown_and_the_last_good_figure_stays() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", "[chik]"));
    assert!(watch.wait_for(|news| news["error"].is_string())["figure"].is_null());
    watch.catch_up_with(sandbox.write("scene.toml", SCENE));
    let good = watch.pictures();

    sandbox.write("scene.toml", format!("{SCENE}sise = 3"));
    let news =
        watch.wait_for(|news| news["error"].as_str().is_some_and(|error| error.contains("did you mean `size`?")));
    assert_eq!(news["figure"]["count"], 4);
    assert!(watch.pictures() == good);
}
