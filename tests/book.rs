//! A folder of scenes: rendering it, checking it, and its report and gallery.

mod common;

use std::fs::File;
use std::time::SystemTime;

use common::{Finished, Sandbox, decode_png, repo};
use image::RgbaImage;
use serde_json::{Value, json};

const HOUSE: &str = r#"
size = [60, 40]
frames = 5

[defaults.chick]
size = 20

[variants.print]
background = 255

[variants.large]
output.scale = 2
"#;

/// Three scenes in two folders, in one house style.
fn book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("scenes/_house.toml", HOUSE)
        .write("scenes/cover.toml", "extends = '_house.toml'\ntitle = 'Cover'\ndescription = 'A chick.'\n[chick]")
        .write("scenes/motion/_right.toml", "[chick]\nvel = [2, 0]")
        .write("scenes/motion/run.toml", "extends = ['../_house.toml', '_right.toml']")
        .write("scenes/motion/deep/fall.toml", "extends = '../../_house.toml'\n[chick]\nvel = [0, 2]");
    sandbox
}

/// The files below a folder, in order.
fn files(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let root = sandbox.path(folder);
    let entries = walkdir::WalkDir::new(&root).sort_by_file_name().into_iter().flatten();
    let name =
        |entry: walkdir::DirEntry| entry.path().strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    entries.filter(|entry| entry.file_type().is_file()).map(name).collect()
}

/// The last line of the messages, without its time.
fn summary(run: &Finished) -> &str {
    run.stderr.lines().last().unwrap().rsplit_once(" in ").unwrap().0
}

fn report(run: &Finished) -> Value {
    serde_json::from_slice(&run.stdout).unwrap()
}

fn gallery(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("out/index.html")).unwrap()
}

#[test]
fn a_folder_is_mirrored_without_its_parents_and_hidden_files() {
    let sandbox = book();
    sandbox.write("scenes/.drafts/idea.toml", "not a scene").write("scenes/notes.txt", "nor this");
    let run = sandbox.ok(&["scenes"]);
    assert_eq!(files(&sandbox, "out"), ["cover.gif", "index.html", "motion/deep/fall.gif", "motion/run.gif"]);
    assert_eq!((summary(&run), run.stderr.lines().count(), run.stdout.len()), ("3 figures: 3 written", 1, 0));
    assert!(
        sandbox.ok(&["scenes/motion/run.toml", "-o", "-", "--format", "gif"]).stdout
            == sandbox.read("out/motion/run.gif")
    );
}

#[test]
fn files_and_folders_mix() {
    let sandbox = book();
    sandbox.ok(&["scenes/cover.toml", "scenes/motion", "-o", "web", "--format", "webp,svg"]);
    let expected = ["cover.svg", "cover.webp", "deep/fall.svg", "deep/fall.webp", "index.html", "run.svg", "run.webp"];
    assert_eq!(files(&sandbox, "web"), expected);
}

#[test]
fn a_machine_can_take_one_folder_of_a_book() {
    let sandbox = book();
    sandbox.ok(&["scenes", "-o", "out"]);
    assert_eq!(summary(&sandbox.ok(&["scenes/motion", "-o", "out/motion", "--check"])), "2 figures: 2 unchanged");
}

#[test]
fn a_long_book_is_the_same_on_any_number_of_threads() {
    let sandbox = book();
    for seed in 0..30 {
        let text = format!("extends = '_house.toml'\nseed = {seed}\n[chick]\nvel = 'random_2d()'");
        sandbox.write(&format!("scenes/{seed}.toml"), text);
    }
    let alone = sandbox.ok(&["scenes", "--jobs", "1", "--json"]);
    let page = gallery(&sandbox);
    let written = String::from_utf8(alone.stdout).unwrap();
    let shared = sandbox.ok(&["scenes", "--jobs", "16", "--json"]);
    assert_eq!(summary(&shared), "33 figures: 33 unchanged");
    assert_eq!(String::from_utf8(shared.stdout).unwrap(), written.replace("\"written\"", "\"unchanged\""));
    assert_eq!(gallery(&sandbox), page);
}

