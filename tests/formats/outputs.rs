//! Where the command sends its figures, and that threads never change them.

use std::io::Read;
use std::process::Stdio;

use chickrender::Format;

use crate::common::players::DecodedAnimation;
use crate::common::{Sandbox, bytes, decode_png, pictures, scene};
use crate::{SMOKE, animations};

fn with_smoke() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("smoke.toml", SMOKE);
    sandbox
}

fn all_formats() -> impl Iterator<Item = Format> {
    animations().chain([Format::Png, Format::Svg, Format::Pdf, Format::Csv])
}

#[test]
fn one_run_writes_several_files() {
    let sandbox = with_smoke();
    let names: Vec<_> = all_formats().map(|format| format!("a.{}", format.extension())).collect();
    let mut arguments = vec!["smoke.toml", "-o", "frames/%d.png"];
    arguments.extend(names.iter().flat_map(|name| ["-o", name]));
    sandbox.ok(&arguments);
    let scene = scene(SMOKE, &[]);
    for (format, name) in all_formats().zip(&names) {
        assert!(sandbox.read(name) == bytes(&scene, format), "{name}");
    }
    for (number, picture) in (1..).zip(pictures(&scene)) {
        assert!(decode_png(&sandbox.read(&format!("frames/{number:02}.png"))) == picture, "picture {number}");
    }
}

#[test]
fn standard_output_gets_the_file_and_nothing_else() {
    let sandbox = with_smoke();
    for format in all_formats() {
        let run = sandbox.ok(&["smoke.toml", "-o", "-", "--format", format.extension()]);
        assert!(run.stdout == bytes(&scene(SMOKE, &[]), format), "{format:?}");
        assert_eq!(run.stderr, "");
    }
}

#[test]
fn standard_output_gets_nothing_of_a_figure_that_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("false.toml", format!("{SMOKE}[[checks]]\nalways = 'frame < 69'"));
    for format in ["y4m", "gif", "csv"] {
        let run = sandbox.run(&["false.toml", "-o", "-", "--format", format]);
        assert_eq!((run.status, run.stdout.len()), (Some(1), 0), "{format}");
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = with_smoke();
    let mut command = sandbox.command(&["smoke.toml", "--frames", "500", "-o", "-", "--format", "y4m"]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut start = [0; 9];
    child.stdout.take().unwrap().read_exact(&mut start).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(&start, b"YUV4MPEG2");
    assert_eq!((output.status.code(), str::from_utf8(&output.stderr)), (Some(0), Ok("")));
}

#[test]
fn the_output_table_says_what_the_command_line_would() {
    let sandbox = with_smoke();
    let table = "formats = ['webp', 'pdf']\nscale = 2\nstart = 5\nevery = 3\nhold = 1\nloops = 2\n\
                 frame = 40\nstrobe = 10\nprint_width = '80mm'";
    sandbox.write("table.toml", format!("{SMOKE}[output]\n{table}"));
    let options = "--format webp,pdf --scale 2 --start 5 --every 3 --hold 1 --loops 2 --frame 40 --strobe 10";
    sandbox.ok(&["table.toml"]);
    sandbox.ok(&["smoke.toml", "--print-width", "80mm"].into_iter().chain(options.split(' ')).collect::<Vec<_>>());
    assert!(sandbox.read("out/table.webp") == sandbox.read("out/smoke.webp"));
    assert!(sandbox.read("out/table.pdf") == sandbox.read("out/smoke.pdf"));
    assert!(!sandbox.path("out/table.gif").exists());

    sandbox.ok(&["table.toml", "--format", "apng", "--loops", "5", "--scale", "1"]);
    let animation = DecodedAnimation::play(Format::Apng, &sandbox.read("out/table.apng"));
    assert_eq!((animation.plays, animation.pictures[0].dimensions()), (Some(5), (120, 90)), "the command line wins");
}

#[test]
fn options_for_stills_touch_only_stills() {
    let plain = scene(SMOKE, &[]);
    let for_print = scene(SMOKE, &["output.frame=9", "output.sheet=4", "output.print_width=5cm"]);
    for format in animations().chain([Format::Csv]) {
        assert!(bytes(&for_print, format) == bytes(&plain, format), "{format:?}");
    }
}

#[test]
fn every_format_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let formats: Vec<_> = all_formats().map(Format::extension).collect();
    let backgrounds = [("plain", "30"), ("clear", "'none'"), ("trails", "[0, 0, 40, 25]")];
    for (name, background) in backgrounds {
        sandbox.write("scene.toml", format!("background = {background}\n{SMOKE}blend = 'add'"));
        let render = |jobs: &str| {
            let folder = format!("{name}-{jobs}");
            let frames = format!("{name}-{jobs}/%03d.png");
            let common = ["scene.toml", "--frames", "130", "--frame", "90", "--scale", "2", "--jobs", jobs];
            sandbox.ok(&[&common[..], &["--format", &formats.join(","), "-o", &folder]].concat());
            sandbox.ok(&[&common[..], &["-o", &frames]].concat());
        };
        render("1");
        for jobs in ["2", "3", "16"] {
            render(jobs);
            let files = formats.iter().map(|format| format!("scene.{format}"));
            for file in files.chain((1..=130).map(|number| format!("{number:03}.png"))) {
                let [alone, shared] = ["1", jobs].map(|jobs| sandbox.read(&format!("{name}-{jobs}/{file}")));
                assert!(alone == shared, "{file} of `{name}` differs with --jobs {jobs}");
            }
        }
    }
}
