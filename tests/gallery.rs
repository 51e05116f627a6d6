//! A gallery stays true to its folder, whichever part of a book a run renders. `.ci/outside` opens it in a browser.

mod common;

use common::Sandbox;

fn scene(title: &str) -> String {
    format!("title = '{title}'\nsize = [40, 40]\nframes = 2\n[chick]")
}

fn book() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("book/one/a.toml", scene("A")).write("book/two/b.toml", scene("B")).ok(&["book"]);
    sandbox
}

fn page(sandbox: &Sandbox, folder: &str) -> String {
    String::from_utf8(sandbox.read(&format!("{folder}/index.html"))).unwrap()
}

/// Each card's title, with its marks, and the formats of its old files.
fn cards(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let between = |text: &str, start, end| text.split_once(start).unwrap().1.split_once(end).unwrap().0.to_owned();
    let card = |html: &str| {
        let files = html.split("<a href=").filter(|link| link.split("</a>").next().unwrap().contains("<mark>"));
        let mut words = vec![between(html, "<h3>", "</h3>"), between(html, "class=\"", "\"")];
        words.extend(files.map(|link| between(link, ">", " ")));
        words.retain(|word| !word.is_empty());
        words.join(" ")
    };
    page(sandbox, folder).split("<article ").skip(1).map(card).collect()
}

#[test]
fn a_page_is_the_same_however_the_book_was_divided() {
    let whole = book();
    let parts = Sandbox::new();
    parts.write("book/two/b.toml", scene("B")).ok(&["book"]);
    parts.write("book/one/a.toml", scene("Draft")).ok(&["book/one", "-o", "out/one"]);
    parts.write("book/one/a.toml", scene("A")).ok(&["book/one/a.toml", "-o", "out/one/a.gif"]);
    assert_eq!(page(&parts, "out"), page(&whole, "out"));
    assert_eq!(cards(&parts, "out/one"), ["A"]);
}

#[test]
fn a_sub_folder_rendered_into_the_top_drops_nothing() {
    let sandbox = book();
    sandbox.ok(&["book/two"]);
    assert_eq!(cards(&sandbox, "out"), ["B", "A", "B"]);
}

#[test]
fn a_file_is_old_while_its_scene_or_a_parent_differs() {
    let sandbox = book();
    sandbox.write("book/one/a.toml", format!("extends = '_house.toml'\n{}", scene("A")));
    sandbox.write("book/one/_house.toml", "background = 0").ok(&["book", "--format", "gif,pdf"]);
    sandbox.write("book/one/_house.toml", "background = 9").ok(&["book"]);
    assert_eq!(cards(&sandbox, "out"), ["A pdf", "B"]);
    sandbox.write("book/one/_house.toml", "background = 0").ok(&["book"]);
    assert_eq!(cards(&sandbox, "out"), ["A", "B"]);
}

#[test]
fn files_and_scenes_that_are_changed_or_deleted_are_noticed() {
    let sandbox = book();
    sandbox.write("more/c.toml", scene("C")).write("out/two/b.gif", "GIF89a");
    std::fs::remove_file(sandbox.path("book/one/a.toml")).unwrap();
    sandbox.ok(&["more"]);
    assert_eq!(cards(&sandbox, "out"), ["C", "A old", "B old gif"]);
    std::fs::remove_file(sandbox.path("out/one/a.gif")).unwrap();
    sandbox.ok(&["book"]);
    assert_eq!(cards(&sandbox, "out"), ["C", "B"]);
}

#[test]
fn a_failure_stays_until_its_scene_is_rendered_again() {
    let sandbox = book();
    sandbox.write("book/one/a.toml", scene("New") + "\n[[checks]]\nalways = 'frame < 2'");
    assert_eq!(sandbox.run(&["book/one/a.toml", "-o", "out/one"]).status, Some(1));
    sandbox.ok(&["book/two", "-o", "out/two"]);
    assert_eq!(cards(&sandbox, "out"), ["A old failed gif", "B"]);
    sandbox.write("book/one/a.toml", scene("New")).ok(&["book"]);
    assert_eq!(cards(&sandbox, "out"), ["New", "B"]);
}

#[test]
fn other_editions_of_a_changed_scene_are_old_and_a_misspelt_variant_is_forgotten() {
    let sandbox = book();
    sandbox.write("book/one/a.toml", scene("A") + "\n[variants.print]").run(&["book", "--variant", "print"]);
    assert_eq!(cards(&sandbox, "out"), ["A old gif", "A", "B", "b.print failed"]);
    sandbox.ok(&["book"]);
    assert_eq!(cards(&sandbox, "out"), ["A", "A", "B"]);
}

#[test]
fn a_check_leaves_the_page_alone() {
    let sandbox = book();
    let before = page(&sandbox, "out");
    assert_eq!(sandbox.write("book/one/a.toml", "wrong").run(&["book", "--check"]).status, Some(1));
    assert_eq!(page(&sandbox, "out"), before);
}

#[test]
fn a_page_does_not_say_where_the_book_is_kept() {
    let [sandbox, elsewhere] = [book(), Sandbox::new()];
    sandbox.write("book/c.toml", "wrong");
    elsewhere.run(&[sandbox.path("book").to_str().unwrap()]);
    assert_eq!(cards(&elsewhere, "out"), ["c failed", "A", "B"]);
    assert!(!page(&elsewhere, "out").contains(sandbox.path("").file_name().unwrap().to_str().unwrap()));
}

#[test]
fn a_gallery_above_the_working_folder_is_not_given_new_scenes() {
    let sandbox = book();
    sandbox.write("out/private/secret.toml", scene("Secret"));
    let mut command = sandbox.command(&["secret.toml", "-q"]);
    assert!(command.current_dir(sandbox.path("out/private")).status().unwrap().success());
    assert_eq!(cards(&sandbox, "out"), ["A", "B"]);
}

#[cfg(unix)]
#[test]
fn runs_at_the_same_time_lose_no_card() {
    let sandbox = book();
    let start = |number| {
        let name = format!("{number}.toml");
        sandbox.write(&name, scene("N")).command(&[&name, "-q"]).spawn().unwrap()
    };
    let runs: Vec<_> = (0..8).map(start).collect();
    runs.into_iter().for_each(|mut run| assert!(run.wait().unwrap().success()));
    assert_eq!(cards(&sandbox, "out").len(), 10);
}
