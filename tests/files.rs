//! Whatever goes wrong, no figure is left half written, and no file is lost.

#![cfg(unix)]

mod common;

use std::collections::BTreeMap;
use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus, Output, Stdio};
use std::time::{Duration, SystemTime};

use common::Sandbox;
use walkdir::WalkDir;

const SCENE: &str =
    "frames = 3\nsize = [200, 200]\n[chick]\nvel = [3, 0]\n[[emitters]]\nrate = 9\nvel = \"random_2d() * 9\"\n";
const FRAMES: &str = "out/%02d.png";
/// An animation, a still and a sequence.
const OUTPUTS: [&str; 3] = ["out/a.gif", "out/a.svg", FRAMES];

/// A folder with a scene, and with its figure from another seed.
fn with_old(output: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SCENE).ok(&["a.toml", "-o", output, "--seed=7"]);
    sandbox
}

/// Each file below `out` with its bytes, and each folder with none.
fn contents(sandbox: &Sandbox) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = WalkDir::new(sandbox.path("out")).min_depth(1).into_iter().map(Result::unwrap);
    entries.map(|entry| (entry.file_name().to_string_lossy().into(), fs::read(entry.path()).ok())).collect()
}

fn mode(sandbox: &Sandbox, name: &str) -> u32 {
    fs::metadata(sandbox.path(name)).unwrap().mode() & 0o777
}

fn set_mode(sandbox: &Sandbox, name: &str, mode: u32) {
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(mode)).unwrap();
}

/// Renders after a line of shell, which may set a limit or a mask.
fn render_after(sandbox: &Sandbox, shell: &str, output: &str) -> Output {
    let script = format!("{shell} && exec \"$@\"");
    let arguments = ["-c", &script, "sh", env!("CARGO_BIN_EXE_chickrender"), "a.toml", "-o", output];
    Command::new("sh").args(arguments).current_dir(sandbox.path("")).output().unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, words: &str) {
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && report.contains(words), "{}: {report}", output.status);
}

#[track_caller]
fn assert_refused(sandbox: &Sandbox, arguments: &[&str], words: &str) {
    assert_fails(&sandbox.command(arguments).output().unwrap(), words);
}

#[test]
fn a_failed_check_leaves_the_old_figure() {
    for output in OUTPUTS.into_iter().chain(["out/a.csv"]) {
        let sandbox = with_old(output);
        let old = contents(&sandbox);
        sandbox.write("a.toml", format!("{SCENE}[[checks]]\nalways = \"frame < 100\""));
        assert_refused(&sandbox, &["a.toml", "-o", output, "--frames=100", "--frame=1"], "at frame 100");
        assert!(contents(&sandbox) == old, "{output}");
    }
}

#[test]
fn a_failed_check_sends_nothing_down_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", format!("{SCENE}[[checks]]\nalways = \"frame < 100\""));
    for format in ["csv", "y4m"] {
        let run = sandbox.run(&["a.toml", "-o", "-", "--format", format, "--frames=100"]);
        assert_eq!((run.status, run.stdout.len()), (Some(1), 0));
    }
}

#[test]
fn a_full_disk_leaves_the_old_figure() {
    for output in OUTPUTS {
        let sandbox = with_old(output);
        let old = contents(&sandbox);
        // A limit on the size of files fails a write part of the way through, as a full disk does.
        assert_fails(&render_after(&sandbox, "trap '' XFSZ && ulimit -f 1", output), "free some space");
        assert!(contents(&sandbox) == old, "{output}");
    }
}

#[test]
fn a_read_only_folder_is_reported_and_left_alone() {
    const NOBODY: u32 = 65_534;
    for output in OUTPUTS {
        let sandbox = with_old(output);
        let old = contents(&sandbox);
        // Root may write anywhere, so it runs the program as another user, from where that user can.
        let copy = Command::new("cp").arg(env!("CARGO_BIN_EXE_chickrender")).arg(sandbox.path("program")).status();
        assert!(copy.unwrap().success());
        let mut command = Command::new(sandbox.path("program"));
        if fs::metadata(sandbox.path("a.toml")).unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        for name in ["", "program", "a.toml"] {
            set_mode(&sandbox, name, 0o755);
        }
        set_mode(&sandbox, "out", 0o555);
        let run = command.args(["a.toml", "-o", output]).current_dir(sandbox.path("")).output().unwrap();
        set_mode(&sandbox, "out", 0o755);
        assert_fails(&run, "make the folder writable");
        assert!(contents(&sandbox) == old, "{output}");
    }
}