#[test]
fn a_broken_scene_stops_nothing_else() {
    let sandbox = book();
    sandbox
        .write("scenes/a-typo.toml", "[chick]\nsise = 3")
        .write("scenes/false.toml", "[chick]\n[[checks]]\nalways = 'frame < 100'")
        .write("scenes/unwritable.toml", "frames = 1\n[chick]")
        .write("out/unwritable.gif/in the way", "")
        .write("out/false.gif", "the last good figure");
    let run = sandbox.run(&["scenes", "absent.toml"]);
    assert_eq!((run.status, summary(&run)), (Some(1), "3 figures: 3 written, 4 scenes failed"), "{}", run.stderr);
    for culprit in ["a-typo.toml", "false.toml", "unwritable.gif", "absent.toml"] {
        assert!(run.stderr.contains(culprit), "{culprit} is not in {}", run.stderr);
    }
    assert_eq!(sandbox.read("out/false.gif"), b"the last good figure");
    assert_eq!(files(&sandbox, "out").len(), 6, "nothing half-written is left");
}

#[test]
fn a_folder_with_no_scenes_is_a_failure() {
    let run = Sandbox::new().write("scenes/_house.toml", HOUSE).run(&["scenes"]);
    assert_eq!(run.status, Some(1));
    assert!(run.stderr.contains("there are no scenes in scenes"), "{}", run.stderr);
}

#[test]
fn the_settings_of_other_tools_are_not_scenes() {
    let sandbox = Sandbox::new();
    sandbox.write("a/book.toml", "[book]\ntitle = 'Forces'").write("a/pyproject.toml", "[tool.ruff]");
    sandbox.write("a/ramp/book.toml", "frames = 2\n[chick]").ok(&["a"]);
    assert_eq!(files(&sandbox, "out"), ["index.html", "ramp/book.gif"]);
}

#[test]
fn a_destination_that_is_shared_or_an_input_is_refused_before_any_work() {
    let sandbox = book();
    RgbaImage::new(2, 2).save(sandbox.path("scenes/logo.png")).unwrap();
    sandbox
        .write("scenes/logo.toml", "[[draw]]\ntype = 'image'\nfile = 'logo.png'")
        .write("more/cover.toml", "[chick]");
    let before = files(&sandbox, "");
    let refusals: [(&[&str], &str); 3] = [
        (&["scenes", "more"], "two figures would be written to"),
        (&["scenes", "-o", "one.gif"], "two figures would be written to"),
        (&["scenes", "-o", "scenes", "--format", "png"], "logo.png is an input"),
    ];
    for (arguments, reason) in refusals {
        let run = sandbox.run(arguments);
        assert!(run.status == Some(1) && run.stderr.contains(reason), "{run:?}");
        assert_eq!(files(&sandbox, ""), before);
    }
}

#[test]
fn each_variant_has_its_own_file() {
    let sandbox = book();
    sandbox.ok(&["scenes", "--variant", "print", "--variant", "large", "--format", "png"]);
    assert_eq!(files(&sandbox, "out/motion/deep"), ["fall.large.png", "fall.print.png"]);
    let [print, large] = ["print", "large"].map(|name| decode_png(&sandbox.read(&format!("out/cover.{name}.png"))));
    assert_eq!((print.width(), print.get_pixel(0, 0).0), (60, [255; 4]));
    assert_eq!((large.width(), large.get_pixel(0, 0).0), (120, [135, 206, 235, 255]));

    sandbox.ok(&["scenes/cover.toml", "--variant", "print", "--set", "background=0", "-o", "named.png"]);
    assert_eq!(decode_png(&sandbox.read("named.png")).get_pixel(0, 0).0, [0, 0, 0, 255], "the command line wins");
    let run = sandbox.run(&["scenes/cover.toml", "--variant", "prnt"]);
    assert!(run.status == Some(1) && run.stderr.contains("did you mean `print`?"), "{run:?}");
}

#[test]
fn each_language_is_a_render_of_its_own() {
    let sandbox = Sandbox::new();
    let text = "{ en = 'Moon', ru = 'Луна', ko = '달' }";
    sandbox.write("scenes/moon.toml", format!("title = {text}\nframes = 1\n[[draw]]\ntype = 'text'\ntext = {text}"));
    for (lang, title) in [("en", "Moon"), ("ru", "Луна"), ("ko", "달")] {
        let run = sandbox.ok(&["scenes", "--lang", lang, "--json"]);
        let figure = &report(&run)["figures"][0];
        assert_eq!((&figure["title"], &figure["status"]), (&json!(title), &json!("written")));
    }
}

