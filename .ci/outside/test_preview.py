"""The page of `chickrender watch`, in Chromium: its player, its options and its layout."""

import http.server
import re
import subprocess
import threading

import pytest
from playwright.sync_api import expect
from previews import (
    SCENE,
    assert_shows,
    let_frames_pass,
    pause_at,
    rendered,
    save,
    shown,
    watching,
)
from tools import CHICKRENDER, preview

# Its pictures would take hundreds of gigabytes, and no test could wait for its last frame.
ENDLESS = """title = 'Endless'
size = [1280, 720]
frames = 1000000
[[emitters]]
pos = 'center'
rate = 30
vel = ['random(-6, 6)', 'random(-4, 4)']
decay = 2
"""


@pytest.fixture
def opened(page):
    save(SCENE)
    with watching(page):
        expect(page.locator(".title")).to_have_text("Run")
        yield page


def test_a_timeline_pauses_and_slows_the_frames(page):
    entries = "[{ frame = 10, pause = 0.2 }, { frame = 20, until = 29, speed = 0.25 }]"
    save(f"timeline = {entries}\n{SCENE}")
    with watching(page):
        for tick, frame in [(9, 9), (15, 10), (21, 11), (38, 22), (80, 40)]:
            pause_at(page, tick)
            assert_shows(page, frame)


def test_the_scrubber_and_the_arrow_keys_show_the_right_frame(opened):
    pause_at(opened, 12)
    assert_shows(opened, 12)
    steps = [("ArrowRight", 13), ("Shift+ArrowRight", 23), ("ArrowLeft", 22), ("End", 40), ("ArrowRight", 40)]
    for key, frame in [*steps, ("Home", 1), ("ArrowLeft", 1)]:
        opened.keyboard.press(key)
        assert_shows(opened, frame)


def test_it_plays_and_pauses(opened):
    pause_at(opened, 1)
    assert_shows(opened, 1)
    opened.get_by_role("button", name="Play").click()
    expect(opened.locator(".frame")).to_have_text(re.compile(r"frame [23]\d"))
    opened.keyboard.press("Space")
    expect(opened.locator(".play")).to_have_text("Play")
    assert_shows(opened, int(opened.get_by_role("slider").input_value()))


def test_it_starts_paused_for_those_who_want_less_motion(page):
    save(SCENE)
    page.emulate_media(reduced_motion="reduce")
    with watching(page):
        assert_shows(page, 1)
        expect(page.locator(".play")).to_have_text("Play")


def test_an_edit_appears_at_the_same_frame(opened):
    pause_at(opened, 20)
    save(SCENE.replace("Run", "<b>Big</b>") + "size = 70")
    expect(opened.locator(".title")).to_have_text("<b>Big</b>")
    assert_shows(opened, 20)


def test_a_paused_frame_outlasts_start_every_a_shorter_run_and_a_reload(opened):
    pause_at(opened, 20)
    for title, output in [("Late", "start = 10"), ("Sparse", "every = 7"), ("Later", "start = 30")]:
        save(SCENE.replace("Run", title) + f"[output]\n{output}")
        expect(opened.locator(".title")).to_have_text(title)
        assert_shows(opened, 20)
    expect(opened.locator(".status")).to_have_text("The animation skips this frame.")
    save(SCENE.replace("frames = 40", "frames = 15"))
    assert_shows(opened, 15)
    save(SCENE + "[output]\nevery = 7")
    assert_shows(opened, 20)
    opened.reload()
    assert_shows(opened, 20)
    for key, frame in [("ArrowRight", 22), ("ArrowLeft", 15)]:
        opened.keyboard.press(key)
        assert_shows(opened, frame)


def test_hold_rests_on_the_last_frame(page):
    save(SCENE)
    with watching(page, "scene.toml", "--hold=600", "--every=7", "--fps=200"):
        assert_shows(page, 40)
        for _ in range(30):
            let_frames_pass(page, 1)
            assert page.locator(".frame").text_content() == "frame 40 / 40"
        expect(page.locator(".play")).to_have_text("Pause")


def test_loops_ends_on_the_last_frame_and_can_be_played_again(page):
    save(SCENE)
    with watching(page, "scene.toml", "--loops=1"):
        expect(page.locator(".play")).to_have_text("Play")
        assert_shows(page, 40)
        page.keyboard.press("Space")
        expect(page.locator(".frame")).to_have_text(re.compile(r"frame [ 123]\d"))


@pytest.mark.parametrize("option", ["--frame=7", "--strobe=10", "--sheet=4"])
def test_an_option_for_stills_shows_that_still(page, option):
    save(SCENE)
    with watching(page, "scene.toml", option):
        expect(page.locator(".frame")).to_have_text("still")
        assert shown(page) == rendered("scene.toml", option)
        page.get_by_role("button", name="Still").click()
        expect(page.locator(".frame")).to_contain_text("/ 40")


@pytest.mark.parametrize("option", ["--quality=10", "--print-width=80mm", "--set=output.quality=10"])
def test_an_option_that_only_a_file_can_show_is_refused(option):
    save(SCENE)
    run = subprocess.run([CHICKRENDER, "watch", "scene.toml", option], capture_output=True, text=True, timeout=30, check=False)
    assert run.returncode == 2
    assert "is for files" in run.stderr and "help: leave it out" in run.stderr