/// Starts a render that would run for very long, and signals it once it is writing.
fn interrupt(sandbox: &Sandbox, output: &str, signal: &str) -> ExitStatus {
    let entries = || fs::read_dir(sandbox.path("out")).unwrap().count();
    let before = entries();
    let mut child =
        sandbox.command(&["a.toml", "-o", output, "--frames=1000000"]).stderr(Stdio::null()).spawn().unwrap();
    while entries() == before {
        assert!(child.try_wait().unwrap().is_none(), "it ended before it wrote anything");
        std::thread::sleep(Duration::from_millis(2));
    }
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {}", child.id())]).status().unwrap().success());
    child.wait().unwrap()
}

#[test]
fn ctrl_c_leaves_the_old_figure_and_no_temporary_file() {
    for (output, signal, number) in [("out/a.gif", "INT", 2), (FRAMES, "INT", 2), ("out/a.csv", "TERM", 15)] {
        let sandbox = with_old(output);
        let old = contents(&sandbox);
        assert_eq!(interrupt(&sandbox, output, signal).signal(), Some(number));
        assert!(contents(&sandbox) == old, "{output}");
    }
}

#[test]
fn a_kill_leaves_the_old_figure_and_does_not_hinder_the_next_run() {
    for output in ["out/a.gif", FRAMES] {
        let sandbox = with_old(output);
        assert_eq!(interrupt(&sandbox, output, "KILL").code(), None);
        sandbox.ok(&["a.toml", "-o", output, "--seed=7", "--check"]);
        sandbox.ok(&["a.toml", "-o", output]);
        sandbox.ok(&["a.toml", "-o", output, "--check"]);
    }
}

#[test]
fn new_files_follow_the_umask_and_old_ones_keep_their_permissions() {
    for (output, file) in [("out/a.gif", "out/a.gif"), (FRAMES, "out/02.png")] {
        for (umask, modes) in [("umask 022", (0o755, 0o644)), ("umask 007", (0o770, 0o660))] {
            let sandbox = Sandbox::new();
            assert!(render_after(sandbox.write("a.toml", SCENE), umask, output).status.success());
            assert_eq!((mode(&sandbox, "out"), mode(&sandbox, file)), modes);
        }
        let sandbox = with_old(output);
        let old = sandbox.read(file);
        set_mode(&sandbox, file, 0o640);
        sandbox.ok(&["a.toml", "-o", output]);
        assert!(mode(&sandbox, file) == 0o640 && sandbox.read(file) != old);
    }
}

#[test]
fn a_file_whose_bytes_would_not_change_is_not_touched() {
    for (output, file) in [("out/a.gif", "out/a.gif"), (FRAMES, "out/02.png")] {
        let sandbox = with_old(output);
        let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
        for name in [file, "out"] {
            File::open(sandbox.path(name)).unwrap().set_modified(long_ago).unwrap();
        }
        assert!(sandbox.ok(&["a.toml", "-o", output, "--seed=7"]).stderr.contains("unchanged"));
        for name in [file, "out"] {
            assert_eq!(fs::metadata(sandbox.path(name)).unwrap().modified().unwrap(), long_ago);
        }
    }
}

#[test]
fn an_old_file_that_starts_like_the_new_one_is_still_replaced() {
    let sandbox = with_old("out/a.csv");
    let render = || sandbox.ok(&["a.toml", "-o", "out/a.csv", "--frames=60"]);
    render();
    let whole = sandbox.read("out/a.csv");
    for old in [whole[..whole.len() - 1].to_vec(), [&whole[..], b"more"].concat(), Vec::new()] {
        sandbox.write("out/a.csv", old);
        render();
        assert!(sandbox.read("out/a.csv") == whole);
    }
}