#[test]
fn a_second_render_touches_no_file() {
    let sandbox = book();
    let render = || {
        sandbox.ok(&["scenes/cover.toml", "-o", "out/frames/%d.png"]);
        sandbox.ok(&["scenes", "--format", "gif,pdf,csv"])
    };
    render();
    let names = files(&sandbox, "out");
    let open = |name: &String| File::options().write(true).open(sandbox.path("out").join(name)).unwrap();
    names.iter().for_each(|name| open(name).set_modified(SystemTime::UNIX_EPOCH).unwrap());
    assert_eq!(summary(&render()), "9 figures: 9 unchanged");
    assert_eq!(files(&sandbox, "out"), names);
    for name in &names {
        assert_eq!(open(name).metadata().unwrap().modified().unwrap(), SystemTime::UNIX_EPOCH, "{name}");
    }
}

#[test]
fn check_names_each_missing_or_stale_figure_and_writes_nothing() {
    let sandbox = book();
    assert_eq!(summary(&sandbox.run(&["scenes", "--check"])), "3 figures: 3 missing");
    assert!(!sandbox.path("out").exists());
    sandbox.ok(&["scenes"]);
    assert_eq!(summary(&sandbox.ok(&["scenes", "--check"])), "3 figures: 3 unchanged");

    let longer = [sandbox.read("out/cover.gif"), vec![0]].concat();
    sandbox.write("out/cover.gif", &longer);
    std::fs::remove_file(sandbox.path("out/motion/run.gif")).unwrap();
    let run = sandbox.run(&["scenes", "--check", "--quiet"]);
    let expected = "stale: out/cover.gif (from scenes/cover.toml)\n\
                    missing: out/motion/run.gif (from scenes/motion/run.toml)\n\
                    to mend, run: chickrender scenes --quiet\n";
    assert_eq!((run.status, run.stderr.replace('\\', "/").as_str()), (Some(1), expected));
    assert!(sandbox.read("out/cover.gif") == longer && !sandbox.path("out/motion/run.gif").exists());
}

#[test]
fn check_fails_when_a_parent_a_font_or_an_image_changes() {
    let sandbox = book();
    let font = |name| std::fs::read(repo(&format!("assets/fonts/{name}.ttf"))).unwrap();
    let paint_logo = |gray| RgbaImage::from_pixel(9, 9, [gray, gray, gray, 255].into()).save(sandbox.path("logo.png"));
    paint_logo(0).unwrap();
    sandbox
        .write("house.ttf", font("DejaVuSans"))
        .write("scenes/text.toml", "frames = 1\nfonts = '../house.ttf'\n[[draw]]\ntype = 'text'\ntext = 'Wind'")
        .write("scenes/logo.toml", "frames = 1\n[[draw]]\ntype = 'image'\nfile = '../logo.png'")
        .ok(&["scenes"]);
    let changes: [(&dyn Fn(), &str); 3] = [
        (&|| _ = sandbox.write("scenes/motion/_right.toml", "[chick]\nvel = [3, 0]"), "run.gif"),
        (&|| _ = sandbox.write("house.ttf", font("LiberationSans-Bold")), "text.gif"),
        (&|| paint_logo(200).unwrap(), "logo.gif"),
    ];
    for (change, figure) in changes {
        change();
        let run = sandbox.run(&["scenes", "--check"]);
        assert_eq!((run.status, summary(&run)), (Some(1), "5 figures: 4 unchanged, 1 stale"));
        assert!(run.stderr.contains(figure), "{}", run.stderr);
        assert_eq!(summary(&sandbox.ok(&["scenes"])), "5 figures: 1 written, 4 unchanged");
    }
}

#[test]
#[cfg(unix)]
fn the_command_that_mends_works_as_printed() {
    let sandbox = book();
    let check = ["scenes", "--check", "-o", "Anna's рисунки $1", "--set", "chick.vel=[0.5, 0]", "--variant", "print"];
    let run = sandbox.run(&check);
    let mend = run.stderr.lines().find_map(|line| line.strip_prefix("to mend, run: ")).unwrap();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_chickrender")).parent().unwrap();
    let mut shell = std::process::Command::new("/bin/sh");
    assert!(
        shell.args(["-c", mend]).env("PATH", programs).current_dir(sandbox.path("")).output().unwrap().status.success()
    );
    sandbox.ok(&check);
}

