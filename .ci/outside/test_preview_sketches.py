"""What the preview shows of a sketch's output, and how it records the mouse, in Chromium."""

import csv
import io
import itertools
import math
import re
import tomllib

import pytest
from playwright.sync_api import expect
from previews import SCENE, assert_shows, let_frames_pass, pause_at, save, watching
from tools import chickrender


def sketch(draw, setup=""):
    return f"function setup() {{ createCanvas(200, 100); {setup} }}\nfunction draw() {{ background(220); circle(frameCount, 50, 9); {draw} }}"


def printed(page):
    return page.locator(".lines > div")


def test_printed_lines_show_once_as_text_with_their_frames(page):
    setup = "print('<img src=x>', createVector(1, 2), [1, { a: 'b' }]);"
    save(sketch("if (frameCount % 50 === 0) console.log('at %d', frameCount);", setup), "hop.js")
    with watching(page, "hop.js"):
        expected = ['setup <img src=x> vector[1, 2] [1, {a: "b"}]', *(f"frame {n} at {n}" for n in [50, 100, 150])]
        patterns = [re.compile("^" + re.escape(line).replace("\\ ", " *") + "$") for line in expected]
        expect(printed(page)).to_have_text(patterns)
        printed(page).nth(2).click()
        assert_shows(page, 100, "hop.js")
        expect(page.locator(".is-now .text")).to_have_text("at 100")
        pause_at(page, 3)
        assert_shows(page, 3, "hop.js")
        expect(printed(page)).to_have_text(patterns)
        save(sketch(""), "hop.js")
        expect(page.locator(".printout")).to_be_hidden()


def test_a_sketch_that_throws_keeps_its_last_lines_and_its_earlier_frames(page):
    flood = "for (let i = 0; i < 100; i++) print(i); if (frameCount === 90) { print('x'.repeat(9999)); print('last words'); boom(); }"
    save(sketch(flood), "hop.js")
    with watching(page, "hop.js"):
        expect(page.get_by_role("alert")).to_contain_text("boom")
        expect(printed(page).last).to_have_text(re.compile("frame 90 *last words"))
        expect(printed(page).last).to_be_in_viewport()
        expect(printed(page)).to_have_count(2001)
        expect(printed(page).nth(1500)).to_contain_text("left out")
        expect(printed(page).nth(1999).locator(".text")).to_have_text("x" * 500 + "…")
        page.get_by_role("slider").press("End")
        expect(page.locator(".frame")).to_have_text("frame 89 / 150")

        save(sketch("", "print('before the fall'); fall();"), "hop.js")
        expect(page.get_by_role("alert")).to_contain_text("fall")
        expect(printed(page).locator(".text")).to_have_text(["before the fall"])


def test_a_save_gets_past_an_endless_loop(page):
    save("sketch.files = 'hop.js'")
    save(sketch("", "print('spinning'); for (;;);"), "hop.js")
    page.emulate_media(reduced_motion="reduce")
    with watching(page):
        expect(printed(page)).to_contain_text(["spinning"])
        expect(page.locator(".status")).to_contain_text("Rendering")
        page.evaluate("setInterval(() => window.sawError ||= !document.querySelector('.error').hidden, 5)")
        save(sketch(""), "hop.js")
        assert_shows(page, 1)
        assert not page.evaluate("window.sawError")


SPY = """frames = 3000
[sketch]
code = '''
function setup() { createCanvas(200, 100); }
function draw() { background(220); circle(mouseX, mouseY, 9); }
function mousePressed() { print(`down ${mouseX} ${mouseY}`); }
function mouseReleased() { print(`up ${mouseX} ${mouseY}`); }
'''
[[panels]]
[[panels]]
"""