#[test]
fn a_symbolic_link_is_written_through() {
    for (output, link) in [("out/a.gif", "out/a.gif"), (FRAMES, "out/02.png")] {
        for target in ["../site/old", "../site/not-yet"] {
            let sandbox = with_old(output);
            let expected = sandbox.read(link);
            fs::remove_file(sandbox.write("site/old", "old").path(link)).unwrap();
            symlink(target, sandbox.path(link)).unwrap();
            sandbox.ok(&["a.toml", "-o", output, "--seed=7"]);
            assert!(sandbox.path(link).is_symlink() && sandbox.read(&format!("out/{target}")) == expected);
        }
    }
}

#[test]
fn a_link_that_leads_nowhere_but_to_itself_is_reported() {
    let sandbox = with_old("out/a.gif");
    symlink("loop.gif", sandbox.path("out/loop.gif")).unwrap();
    assert_refused(&sandbox, &["a.toml", "-o", "out/loop.gif"], "cannot write out/loop.gif");
    assert!(sandbox.path("out/loop.gif").is_symlink());
}

#[test]
fn a_special_file_is_written_through() {
    let sandbox = with_old("out/a.gif");
    let pipe = sandbox.path("pipe.gif");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read(pipe).unwrap());
    sandbox.ok(&["a.toml", "-o", "pipe.gif", "--seed=7"]);
    assert!(fs::metadata(sandbox.path("pipe.gif")).unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap() == sandbox.read("out/a.gif"));

    let run = sandbox.ok(&["a.toml", "-o", "/dev/fd/1", "--format=gif", "--seed=7"]);
    assert!(run.stdout == sandbox.read("out/a.gif"));
}

#[test]
fn a_folder_in_the_way_stops_a_sequence_before_any_frame_is_replaced() {
    let sandbox = with_old(FRAMES);
    fs::remove_file(sandbox.path("out/03.png")).unwrap();
    let old = contents(sandbox.write("out/03.png/notes", "mine"));
    assert_refused(&sandbox, &["a.toml", "-o", FRAMES], "cannot write out/03.png");
    assert!(contents(&sandbox) == old);
}

#[test]
fn an_input_is_never_overwritten() {
    let sandbox = with_old(FRAMES);
    sandbox
        .write("out/b.toml", "frames = 3\nextends = \"../a.toml\"\ndraw = [{ type = \"image\", file = \"02.png\" }]");
    symlink("a.toml", sandbox.path("link.gif")).unwrap();
    let old = contents(&sandbox);
    for output in ["out/02.png", "out/../out/02.png", FRAMES, "link.gif"] {
        assert_refused(&sandbox, &["out/b.toml", "-o", "out/first.svg", "-o", output], "is an input");
    }
    assert_refused(&sandbox, &["out/b.toml", "-o", "out/b.toml", "--format=csv"], "is an input");
    assert!(contents(&sandbox) == old && sandbox.read("a.toml") == SCENE.as_bytes());
}

/// A folder whose `hen.toml` would be rendered over the image `hen.png`, beside these other files.
fn with_hen(others: &[(&str, &[u8])]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("out/hen.toml", "frames = 1\n[chick]");
    image::RgbaImage::new(2, 2).save(sandbox.path("out/hen.png")).unwrap();
    others.iter().for_each(|(name, content)| _ = sandbox.write(&format!("out/{name}"), content));
    sandbox
}

