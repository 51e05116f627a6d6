"""Prints how long the preview takes from a save to the new picture in Chromium, for a small scene and for large ones.

    .ci/run tools
    target/ci/python/bin/python -B .ci/save-to-picture.py target/release/chickrender
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from outside.tools import REPO, chromium, preview

SAVES = 15

# Each save puts another gray in the corner.
CORNER = "\n[[draw]]\ntype = 'rect'\npos = [0, 0]\nsize = [20, 20]\nfill = {gray}\n"
SMOKE = (REPO / "scenes/smoke.toml").read_text("utf-8")
LARGE = """size = [1280, 720]
frames = 3000
[[emitters]]
pos = "center"
rate = 10
vel = ["random(-6, 6)", "random(-4, 4)"]
decay = 2
"""
TRAILS = "background = [10, 10, 30, 40]\n" + LARGE

# A name, a scene, and the frame that it is paused at, if it is not playing.
CASES = [
    ("smoke, playing", SMOKE, None),
    ("large, playing", LARGE, None),
    ("large, paused at frame 3000", LARGE, 3000),
    ("large with trails, playing", TRAILS, None),
    ("large with trails, paused at frame 3000", TRAILS, 3000),
]

# Notes the time when the canvas first has that gray.
WAIT_FOR_GRAY = """(gray) => {
  const canvas = document.querySelector('canvas');
  window.arrival = new Promise((arrive) => {
    const look = () => canvas.getContext('2d').getImageData(4, 4, 1, 1).data[0] === gray
      ? arrive(Date.now())
      : requestAnimationFrame(look);
    look();
  });
}"""


def measure(program, browser, file, scene, frame):
    file.write_text(scene + CORNER.format(gray=0), "utf-8")
    with preview(program, file) as address, browser.new_page() as page:
        page.goto(address)
        page.locator("canvas").wait_for()
        if frame:
            page.get_by_role("slider").fill(str(frame))
        for gray in range(40, 40 + SAVES):
            page.evaluate(WAIT_FOR_GRAY, gray)
            page.wait_for_timeout(500)
            saved = time.time() * 1000
            file.write_text(scene + CORNER.format(gray=gray), "utf-8")
            yield page.evaluate("window.arrival") - saved


if len(sys.argv) != 2:
    sys.exit(__doc__)
with tempfile.TemporaryDirectory() as folder, chromium() as browser:
    for name, scene, frame in CASES:
        times = list(measure(sys.argv[1], browser, Path(folder) / "scene.toml", scene, frame))
        print(f"{name}: median {statistics.median(times):.0f} ms, from {min(times):.0f} to {max(times):.0f}, in {SAVES} saves", flush=True)