#[test]
fn frames_left_over_are_reported_and_kept_and_fail_the_check() {
    let sandbox = book();
    sandbox.ok(&["scenes/cover.toml", "-o", "frames/%02d.png"]);
    let shorter = ["scenes/cover.toml", "-o", "frames/%02d.png", "--frames", "3"];
    assert!(sandbox.ok(&shorter).stderr.contains("2 frames, from"));
    assert_eq!(files(&sandbox, "frames").len(), 5);
    assert_eq!(sandbox.run(&[&shorter[..], &["--check"]].concat()).status, Some(1));
}

#[test]
fn json_reports_each_figure_and_each_failure() {
    let sandbox = book();
    let run = sandbox.write("typo.toml", "[chick]\nsise = 3").run(&["scenes/cover.toml", "typo.toml", "--json"]);
    let report = report(&run);
    let figure = json!({
        "scene": "scenes/cover.toml", "variant": null, "path": std::path::Path::new("out").join("cover.gif"),
        "format": "gif", "status": "written", "title": "Cover", "description": "A chick.",
        "width": 60, "height": 40, "bytes": sandbox.read("out/cover.gif").len(), "pictures": 5, "duration": 0.1,
        "notes": [], "leftovers": [],
    });
    assert_eq!((run.status, &report["ok"], &report["figures"]), (Some(1), &json!(false), &json!([figure])));
    assert_eq!(report["errors"][0]["scene"], "typo.toml");
    assert!(report["errors"][0]["message"].as_str().unwrap().contains("did you mean `size`?"));
}

#[test]
fn json_reports_a_batch_that_was_refused() {
    let run = book().run(&["scenes", "-o", "one.gif", "--json"]);
    assert_eq!((run.status, &report(&run)["ok"]), (Some(1), &json!(false)));
    assert!(report(&run)["errors"][0]["message"].as_str().unwrap().contains("two figures"));
}

#[test]
fn the_gallery_has_each_figure_with_its_source_and_a_line_to_copy() {
    let sandbox = book();
    sandbox.ok(&["scenes"]);
    let page = gallery(&sandbox);
    let parts = [
        "<h3>Cover</h3>",
        "![A chick.](cover.gif)",
        "title = 'Cover'",
        ">motion / deep</h2>",
        "![run](motion/run.gif)",
    ];
    for part in parts {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    assert_eq!(page.matches(r#"<img loading="lazy""#).count(), 3);
    assert!(!page.contains("://") && !page.contains(sandbox.path("").to_str().unwrap()), "it is self-contained");
}

#[test]
fn markup_in_a_title_stays_text() {
    let sandbox = Sandbox::new();
    let text =
        "title = '<script>alert(1)</script>'\ndescription = '\"><b> [a](b) <!-- gap -->'\nframes = 1\n[chick] # </pre>";
    sandbox.write("scenes/a&b/trick.toml", text).ok(&["scenes"]);
    let page = gallery(&sandbox);
    let parts = [
        "<h3>&lt;script&gt;alert(1)&lt;/script&gt;</h3>",
        r#"alt="&quot;&gt;&lt;b&gt; [a](b) &lt;!-- gap --&gt;""#,
        r"![&quot;\&gt;\&lt;b\&gt; \[a\](b) \&lt;!-- gap --\&gt;](a%26b/trick.gif)",
        ">a&amp;b</h2>",
    ];
    for part in parts {
        assert!(page.contains(part), "{part} is not in {page}");
    }
    assert_eq!(["<script>", "</pre>", "<b>"].map(|tag| page.matches(tag).count()), [1, 1, 0]);
}

#[test]
fn odd_paths_work_and_so_do_their_links() {
    let sandbox = Sandbox::new();
    let names = [
        ("глава 1/달", "%D0%B3%D0%BB%D0%B0%D0%B2%D0%B0%201/%EB%8B%AC"),
        ("v1.2 (50%d #1)", "v1.2%20%2850%25d%20%231%29"),
    ];
    for (name, link) in names {
        sandbox.write(&format!("моя 책/{name}.toml"), "frames = 1\n[chick]").ok(&["моя 책"]);
        assert!(sandbox.read(&format!("out/{name}.gif")).starts_with(b"GIF89a"));
        assert!(gallery(&sandbox).contains(&format!(r#"src="{link}.gif""#)), "{name}");
    }
}

#[test]
fn an_authors_own_page_is_kept() {
    let sandbox = book();
    let run = sandbox.write("out/index.html", "my course").ok(&["scenes"]);
    assert_eq!(gallery(&sandbox), "my course");
    assert!(run.stderr.contains("there is no gallery"), "{}", run.stderr);
}
