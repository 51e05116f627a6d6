//! Variants that are combined with `+`.

mod common;

use chickrender::{Format, Loader};
use common::{Sandbox, bytes, decode_png, scene};

const SCENE: &str = "size = [40, 40]\nframes = 2\nbackground = 200\nchick.size = 10\n\
                     variants.print = { background = 255, size = [60, 60] }\nvariants.dark.background = 20\n";

/// The width of a PNG, and the gray of its corner.
fn looks(png: &[u8]) -> (u32, u8) {
    let picture = decode_png(png);
    (picture.width(), picture.get_pixel(2, 2)[0])
}

fn in_variant(more: &str, name: &str) -> Result<(u32, u8), String> {
    let scene = Loader::new().variant(name).parse(&format!("{SCENE}{more}")).map_err(|error| error.to_string())?;
    Ok(looks(&bytes(&scene, Format::Png)))
}

#[test]
fn they_are_applied_in_order_and_before_overrides() {
    assert_eq!(in_variant("", "print+dark"), Ok((60, 20)));
    assert_eq!(in_variant("", "dark+print"), Ok((60, 255)));
    let overridden = Loader::new().set("background=7").variant("print+dark").parse(SCENE).unwrap();
    let written_out = scene(SCENE, &["background=7", "size=[60, 60]"]);
    assert!(bytes(&overridden, Format::Png) == bytes(&written_out, Format::Png));
}

#[test]
fn a_variant_whose_name_holds_a_plus_wins() {
    assert_eq!(in_variant("variants.'print+dark'.background = 90", "print+dark"), Ok((40, 90)));
    assert_eq!(in_variant("variants.'c++'.background = 90", "c++"), Ok((40, 90)));
    assert_eq!(in_variant("variants.'c++'.background = 90", "print+c++"), Ok((60, 90)));
    assert_eq!(in_variant("variants.'c++'.background = 90", "c+++dark"), Ok((40, 20)));
    let overlapping = "variants.'dark+print'.background = 1\nvariants.'print+a4'.size = [70, 70]";
    assert_eq!(in_variant(overlapping, "dark+print+a4"), Ok((70, 20)));
}

#[test]
fn a_wrong_combination_is_explained() {
    for (name, cause, cure) in [
        ("print+drak", "has no variant `drak`, which `print+drak` names", "did you mean `dark`?"),
        ("prnt+dark", "has no variant `prnt`, which `prnt+dark` names", "did you mean `print`?"),
        ("print+", "`print+` has a `+` with no variant on one side", "as in print+dark"),
        ("+dark", "`+dark` has a `+` with no variant on one side", "as in print+dark"),
        ("dark+print+dark", "names the variant `dark` twice", "name it once"),
        ("print,dark", "has no variant `print,dark`", "write print+dark to combine them"),
    ] {
        let error = in_variant("", name).unwrap_err();
        assert!(error.contains(cause) && error.contains(cure), "{error}");
    }
}

#[test]
fn a_panel_from_another_file_takes_the_parts_that_it_has() {
    let sandbox = Sandbox::new();
    sandbox.write("other.toml", "size = [30, 30]\nchick.size = 5\nvariants.dark.background = 33");
    sandbox.write("a.toml", "panels = [{ scene = 'other.toml' }]\n[variants.print]\n[variants.dark]");
    sandbox.ok(&["a.toml", "--variant", "print+dark", "-o", "a.png"]);
    assert_eq!(looks(&sandbox.read("a.png")), (30, 33));
}

#[test]
fn a_combination_names_its_files_and_its_card() {
    let sandbox = Sandbox::new();
    sandbox.write("book/a.toml", SCENE);
    sandbox.write("book/b.md", format!("<!-- chickrender scene\n{SCENE}-->\n![A chick](b.png)\n"));
    let arguments = ["book", "--format", "png", "--variant", "print+dark", "--variant", "dark+print"];
    let check = [&arguments[..], &["--check"]].concat();
    assert!(sandbox.run(&check).stderr.contains("a.print+dark.png"));
    sandbox.ok(&arguments);
    sandbox.ok(&check);
    sandbox.ok(&["validate", "book", "--variant", "print+dark"]);
    let files = ["out/a.print+dark.png", "out/a.dark+print.png", "book/b.print+dark.png"];
    assert_eq!(files.map(|file| looks(&sandbox.read(file))), [(60, 20), (60, 255), (60, 20)]);
    let gallery = String::from_utf8(sandbox.read("out/index.html")).unwrap();
    assert!(gallery.contains(r#"src="a.print%2Bdark.png""#) && gallery.contains(">print+dark</span>"));

    let twice = sandbox.run(&["book/a.toml", "--variant", "print+dark", "--variant", "print+dark"]);
    assert!(twice.stderr.contains("two figures would be written to") && twice.status != Some(0), "{}", twice.stderr);
}