@pytest.mark.parametrize("width", [1280, 700])
def test_a_recorded_mouse_replays_in_a_panel_under_scale(page, width):
    save(SPY)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.set_viewport_size({"width": width, "height": 700})
    with watching(page, "scene.toml", "--scale=2", "--start=5", "--every=2"):
        expect(page.get_by_role("progressbar")).to_be_hidden()
        expect(page.locator(".frame")).to_contain_text("frame")
        page.keyboard.press("r")
        expect(page.locator(".status")).to_contain_text("Click on the picture")
        box = page.locator("canvas").bounding_box()

        def move(x, y):
            unit = box["width"] / 408
            page.mouse.move(box["x"] + (208 + x + 0.5) * unit, box["y"] + (y + 0.5) * unit)

        move(10, 10)
        page.mouse.down()
        page.mouse.up()
        let_frames_pass(page, 10)
        # Two clicks that are quicker than a frame, and a drag.
        move(150, 20)
        for _ in range(2):
            page.mouse.down()
            page.mouse.up()
        move(40, 80)
        page.mouse.down()
        let_frames_pass(page, 10)
        move(90, 70)
        page.mouse.up()
        page.keyboard.press("Escape")
        page.keyboard.press("Enter")
        expect(page.locator(".advice")).to_have_text("Copied.")
        table = page.evaluate("navigator.clipboard.readText()")
        assert table.startswith("[mouse]\npos = { 5 = [10, 10], ")

        save(SPY + table)
        events = ["down 150 20", "up 150 20", "down 150 20", "up 150 20", "down 40 80", "up 90 70"]
        expect(printed(page).filter(has_text="panel 2").locator(".text")).to_have_text(events)


def test_a_recording_ends_with_the_run_and_a_failed_copy_says_so(page):
    save(SCENE)
    with watching(page):
        expect(page.locator(".frame")).to_contain_text("frame")
        page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject(new Error('denied')); }")
        page.get_by_role("button", name="Record mouse").click()
        page.locator("canvas").click(position={"x": 30.5, "y": 60.5})
        page.get_by_role("button", name="Copy").click()
        expect(page.locator(".advice")).to_contain_text("would not copy")
        selected = page.locator("textarea:focus").evaluate("(box) => box.value.slice(box.selectionStart, box.selectionEnd)")
        assert selected == "[mouse]\npos = { 1 = [30, 60] }\npressed = []\n"


def test_under_a_camera_the_pointer_and_its_recording_are_in_the_world(page):
    save("size = [200, 100]\nframes = 20\nchick = { pos = [0, 0], size = 1 }\ncamera = { center = [0, 0], zoom = 50, y = 'up' }")
    with watching(page):
        expect(page.locator(".frame")).to_contain_text("frame")
        page.get_by_role("button", name="Record mouse").click()
        page.locator("canvas").click(position={"x": 30.5, "y": 10.5})
        expect(page.locator(".position")).to_have_text("[-1.4, 0.8]")
        expect(page.locator("textarea")).to_have_value("[mouse]\npos = { 1 = [-1.4, 0.8] }\npressed = []\n")


def test_few_keyframes_follow_a_path_closely_and_keep_its_rests(page):
    # A pointer moves at 60 events a second, and is sampled at 50.
    line = [[2 * (n * 6 // 5) - 180, 100] for n in range(150)]
    arc = [[round(100 + 80 * math.cos(n / 30)), round(100 + 80 * math.sin(n / 30))] for n in range(150)]
    points = line + arc + [arc[-1]] * 100
    save(SCENE)
    with watching(page):
        write = "async (points) => (await import('/mouse-table.js')).mouseTable(points.map((point) => ({ point, isDown: false })), 1)"
        table = page.evaluate(write, points)
    assert len(tomllib.loads(table)["mouse"]["pos"]) <= 20
    save(f"frames = 400\n[[targets]]\npos = 'mouse'\n{table}")
    rows = csv.DictReader(io.StringIO(chickrender("scene.toml", "-o", "-", "--format", "csv").decode()))
    replayed = [[float(row["x"]), float(row["y"])] for row in rows]
    for frame, point in enumerate(points[1:300], 1):
        steps = itertools.pairwise(replayed[frame - 1 : frame + 2])
        passed = [[a + (b - a) * share / 50 for a, b in zip(*step)] for step in steps for share in range(51)]
        assert min(math.dist(point, other) for other in passed) <= 2.01
    assert replayed[300:] == points[300:]