def test_an_error_appears_and_the_last_good_figure_stays(opened):
    pause_at(opened, 20)
    assert_shows(opened, 20)
    good, next_good = shown(opened), rendered("scene.toml", "--frame=35")
    save(SCENE + "sise = 70")
    expect(opened.get_by_role("alert")).to_contain_text("did you mean `size`?")
    expect(opened.locator(".status")).to_have_text("This is the last good figure.")
    opened.set_viewport_size({"width": 400, "height": 320})
    expect(opened.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert shown(opened) == good
    opened.reload()
    pause_at(opened, 35)
    expect(opened.locator(".frame")).to_have_text("frame 35 / 40")
    assert shown(opened) == next_good
    save(SCENE)
    expect(opened.get_by_role("alert")).to_be_hidden()


def test_a_caret_stays_under_its_word_in_a_long_line(page):
    save("[chick]\n")
    page.set_viewport_size({"width": 360, "height": 700})
    with watching(page):
        pause_at(page, 2)
        save("chick = { pos = [100, 100], vel = [1, 1], mass = 2, max_speed = 12, damping = 0.99, sise = 3 }\n")
        carets = page.locator(".error b")
        expect(carets).to_be_in_viewport(ratio=0.99)
        word = carets.evaluate("""(carets) => {
          const lines = carets.previousSibling;
          const word = new Range();
          word.setStart(lines, lines.data.indexOf("sise"));
          word.setEnd(lines, lines.data.indexOf("sise") + 4);
          return word.getBoundingClientRect().toJSON();
        }""")
        box = carets.bounding_box()
        assert abs(box["x"] - word["x"]) < 1 and 0 < box["y"] - word["y"] < 1.5 * word["height"]


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (800, 650), (360, 700)])
def test_an_error_covers_nothing_and_its_cure_can_be_read(page, width, height):
    tall = "size = [900, 900]\n[chick]\n"
    save(tall)
    page.set_viewport_size({"width": width, "height": height})
    with watching(page):
        pause_at(page, 2)
        save(tall + "[[forces]]\ntype = 'none of the kind'\n[[draw]]\ntype = 'nothing like it'")
        error = page.get_by_role("alert")
        expect(error).to_contain_text("help:")
        expect(error).to_be_in_viewport(ratio=1)
        assert max(len(line) for line in error.text_content().splitlines()) > 120
        assert error.evaluate("(box) => box.scrollWidth <= box.clientWidth")
        assert width < 1366 or error.evaluate("(box) => box.scrollHeight <= box.clientHeight")
        is_on_top = """(part) => {
          const { x, y, width, height } = part.getBoundingClientRect();
          return document.elementFromPoint(x + width / 2, y + height / 2) === part;
        }"""
        for part in ["canvas", ".play", ".scrubber", ".frame", ".record"]:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
            assert page.locator(part).evaluate(is_on_top), part


def test_a_long_render_shows_its_picture_and_its_progress_and_gives_way_to_a_save(page):
    save(ENDLESS + "sise = 3")
    page.emulate_media(reduced_motion="reduce")
    sizes = []
    page.on("response", lambda answer: sizes.append(int(answer.headers.get("content-length", 0))))
    with watching(page):
        expect(page.get_by_role("alert")).to_be_visible()
        save(ENDLESS)
        expect(page.get_by_role("alert")).to_be_hidden()
        assert_shows(page, 1)
        pause_at(page, 90)
        assert_shows(page, 90)
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.locator(".status")).to_contain_text("Rendering")
        assert sum(sizes) < 20 << 20

        pause_at(page, 1000000)
        save(SCENE)
        assert_shows(page, 40)
        expect(page.get_by_role("progressbar")).to_be_hidden()


def test_the_page_holds_only_so_many_pictures(opened):
    held = opened.evaluate("""async () => {
      const { PictureCache } = await import("/picture-cache.js");
      window.fetch = async (path) => {
        if (!path.includes("revision=mock")) return new Promise(() => {});
        const head = Uint32Array.of(Number(path.split("names=")[1]), 1 << 20, 2);
        return new Response(new Blob([head, new Uint8Array(1 << 20), "[]"]));
      };
      let arrive;
      const cache = new PictureCache("mock", () => arrive());
      const frames = [...Array(100).keys()];
      for (const frame of frames) await new Promise((resume) => { arrive = resume; cache.want([frame]); });
      return frames.filter((frame) => cache.file(frame));
    }""")
    assert held == list(range(52, 100))


@pytest.mark.parametrize("width", [1280, 448])
def test_the_position_is_in_the_scenes_units_in_any_panel_at_any_size(page, width):
    save(SCENE + "[[panels]]\n[[panels]]")
    page.set_viewport_size({"width": width, "height": 700})
    with watching(page, "scene.toml", "--scale", "2"):
        expect(page.locator("canvas")).to_have_attribute("width", "816")
        expect(page.get_by_role("progressbar")).to_be_hidden()
        box = page.locator("canvas").bounding_box()
        unit = box["width"] / 408
        for x, y, expected in [(30.5, 70.5, "[30, 70]"), (204, 50, ""), (208 + 150.5, 10.5, "[150, 10]")]:
            page.mouse.move(box["x"] + x * unit, box["y"] + y * unit)
            expect(page.locator(".position")).to_have_text(expected)


def test_a_page_of_another_origin_gets_nothing(page):
    save(SCENE)
    save("<!doctype html><title>Other</title>", "index.html")
    other = http.server.ThreadingHTTPServer(("127.0.0.1", 0), http.server.SimpleHTTPRequestHandler)
    threading.Thread(target=other.serve_forever, daemon=True).start()
    with other, preview(CHICKRENDER, "scene.toml") as address:
        page.goto(f"http://127.0.0.1:{other.server_port}/")
        outcomes = page.evaluate(
            """(address) => Promise.all(["cors", "no-cors"].map((mode) =>
              fetch(address + "news", { mode, headers: { "Chickrender-Page": "other" } })
                .then(() => "answered", () => "refused")))""",
            address,
        )
        assert outcomes == ["refused", "refused"]
        assert page.goto(address + "pictures?names=1").status == 403
        other.shutdown()
