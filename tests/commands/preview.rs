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
        self.ask(&format!("GET {path}"), &format!("Host: 127.0.0.1:{}\r\nChickrender-Page: test\r\n", self.port))
    }

    /// Follows the news of the one figure, as the page does, until `is_there` holds.
    #[track_caller]
    fn wait_for(&self, is_there: impl Fn(&Value) -> bool) -> Value {
        let mut version = String::new();
        loop {
            let news: Value = serde_json::from_slice(&self.get(&format!("/news?after={version}")).1).unwrap();
            if is_there(&news["figures"][0]) {
                return news["figures"][0].clone();
            }
            assert_ne!(news["version"], version, "the server has nothing after {news}");
            version = news["version"].as_str().unwrap().into();
        }
    }

    /// Those of all the frames of `SCENE`, or fewer if the revision is replaced meanwhile.
    fn pictures(&self, revision: &Value) -> Vec<RgbaImage> {
        let id = revision["id"].as_str().unwrap();
        let picture = |frame: u32| loop {
            let (200, body) = self.get(&format!("/pictures?revision={id}&names={frame}")) else { return None };
            if let Some((head, rest)) = body.split_at_checked(12) {
                let views = br#"[{"corner":[0.0,0.0],"unit":[1.0,1.0]}]"#;
                let file = rest.strip_suffix(views).unwrap();
                assert_eq!(head, [frame, file.len() as u32, views.len() as u32].map(u32::to_le_bytes).as_flattened());
                return Some(decode_png(file));
            }
        };
        (1..=4).map_while(picture).collect()
    }

    /// Waits until the preview shows just what a render of the files would, and gives that.
    #[track_caller]
    fn catch_up_with(&self, sandbox: &Sandbox) -> Vec<RgbaImage> {
        let truth = pictures(&Scene::load(sandbox.path("scene.toml")).unwrap());
        self.wait_for(|figure| {
            let revision = &figure["revision"];
            revision["isDone"] == true && revision["error"].is_null() && self.pictures(revision) == truth
        });
        truth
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
    sandbox.write("own.js", "private");
    assert!(watch.get("/").1.starts_with(b"<!doctype html>"));
    for path in
        ["/scene.toml", "/index.html", "/pictures/../scene.toml", "/%2e%2e/", "/news/", "//", "/own.js", "/../mod.rs"]
    {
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
fn it_works_only_for_a_request_that_no_other_origin_could_send() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", SCENE));
    let figure = watch.wait_for(|_| true);
    for route in ["news", "pictures", "printed"] {
        let path = format!("/{route}?revision={}&names=1", figure["revision"]["id"].as_str().unwrap());
        assert_eq!(watch.get(&path).0, 200);
        assert_eq!(watch.ask(&format!("GET {path}"), "Host: localhost\r\n").0, 403);
        assert_eq!(watch.ask(&format!("OPTIONS {path}"), "Host: localhost\r\n").0, 405);
    }
}

#[test]
fn a_request_for_frames_that_do_not_exist_harms_nothing() {
    let sandbox = Sandbox::new();
    let watch = PreviewServer::start(sandbox.write("scene.toml", SCENE));
    let figure = watch.wait_for(|figure| figure["revision"]["isDone"] == true);
    for names in ["5", "4294967295", "-1,x,,1e9"] {
        let path = format!("/pictures?revision={}&names={names}", figure["revision"]["id"].as_str().unwrap());
        assert_eq!(watch.get(&path), (200, Vec::new()));
    }
    assert_eq!(watch.get("/pictures?revision=none&names=1").0, 404);
    watch.catch_up_with(&sandbox);
}

#[test]
fn a_missing_scene_or_lesson_is_an_error() {
    for name in ["scene.toml", "lesson.md"] {
        let run = Sandbox::new().run(&["watch", name]);
        assert!(run.status == Some(1) && run.stderr.contains("cannot find"), "{run:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_scene_from_a_pipe_cannot_be_watched_and_says_so() {
    let sandbox = Sandbox::new();
    // The pipe is filled first, since the command may end without reading it.
    let (reader, mut writer) = std::io::pipe().unwrap();
    writer.write_all(SCENE.as_bytes()).unwrap();
    drop(writer);
    let output = sandbox.command(&["watch", "/dev/stdin"]).stdin(reader).output().unwrap();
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
            watch.wait_for(|figure| figure["revision"]["error"].is_string());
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
    let broken = watch.wait_for(|figure| figure["revision"]["error"].is_string());
    assert!(broken["revision"]["scene"].is_null() && broken["older"].is_null());
    let good = watch.catch_up_with(sandbox.write("scene.toml", SCENE));

    sandbox.write("scene.toml", format!("{SCENE}sise = 3"));
    let has_cure = |error: &str| error.contains("did you mean `size`?");
    let figure = watch.wait_for(|figure| figure["revision"]["error"].as_str().is_some_and(has_cure));
    assert_eq!(figure["older"]["scene"]["frames"], 4);
    assert!(watch.pictures(&figure["older"]) == good);
}

#[test]
fn it_follows_a_file_that_a_sketch_loads_late_under_a_computed_name() {
    let sandbox = Sandbox::new();
    let code = "let gray = 0; function setup() { createCanvas(20, 20); } function draw() { background(gray); \
                if (frameCount == 2) loadStrings('gray' + '.txt', (lines) => gray = Number(lines[0])); }";
    sandbox.write("scene.toml", format!("frames = 4\nsketch.code = \"{code}\"")).write("gray.txt", "50");
    let watch = PreviewServer::start(&sandbox);
    let before = watch.catch_up_with(&sandbox);
    assert!(watch.catch_up_with(sandbox.write("gray.txt", "99")) != before);
}

#[test]
#[cfg(target_os = "linux")]
fn a_newer_save_ends_the_work_on_an_older_one_even_if_it_is_broken() {
    let sandbox = Sandbox::new();
    let endless = "frames = 1000000\n[[emitters]]\nrate = 500\nvel = [1, 0]\ndecay = 2";
    let watch = PreviewServer::start(sandbox.write("scene.toml", endless));
    watch.wait_for(|figure| figure["revision"]["hasPictures"] == true);
    sandbox.write("scene.toml", "[chik]");
    watch.wait_for(|figure| figure["revision"]["error"].is_string());

    let is_any_thread_running = || {
        let threads = std::fs::read_dir(format!("/proc/{}/task", watch.child.id())).unwrap().flatten();
        let mut states = threads.flat_map(|thread| std::fs::read_to_string(thread.path().join("status")));
        states.any(|state| state.contains("State:\tR"))
    };
    let comes_to_rest = (0..1000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        (0..10).all(|_| !is_any_thread_running())
    });
    assert!(comes_to_rest);
}
