"""Chromium plays our animations."""

import base64
from pathlib import Path

import pytest
from PIL import Image
from tools import chickrender, is_near, picture, psnr

SCENE = """
size = [160, 120]
frames = 60

[chick]
pos = [10, 80]
vel = [2.3, -0.5]

[[emitters]]
pos = "chick.pos - [20, 0]"
vel = ["random(-1, 1)", "random(-2, -0.5)"]
"""

SNAPSHOT = """
window.snapshot = (source) => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 160, height: 120 });
  canvas.getContext('2d').drawImage(source, 0, 0);
  return canvas.toDataURL().split(',')[1];
};
"""

DECODE = """async ([type, file]) => {
  const decoder = new ImageDecoder({ type, data: Uint8Array.from(atob(file), (byte) => byte.charCodeAt(0)) });
  await Promise.all([decoder.tracks.ready, decoder.completed]);
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    frames.push({ png: snapshot(image), seconds: image.duration / 1e6 });
    image.close();
  }
  return { frames, plays: decoder.tracks.selectedTrack.repetitionCount + 1 };
}"""

SEEK = """async (video, time) => {
  const shown = new Promise((resume) => video.addEventListener('seeked', resume, { once: true }));
  video.currentTime = time;
  await shown;
  return snapshot(video);
}"""


def render(page, format, body, *options):
    """Renders the scene, and opens a page with this body beside it. Gives the PNG sequence."""
    Path("scene.toml").write_text(SCENE)
    chickrender("scene.toml", *options, "-o", f"a.{format}", "-o", "%02d.png")
    Path("page.html").write_text(f"<!doctype html><script>{SNAPSHOT}</script>{body}")
    page.goto(Path("page.html").absolute().as_uri())
    return [picture(file) for file in sorted(Path().glob("??.png"))]


def encoded(file):
    return base64.b64encode(Path(file).read_bytes()).decode()


@pytest.mark.parametrize("format, type", [("gif", "image/gif"), ("apng", "image/png"), ("webp", "image/webp")])
@pytest.mark.parametrize("background", ["skyblue", "none"])
def test_every_picture_and_delay_is_decoded(page, format, type, background):
    truth = render(page, format, "", "--set", f"background='{background}'", "--hold", 0.5, "--loops", 3)
    film = page.evaluate(DECODE, [type, encoded(f"a.{format}")])
    assert film["plays"] == 3
    assert [frame["seconds"] for frame in film["frames"]] == pytest.approx([0.02] * 59 + [0.52])
    for frame, true_picture in zip(film["frames"], truth):
        if format == "gif":
            # Its pixels are either clear, or as they would be on white.
            painted = true_picture.getchannel("A").point(lambda alpha: 255 * (alpha > 0))
            true_picture = Image.alpha_composite(Image.new("RGBA", true_picture.size, "white"), true_picture)
            true_picture.putalpha(painted)
        assert psnr(picture(base64.b64decode(frame["png"])), true_picture) > (38 if format == "gif" else 60)


@pytest.mark.parametrize("format", ["gif", "apng", "webp"])
def test_an_image_plays_to_its_end(page, format):
    truth = render(page, format, f"<img src='a.{format}'>", "--loops", 1)
    for _ in range(200):
        if psnr(picture(page.locator("img").screenshot()), truth[-1]) > 38:
            return
        page.wait_for_timeout(100)
    pytest.fail("the last picture never came")


def test_an_mp4_plays_and_seeks(page):
    truth = render(page, "mp4", "<video muted></video>")
    video = page.locator("video")
    # A file's pixels may not be read back, but those of a data URL may.
    video.evaluate("(video, source) => { video.src = source; return video.play(); }", f"data:video/mp4;base64,{encoded('a.mp4')}")
    page.wait_for_function("document.querySelector('video').ended")
    assert video.evaluate("(video) => video.duration") == pytest.approx(1.2)
    for number in [55, 0, 30]:
        shown = picture(base64.b64decode(video.evaluate(SEEK, (number + 0.5) / 50)))
        assert max(range(60), key=lambda other: psnr(shown, truth[other])) == number
        # A pixel alone holds the codec's noise as well as its colour.
        assert is_near(shown.crop((144, 104, 160, 120)).reduce(16).getpixel((0, 0)), (135, 206, 235))
