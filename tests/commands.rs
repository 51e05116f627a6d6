//! The commands other than rendering, the help, and the exit statuses.

mod common;
mod commands {
    mod preview;
}

use chickrender::{Format, Loader};
use common::{Sandbox, bytes, repo};

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

#[test]
fn new_writes_a_commented_starter_that_renders() {
    let sandbox = Sandbox::new();
    let quoted = if cfg!(windows) { "\"my book/hop.toml\"" } else { "'my book/hop.toml'" };
    assert!(sandbox.ok(&["new", "my book/hop.toml"]).stderr.contains(&format!("chickrender watch {quoted}")));
    assert!(text(sandbox.read("my book/hop.toml")).starts_with('#'));
    sandbox.ok(&["my book/hop.toml"]);
    assert!(sandbox.read("out/hop.gif").starts_with(b"GIF89a"));
}

#[test]
fn new_writes_a_lesson_around_a_sketch() {
    let sandbox = Sandbox::new();
    sandbox.ok(&["new", "book/one (a).md"]);
    sandbox.ok(&["new", "book/two.md", "--from", "tree"]);
    sandbox.ok(&["new", "tree.js", "--from", "tree"]);
    sandbox.ok(&["book", "tree.js", "--frames", "3"]);
    assert!(sandbox.read("book/figures/one--a-.gif").starts_with(b"GIF89a"));
    assert!(text(sandbox.read("book/two.md")).contains(&text(sandbox.read("tree.js"))));
}

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.toml", "my work");
    for arguments in [&["new", "mine.toml"][..], &["new", "mine.toml", "--from", "gravity/jump"]] {
        let run = sandbox.run(arguments);
        assert!(run.status == Some(1) && run.stderr.contains("exists already"), "{run:?}");
        assert_eq!(sandbox.read("mine.toml"), b"my work");
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
    }
}

/// All go into one folder, so that parents with the same name meet.
#[test]
fn every_example_renders_the_same_outside_the_repository() {
    let sandbox = Sandbox::new();
    let scenes = repo("scenes");
    let paths = walkdir::WalkDir::new(&scenes).sort_by_file_name().into_iter().map(|entry| entry.unwrap().into_path());
    let names = paths.filter_map(|path| {
        let name = path.strip_prefix(&scenes).unwrap().to_str().unwrap().replace('\\', "/");
        name.strip_suffix(".toml").filter(|name| !name.starts_with('_') && !name.contains("/_")).map(String::from)
    });
    let names: Vec<_> = names.collect();
    assert!(names.len() > 30);
    for name in names {
        let copy = format!("{}.toml", name.replace('/', "-"));
        let original = scenes.join(format!("{name}.toml"));
        sandbox.ok(&["new", &copy, "--from", &name]);
        let paths = [sandbox.path(&copy), original];
        let [copy, original] = paths.each_ref().map(|path| Loader::new().load(path).unwrap());
        assert!(copy.inputs().iter().all(|input| input.parent() == paths[0].parent()), "{name} reaches outside");
        assert!(bytes(&copy, Format::Gif) == bytes(&original, Format::Gif), "{name}");
        let [copy, original] = paths.map(|path| {
            let source = std::fs::read_to_string(path).unwrap();
            source.lines().filter(|line| line.starts_with('#')).collect::<String>()
        });
        assert_eq!(copy, original, "the comments of {name}");
    }
}

#[test]
fn an_examples_parents_are_shared_if_the_same_and_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.write("_fall.toml", "my work");
    assert!(sandbox.ok(&["new", "a.toml", "--from", "gravity/jump"]).stderr.contains("wrote _fall-2.toml"));
    assert_eq!(sandbox.read("_fall.toml"), b"my work");
    assert_eq!(sandbox.ok(&["new", "b.toml", "--from", "jump"]).stderr.lines().count(), 1);
    assert_eq!(sandbox.read("a.toml"), sandbox.read("b.toml"));
    assert_eq!(sandbox.ok(&["validate", "."]).stderr, "2 scenes valid\n");
}

#[test]
fn an_unknown_example_gets_the_list() {
    let sandbox = Sandbox::new();
    let run = sandbox.run(&["new", "a.toml", "--from", "nothing"]);
    assert!(run.status == Some(1) && run.stderr.contains("gravity/fall") && !run.stderr.contains("_looks"), "{run:?}");
    assert!(!sandbox.path("a.toml").exists());
}

