"""The preview follows files, folders and lessons, in Chromium."""

import re
import shutil
import time
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect
from previews import SCENE, assert_shows, let_frames_pass, pause_at, save, watching
from tools import CHICKRENDER, preview


def titled(title, size=30):
    return SCENE.replace("Run", title) + f"size = {size}\n"


def card(page, title):
    return page.get_by_role("article", name=title, exact=True)


def revisions(page):
    """Which revision each figure has, once all have been run through."""
    expect(page.locator("#count")).to_have_text(re.compile(r"figures$"))
    news = page.evaluate("fetch('/news', { headers: { 'Chickrender-Page': 'test' } }).then((news) => news.json())")
    return {figure["name"]: figure["revision"]["id"] for figure in news["figures"]}


def renewed(before, after):
    return [name for name in after if after[name] != before.get(name)]


@pytest.mark.parametrize("name", ["scene.toml", "other.toml"])
def test_after_a_restart_on_a_broken_file_no_old_figure_shows(page, name):
    save(SCENE)
    page.emulate_media(reduced_motion="reduce")
    with watching(page) as address:
        assert_shows(page, 1)
    expect(page.locator("#stopped")).to_be_visible()
    save("[chik]", name)
    with preview(CHICKRENDER, name, f"--port={urlsplit(address).port}"):
        expect(page.get_by_role("alert")).to_contain_text("chik")
        expect(page.locator("h1")).to_have_text(name)
        expect(page.locator("canvas")).to_be_hidden()
        expect(page.locator("#stopped")).to_be_hidden()
        save(titled("Mended"), name)
        expect(page.get_by_role("alert")).to_be_hidden()
        assert_shows(page, 1, name)


def test_it_follows_a_link_whose_target_was_away(page):
    save(SCENE, "real/target.toml")
    Path("scene.toml").symlink_to("real/target.toml")
    with watching(page):
        pause_at(page, 5)
        for title, is_seen_missing in [("Brief", False), ("Long", True), ("Again", False)]:
            Path("real/target.toml").unlink()
            time.sleep(0.05)
            if is_seen_missing:
                expect(page.get_by_role("alert")).to_be_visible()
            save(titled(title, 10 * len(title)), "real/target.toml")
            expect(page.locator(".title")).to_have_text(title)
            assert_shows(page, 5)


@pytest.mark.parametrize("is_inside", [False, True])
def test_it_follows_a_scene_whose_grandparent_folder_is_swapped(page, tmp_path, monkeypatch, is_inside):
    scene = tmp_path / "book/part/scene.toml"
    save(SCENE, scene)
    monkeypatch.chdir(scene.parent if is_inside else tmp_path)
    with watching(page, "scene.toml" if is_inside else "book/part/scene.toml"):
        monkeypatch.chdir(tmp_path)
        pause_at(page, 5)
        save(titled("Swapped"), "next/part/scene.toml")
        Path("book").rename("old")
        Path("next").rename("book")
        expect(page.locator(".title")).to_have_text("Swapped")
        save(titled("Saved", 60), scene)
        expect(page.locator(".title")).to_have_text("Saved")
        assert_shows(page, 5, scene)


def test_a_folder_follows_new_broken_and_deleted_scenes_and_takes_only_what_changed(page):
    save(SCENE, "book/_base.toml")
    save("extends = '_base.toml'\ntitle = 'A'", "book/a.toml")
    save(titled("B"), "book/b.toml")
    with watching(page, "book"):
        expect(page.locator(".title")).to_have_text(["A", "B"])
        pause_at(card(page, "B"), 9)
        page.keyboard.press("ArrowRight")
        assert_shows(card(page, "B"), 10, "book/b.toml")
        expect(card(page, "A").locator(".play")).to_have_text("Pause")

        before = revisions(page)
        save(SCENE.replace("frames = 40", "frames = 30"), "book/_base.toml")
        expect(card(page, "A").locator(".frame")).to_contain_text("/ 30")
        assert renewed(before, revisions(page)) == ["book/a.toml"]

        save(titled("New"), "book/ab/new.toml")
        expect(page.locator(".title")).to_have_text(["A", "New", "B"])
        expect(card(page, "B").get_by_role("slider")).to_be_focused()
        save("[chik]", "book/a.toml")
        expect(card(page, "A").get_by_role("alert")).to_contain_text("chik")
        page.get_by_role("button", name="1 failed").click()
        expect(card(page, "A")).to_be_focused()
        Path("book/a.toml").unlink()
        expect(page.locator(".title")).to_have_text(["New", "B"])

        page.get_by_role("link", name="B", exact=True).click()
        expect(card(page, "New")).to_be_hidden()
        page.get_by_role("link", name="All figures").click()
        expect(card(page, "New")).to_be_visible()

        shutil.rmtree("book")
        expect(page.get_by_role("article")).to_have_count(1)
        save(titled("Back"), "book/c.toml")
        expect(page.locator(".title")).to_have_text(["Back"])


def example(name, frames=20, gray=200):
    code = f"function setup() {{ createCanvas(60, 40); }}\nfunction draw() {{ background({gray}); circle(frameCount, 20, 9); }}"
    return f"```js\n{code}\n```\n\n<!-- chickrender sketch\nframes = {frames}\n-->\n![{name}](figures/{name}.gif)\n\n"


def test_a_save_of_a_lesson_takes_only_the_figures_that_it_changed(page):
    one, two, three = (f"lesson.md: figures/{name}.gif" for name in ["one", "two", "three"])
    save(example("one") + example("two") + example("three"), "lesson.md")
    with watching(page, "lesson.md"):
        expect(page.locator(".title")).to_have_text([one, two, three])
        before = revisions(page)
        save("More prose,\non two lines.\n\n" + example("one", gray=9) + example("two", 15) + example("three"), "lesson.md")
        expect(card(page, two).locator(".frame")).to_contain_text("/ 15")
        assert renewed(before, revisions(page)) == [one, two]

        broken = example("one").replace("circle", "cirle") + example("two")
        for prose, line in [("", 3), ("Prose.\n\n", 5)]:
            save(prose + broken, "lesson.md")
            expect(card(page, one).get_by_role("alert")).to_contain_text(f"lesson.md:{line}:")
        save(example("one") + "<!-- chickrender sketch -->\n", "lesson.md")
        expect(page.locator(".title")).to_have_text(["lesson.md", one])
        expect(card(page, "lesson.md").get_by_role("alert")).to_contain_text("image")
    assert not Path("figures").exists()


def test_only_figures_in_view_fetch_pictures_and_they_wait_for_no_other(page):
    slow = "frames = 1000000\n[[emitters]]\nrate = 50\nvel = ['random(-2, 2)', 'random(-2, 2)']\ndecay = 2"
    for number in range(20):
        save(slow, f"book/{number:02}.toml")
    save("title = 'Last'\nframes = 9\n[chick]\n[[checks]]\nfinally = 'chick.size < 0'", "book/last.toml")
    asked = set()
    page.on("request", lambda request: asked.update(parse_qs(urlsplit(request.url).query).get("revision", [])))
    with watching(page, "book"):
        expect(page.locator(".frame").first).to_contain_text("frame")
        let_frames_pass(page, 10)
        assert 0 < len(asked) <= 6
        page.get_by_role("article").last.scroll_into_view_if_needed()
        expect(card(page, "Last").locator(".frame")).to_contain_text("/ 9")
        expect(card(page, "Last").get_by_role("alert")).to_contain_text("chick.size < 0")