#[test]
fn a_file_that_a_scene_names_is_never_overwritten_though_it_was_not_read() {
    let image = "[[draw]]\ntype = \"image\"\nfile = \"hen.png\"\n";
    let in_utf16: Vec<_> = image.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let covers = [
        format!("{image}poss = [0, 0]").into_bytes(),
        image.replace("file", "fiel").into(),
        image.replace("\"hen.png\"", "hen.png # the cover").into(),
        image.replace("\"hen.png\"", "“./hen.png”").into(),
        image.replace("png\"", "png").into(),
        in_utf16,
        b"extends = \"_art.toml\"\nframes = 1,5".into(),
        b"extends = [\"_missing.toml\", \"_art.toml\"]".into(),
        b"[chick]\n[looks]\nunworn = { type = \"image\", file = \"hen.png\" }".into(),
        b"[chick]\n[variants.print]\ndraw = [{ type = \"image\", file = \"hen.png\" }]".into(),
        b"[chick]\n[variants.both]\npanels = [{}, { scene = \"_art.toml\" }]".into(),
    ];
    for cover in covers {
        println!("{}", String::from_utf8_lossy(&cover));
        let sandbox = with_hen(&[("cover.toml", &cover), ("_art.toml", image.as_bytes())]);
        let old = contents(&sandbox);
        assert_refused(&sandbox, &["out", "-o", "out", "--format=png"], "hen.png is an input");
        assert!(contents(&sandbox) == old);
    }
}

#[test]
fn a_file_that_a_scene_only_speaks_of_may_be_its_figure() {
    let sandbox = with_hen(&[("cover.toml", b"title = \"hen.png\"\n[chick] # beside \"hen.png\"")]);
    let old = sandbox.read("out/hen.png");
    sandbox.ok(&["out", "-o", "out", "--format=png"]);
    assert!(sandbox.read("out/hen.png") != old);
}

#[test]
fn a_stream_that_the_shell_opened_keeps_what_was_written_to_it() {
    let sandbox = Sandbox::new();
    let rows = sandbox.write("a.toml", SCENE).ok(&["a.toml", "-o", "-", "--format=csv"]).stdout;
    symlink("/dev/stdout", sandbox.path("link.csv")).unwrap();
    let render = "\"$0\" a.toml --quiet --format=csv -o";
    for script in [
        format!("echo first > log; {render} /dev/stdout >> log; echo last >> log"),
        format!("echo first > log; {render} /dev/stderr 2>> log; echo last >> log"),
        format!("echo first > log; {render} /dev/fd/3 3>> log; echo last >> log"),
        format!("echo first > log; {render} link.csv >> log; echo last >> log"),
        format!("{{ echo first; {render} /dev/stdout; echo last; }} > log"),
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-ec", &script, env!("CARGO_BIN_EXE_chickrender")]).current_dir(sandbox.path(""));
        assert!(shell.status().unwrap().success(), "{script}");
        assert!(sandbox.read("log") == [b"first\n", &rows[..], b"last\n"].concat(), "{script}");
    }
}

#[test]
fn a_destination_that_two_figures_share_is_refused_before_any_work() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", SCENE).write("more/a.toml", SCENE);
    let cases: [&[&str]; 4] = [
        &["a.toml", "more/a.toml", "-o", "out"],
        &["a.toml", "more/a.toml", "-o", FRAMES],
        &["a.toml", "-o", "out/a.gif", "-o", "./out/a.gif"],
        &["a.toml", "-o", FRAMES, "-o", "out/03.png"],
    ];
    for arguments in cases {
        assert_refused(&sandbox, arguments, "two figures would be written");
        assert!(!sandbox.path("out").exists());
    }
}

#[test]
fn leftover_frames_are_reported_and_kept_and_fail_a_check() {
    let sandbox = with_old(FRAMES);
    let shorter = ["a.toml", "-o", FRAMES, "--frames=2", "--check"];
    assert!(sandbox.ok(&shorter[..4]).stderr.contains("out/03.png is left over"));
    assert_refused(&sandbox, &shorter, "out/03.png is left over");
    fs::remove_file(sandbox.path("out/03.png")).unwrap();
    sandbox.ok(&shorter);
}

#[test]
fn a_check_writes_nothing() {
    for output in OUTPUTS {
        let sandbox = with_old(output);
        let old = contents(&sandbox);
        assert_refused(&sandbox, &["a.toml", "-o", output, "--check"], "stale");
        assert_refused(&sandbox, &["a.toml", "-o", &format!("new/{output}"), "--check"], "missing");
        assert!(contents(&sandbox) == old && !sandbox.path("new").exists());
    }
}