#[test]
fn validate_runs_the_checks_and_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("good.toml", "[chick]\n[variants.short]\nframes = 3");
    sandbox.write("false.toml", "extends = 'good.toml'\n[[checks]]\nalways = 'frame < 77'");
    assert_eq!(sandbox.ok(&["validate", "good.toml"]).stderr, "1 scene valid\n");
    let run = sandbox.run(&["validate", "."]);
    assert!(run.status == Some(1) && run.stderr.contains("frame 77"), "{run:?}");
    assert!(run.stderr.ends_with("1 scene valid, 1 scene failed\n"), "{run:?}");
    sandbox.ok(&["validate", ".", "--variant", "short"]);
    sandbox.ok(&["validate", ".", "--frames", "76"]);
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn the_schema_describes_every_key() {
    let schema: serde_json::Value = serde_json::from_slice(&Sandbox::new().ok(&["schema"]).stdout).unwrap();
    assert_eq!(schema["properties"]["fps"]["default"], 50);
    let tables = ["", "/properties/chick", "/properties/output", "/properties/forces/items", "/definitions/shape"];
    for table in tables.map(|pointer| schema.pointer(pointer).unwrap()) {
        assert_eq!(table["additionalProperties"], false);
        for (key, property) in table["properties"].as_object().unwrap() {
            assert!(property["description"].as_str().is_some_and(|text| !text.is_empty()), "{key}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = text(Sandbox::new().ok(&["completions", shell]).stdout);
        assert!(["chickrender", "watch", "print-width"].iter().all(|word| script.contains(word)), "{shell}");
    }
}

#[test]
fn help_opens_with_examples_that_work() {
    let sandbox = Sandbox::new();
    let help = text(sandbox.ok(&["--help"]).stdout);
    sandbox.write("scenes/smoke.toml", "size = [40, 40]\n[chick]");
    sandbox.write("lesson.md", "<!-- chickrender scene extends = 'scenes/smoke.toml' -->\n![](smoke.gif)");
    let examples: Vec<_> =
        help.strip_prefix("Examples:\n").unwrap().lines().take_while(|line| !line.is_empty()).collect();
    assert!(examples.len() >= 5);
    // `watch` would never end.
    for example in examples.iter().filter(|example| !example.contains("chickrender watch")) {
        // A remark follows two spaces.
        let command = example.trim().split("  ").next().unwrap();
        sandbox.ok(&command.split(' ').skip(1).collect::<Vec<_>>());
    }
    assert_eq!(text(sandbox.ok(&["--version"]).stdout), format!("chickrender {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn every_option_is_in_the_docs() {
    let page = std::fs::read_to_string(repo("docs/command-line.md")).unwrap();
    for command in [&["--help"][..], &["watch", "--help"], &["new", "--help"], &["validate", "--help"]] {
        let help = text(Sandbox::new().ok(command).stdout);
        let words = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(page.contains(option), "{option} is not in docs/command-line.md");
        }
    }
}

#[test]
fn wrong_usage_is_status_2_and_a_failure_is_1() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "frames = 2\n[chick]").write("typo.toml", "[chik]");
    let cases = [
        ("", 2),
        ("a.toml --colour red", 2),
        ("a.toml --jobs 0", 2),
        ("a.toml --scale 0", 2),
        ("a.toml --quality 101", 2),
        ("a.toml --strobe 2 --sheet 2", 2),
        ("a.toml --format avi", 2),
        ("a.toml -o a.avi", 2),
        ("a.toml -o a.gif --format pdf", 2),
        ("a.toml -o %d.gif", 2),
        ("a.toml -o -", 2),
        ("a.toml -o - --format gif --json", 2),
        ("a.toml -o - --format gif --check", 2),
        ("completions dos", 2),
        ("new", 2),
        ("new a.html", 2),
        ("absent.toml", 1),
        ("typo.toml", 1),
        ("a.toml --set chick.sise=3", 1),
        ("a.toml --frame 3 -o a.png", 1),
        ("a.toml -o a.toml/a.gif", 1),
        ("a.toml --check", 1),
        ("validate typo.toml", 1),
        ("watch absent.toml", 1),
    ];
    for (line, status) in cases {
        let run = sandbox.run(&line.split_whitespace().collect::<Vec<_>>());
        assert!(run.status == Some(status) && run.stdout.is_empty() && !run.stderr.is_empty(), "{line}: {run:?}");
    }
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 2);
}

#[test]
fn one_figure_gets_one_line_and_quiet_gets_none() {
    let sandbox = Sandbox::new();
    let run = sandbox.write("a.toml", "frames = 25\n[chick]").ok(&["a.toml", "-o", "a.gif"]);
    assert!(run.stderr.starts_with("a.gif: written (400 x 400, 0.5 s, ") && run.stderr.lines().count() == 1, "{run:?}");
    assert_eq!(sandbox.ok(&["a.toml", "--quiet"]).stderr, "");
}

#[test]
fn the_numbers_of_a_bare_sketch_are_said_to_need_probes() {
    let sandbox = Sandbox::new();
    assert!(sandbox.write("a.js", "function draw() {}").ok(&["a.js", "-o", "a.csv"]).stderr.contains("[[probes]]"));
    sandbox.write("a.toml", "sketch.files = 'a.js'\nprobes = [{ name = 'dot', pos = ['1', '2'] }]");
    assert!(!sandbox.ok(&["a.toml", "-o", "a.csv"]).stderr.contains("[[probes]]"));
}

#[test]
fn an_option_for_stills_does_not_pass_in_silence_without_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "[chick]");
    assert!(sandbox.ok(&["a.toml", "--strobe", "10", "-o", "a.gif"]).stderr.contains("--strobe is for stills"));
    assert!(!sandbox.ok(&["a.toml", "--strobe", "10", "-o", "a.gif", "-o", "a.png"]).stderr.contains("for stills"));
}
