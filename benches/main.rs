//! Times the product through its command line and its library, and prints Markdown tables.
//!
//! `cargo bench -- WORD` runs only the rows whose table or name holds that word.

mod features;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use chickrender::{Format, Scene};
use features::{FEATURES, FRAMES, Work};
use tempfile::TempDir;

const WORKLOADS: [&str; 4] = ["chase", "smoke", "trails", "storm"];

/// Each is a name and a command's arguments. The output's name comes last.
const TARGETS: &[(&str, &str)] = &[
    ("one frame of `smoke`, as a still", "benches/smoke.toml --frames 1 -o a.png"),
    ("a still with ten formulas", "benches/formulas.toml -o a.png"),
    ("the same as PDF", "benches/formulas.toml -o a.pdf"),
    ("`smoke`, a still of frame 10,000", "benches/smoke.toml --frames 10000 -o a.png"),
    (
        "`trails`, a still of frame 10,000",
        "benches/trails.toml --frames 10000 --set bodies.body.edges.sides=['left','right','bottom'] -o a.png",
    ),
    ("`chase`, 3,000 frames", "benches/chase.toml --frames 3000 -o a.gif"),
    ("`chase`, 3,000 frames at 1600 x 1600", "benches/chase.toml --frames 3000 --set size=[1600,1600] -o a.gif"),
    ("`chase`, 3,000 frames at `--scale 4`", "benches/chase.toml --frames 3000 --scale 4 -o a.gif"),
    ("`storm`, one thread", "benches/storm.toml --jobs 1 -o a.gif"),
    ("`storm`, two threads", "benches/storm.toml --jobs 2 -o a.gif"),
    (
        "100,000 particles of 6 to 20 pixels, 100 PNGs at 1080p",
        "benches/storm.toml --set size=[1920,1080] --set emitters.particles.pos=[960,975] \
         --set emitters.particles.rate=790 --start 201 -o %d.png",
    ),
    (
        "the same, of 9 to 30 pixels",
        "benches/storm.toml --scale 1.5 --set emitters.particles.rate=790 --start 201 -o %d.png",
    ),
    (
        "a dashed trail, 3,000 frames",
        "benches/chase.toml --frames 3000 --set draw=[{type='trail',on='chick',dash=5}] -o a.gif",
    ),
    ("1,000 chicks", "benches/herd.toml -o a.gif"),
    ("1,000 discs", "benches/herd.toml --set chick.look=circle -o a.gif"),
    ("a cloth of 40 x 30, 300 frames of 10 substeps", "benches/cloth.toml -o a.gif"),
    ("the same, drawing only the last", "benches/cloth.toml -o a.png"),
    ("one frame of `orbit.js`, as a still", "scenes/sketches/orbit.js --frames 1 -o a.png"),
    ("`orbit.js`", "scenes/sketches/orbit.js -o a.gif"),
    ("the same sketch, annotated", "scenes/sketches/orbit.toml -o a.gif"),
    ("two flocking sketches, in panels", "scenes/sketches/boids.toml -o a.gif"),
    ("a plain scene, `attract`", "scenes/attraction/attract.toml -o a.gif"),
    ("the same, annotated: `why-it-orbits`", "scenes/attraction/why-it-orbits.toml -o a.gif"),
    ("the explainer, 20 s of 1080p MP4", "scenes/collisions/explainer.toml --scale 3 -o a.mp4"),
    ("the five scenes of `benches/unseen/`", "benches/unseen -o book"),
    ("all of `scenes/`", "scenes -o book"),
    ("all of `scenes/`, with `--check`", "scenes --check -o book"),
];

/// A folder to write into, and the words that choose the rows.
struct Bench {
    folder: TempDir,
    words: Vec<String>,
}

