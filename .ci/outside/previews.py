"""What the checks of the preview share."""

import base64
import contextlib
import re
from pathlib import Path

from playwright.sync_api import expect
from tools import CHICKRENDER, chickrender, picture, preview

SCENE = "title = 'Run'\nsize = [200, 100]\nframes = 40\n[chick]\npos = [20, 50]\nvel = [4, 0]\n"

expect.set_options(timeout=30_000)


def save(text, name="scene.toml"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


@contextlib.contextmanager
def watching(page, *arguments):
    """Opens the preview, and gives its address."""
    with preview(CHICKRENDER, *(arguments or ["scene.toml"])) as address:
        page.goto(address)
        yield address


def shown(card):
    return picture(base64.b64decode(card.locator("canvas").evaluate("(canvas) => canvas.toDataURL().split(',')[1]")))


def rendered(*arguments):
    return picture(chickrender(*arguments, "-o", "-", "--format", "png"))


def pause_at(card, frame):
    expect(card.locator(".frame")).to_contain_text("frame")
    card.get_by_role("slider").fill(str(frame))


def assert_shows(card, frame, scene="scene.toml", *options):
    """That it comes to show the last save at this frame, with the pixels of a render."""
    expect(card.locator(".frame")).to_have_text(re.compile(rf"frame +{frame} /"))
    expect(card.locator(".picture").locator("xpath=ancestor::article")).not_to_have_class(re.compile("is-old"))
    assert shown(card) == rendered(scene, "--frame", frame, *options)


def let_frames_pass(page, count):
    page.evaluate("async (count) => { while (count--) await new Promise(requestAnimationFrame); }", count)
