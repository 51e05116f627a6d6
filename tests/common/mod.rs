//! What the test files share.

#![allow(dead_code, reason = "each test file uses only some of this")]

pub mod pdf;
pub mod players;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use chickrender::{Format, Loader, Scene};
use image::RgbaImage;
use tempfile::TempDir;

/// A path in the repository.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn loader(overrides: &[&str]) -> Loader {
    overrides.iter().fold(Loader::new(), |loader, assignment| loader.set(assignment))
}

/// A scene from its text, with overrides as `--set` takes them.
#[track_caller]
pub fn scene(text: &str, overrides: &[&str]) -> Scene {
    loader(overrides).parse(text).unwrap_or_else(|error| panic!("{error}"))
}

#[track_caller]
pub fn bytes(scene: &Scene, format: Format) -> Vec<u8> {
    let mut bytes = Vec::new();
    scene.render(format, &mut bytes).unwrap_or_else(|error| panic!("{error}"));
    bytes
}

pub fn decode_png(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory(bytes).unwrap().into_rgba8()
}

#[track_caller]
pub fn still(scene: &Scene) -> RgbaImage {
    decode_png(&bytes(scene, Format::Png))
}

/// The PNG sequence, which is the truth that other formats are held against.
#[track_caller]
pub fn pictures(scene: &Scene) -> Vec<RgbaImage> {
    let files = Mutex::new(Vec::new());
    let keep = |number, file: &[u8]| {
        let picture = decode_png(file);
        files.lock().unwrap().push((number, picture));
        Ok(())
    };
    scene.render_frames(keep).unwrap_or_else(|error| panic!("{error}"));
    let mut files = files.into_inner().unwrap();
    files.sort_by_key(|file| file.0);
    files.into_iter().map(|file| file.1).collect()
}

/// Over red, green and blue, in decibels.
pub fn psnr(a: &RgbaImage, b: &RgbaImage) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let squares =
        a.pixels().zip(b.pixels()).flat_map(|(a, b)| (0..3).map(move |c| u64::from(a[c].abs_diff(b[c])).pow(2)));
    10.0 * libm::log10(255.0 * 255.0 * 3.0 * f64::from(a.width() * a.height()) / squares.sum::<u64>() as f64)
}

/// One line of a CSV file.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub frame: u32,
    pub name: String,
    pub index: usize,
    pub pos: [f64; 2],
    pub vel: [f64; 2],
    pub life: f64,
}

/// An empty cell reads as NaN.
pub fn parse_rows(csv: &str) -> Vec<Row> {
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let [x, y, vx, vy, life] = [3, 4, 5, 6, 7].map(|cell| cells[cell].parse().unwrap_or(f64::NAN));
        Row {
            frame: cells[0].parse().unwrap(),
            name: cells[1].into(),
            index: cells[2].parse().unwrap(),
            pos: [x, y],
            vel: [vx, vy],
            life,
        }
    };
    csv.lines().skip(1).map(row).collect()
}

#[track_caller]
pub fn rows(scene: &Scene) -> Vec<Row> {
    parse_rows(&String::from_utf8(bytes(scene, Format::Csv)).unwrap())
}

/// An empty folder to run the command in.
pub struct Sandbox(TempDir);

/// How a run of the command ended.
#[derive(Debug)]
pub struct Finished {
    pub status: Option<i32>,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_chickrender"));
        command.args(arguments).current_dir(self.0.path()).env("NO_COLOR", "1");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Finished {
        let output = self.command(arguments).output().unwrap();
        Finished {
            status: output.status.code(),
            stdout: output.stdout,
            stderr: String::from_utf8_lossy(&output.stderr).into(),
        }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Finished {
        let run = self.run(arguments);
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        run
    }
}