/// The median of as many runs as fit in about a second, and at least three.
fn median(mut run: impl FnMut() -> Duration) -> f64 {
    let started = Instant::now();
    let mut times = Vec::new();
    while times.len() < 3 || (times.len() < 21 && started.elapsed() < Duration::from_millis(800)) {
        times.push(run());
    }
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

impl Bench {
    fn wants(&self, table: &str, row: &str) -> bool {
        self.words.iter().all(|word| table.contains(word) || row.contains(word))
    }

    fn output(&self) -> PathBuf {
        self.folder.path().join("out")
    }

    /// Milliseconds for the whole process, writing into an empty folder.
    fn command(&self, arguments: &[&str]) -> f64 {
        let (output, options) = arguments.split_last().expect("the output comes last");
        let run = |options: &[&str]| {
            let mut command = Command::new(env!("CARGO_BIN_EXE_chickrender"));
            command
                .current_dir(env!("CARGO_MANIFEST_DIR"))
                .arg("--quiet")
                .args(options)
                .arg(self.output().join(output));
            timed(|| assert!(command.status().expect("the command starts").success(), "{command:?}"))
        };
        let is_check = options.contains(&"--check");
        if is_check {
            run(&options.iter().copied().filter(|option| *option != "--check").collect::<Vec<_>>());
        }
        median(|| {
            if !is_check {
                let _ = fs::remove_dir_all(self.output());
            }
            run(options)
        })
    }

    fn kilobytes(&self) -> u64 {
        let files =
            walkdir::WalkDir::new(self.output()).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        files.map(|file| file.metadata().map_or(0, |file| file.len())).sum::<u64>() / 1000
    }

    fn workloads(&self) {
        println!("\n| workload | format | command, ms | library, ms | kB |\n|---|---|--:|--:|--:|");
        for name in WORKLOADS {
            let path = format!("{}/benches/{name}.toml", env!("CARGO_MANIFEST_DIR"));
            for extension in ["gif", "apng", "webp", "mp4", "%d.png"] {
                if self.wants("workloads", &format!("{name} {extension}")) {
                    let command = self.command(&[&path, "-o", &format!("a.{extension}")]);
                    println!(
                        "| {name} | {extension} | {command:.1} | {:.1} | {} |",
                        library(path.as_ref(), extension),
                        self.kilobytes()
                    );
                }
            }
        }
    }

    fn targets(&self) {
        println!("\n| job | ms |\n|---|--:|");
        for (name, arguments) in TARGETS.iter().filter(|target| self.wants("targets", target.0)) {
            println!("| {name} | {:.1} |", self.command(&arguments.split(' ').collect::<Vec<_>>()));
        }
    }

    fn features(&self) {
        println!(
            "\n| feature | N | command, ms | at 10 N | growth | library at 10 N | µs for each, a frame |\n|---|---|--:|--:|--:|--:|--:|"
        );
        let tile = image::RgbaImage::from_fn(64, 64, |x, y| image::Rgba([4 * x as u8, 4 * y as u8, 128, 255]));
        tile.save(self.folder.path().join("tile.png")).expect("the folder is writable");
        let path = self.folder.path().join("feature.toml");
        for feature in FEATURES.iter().filter(|feature| self.wants("features", feature.name)) {
            let extension = if let Work::Render(extension) = feature.work { extension } else { "svg" };
            let [small, large] = [feature.small, 10 * feature.small].map(|count| {
                fs::write(&path, feature.text(count)).expect("the folder is writable");
                self.command(&[&path.to_string_lossy(), "-o", &format!("a.{extension}")])
            });
            let library = library(&path, extension);
            let each = large * 1000.0 / f64::from(10 * feature.small * FRAMES);
            let name = feature.name;
            let count = feature.small;
            let unit = feature.unit;
            println!(
                "| {name} | {count} {unit} | {small:.1} | {large:.1} | {:.1} | {library:.1} | {each:.2} |",
                large / small
            );
        }
    }
}

/// Milliseconds to load a scene and render it to nowhere.
fn library(path: &Path, extension: &str) -> f64 {
    let render = || {
        let scene = Scene::load(path)?;
        extension
            .parse::<Format>()
            .map_or_else(|_| scene.render_frames(|_, _| Ok(())), |format| scene.render(format, std::io::sink()))
    };
    median(|| timed(|| drop(render().unwrap_or_else(|error| panic!("{error}")))))
}

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let bench = Bench { folder: TempDir::new().expect("there is a temporary folder"), words };
    bench.workloads();
    bench.targets();
    bench.features();
}
