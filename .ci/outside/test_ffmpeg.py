"""ffmpeg reads our animations, and the lines in the docs work."""

import json
import os
import shutil

import pytest
from tools import CHICKRENDER, REPO, chickrender, is_near, picture, psnr, run

SMOKE = REPO / "scenes/smoke.toml"
SKY = (135, 206, 235)


def probe(file):
    return json.loads(run("ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", file))["streams"][0]


def frame_of(file, number):
    choose = ["-vf", f"select=eq(n\\,{number - 1})", "-sws_flags", "accurate_rnd+full_chroma_int", "-frames:v", 1]
    return picture(run("ffmpeg", "-v", "error", "-i", file, *choose, "-c:v", "png", "-f", "image2pipe", "-"))


# The ffmpeg of Debian 12 cannot read animated WebP.
@pytest.mark.parametrize("format", ["gif", "apng", "mp4", "y4m"])
@pytest.mark.parametrize("options, frames", [([], 300), (["--every", 7], 43), (["--frames", 1], 1)])
def test_ffprobe_counts_every_frame(format, options, frames):
    chickrender(SMOKE, *options, "-o", f"a.{format}")
    assert int(probe(f"a.{format}")["nb_read_frames"]) == frames


@pytest.mark.parametrize("options, seconds", [([], 6), (["--every", 7, "--hold", 1], 7), (["--frames", 1], 0.02)])
def test_an_mp4_has_its_tags_and_its_duration(options, seconds):
    chickrender(SMOKE, *options, "--set", "size=[401, 333]", "-o", "a.mp4")
    stream = probe("a.mp4")
    assert [stream[key] for key in ["codec_name", "pix_fmt", "width", "height"]] == ["h264", "yuv420p", 402, 334]
    assert {stream[key] for key in ["color_space", "color_primaries", "color_transfer"]} == {"bt709"}
    assert stream["color_range"] == "tv"
    assert float(stream["duration"]) == pytest.approx(seconds, abs=0.001)


@pytest.mark.parametrize("format", ["gif", "apng", "mp4"])
def test_ffmpeg_shows_what_the_png_shows(format):
    chickrender(SMOKE, "--frame", 120, "-o", f"a.{format}", "-o", "a.png")
    shown = frame_of(f"a.{format}", 120)
    assert psnr(shown, picture("a.png")) > 38
    assert is_near(shown.getpixel((380, 20)), SKY)


@pytest.mark.parametrize("file, codec", [("smoke.webm", "vp9"), ("smoke.mov", "prores")])
def test_the_documented_line_works(file, codec, monkeypatch):
    [line] = [line for line in (REPO / "docs/command-line.md").read_text("utf-8").splitlines() if line.endswith(file)]
    shutil.copy(SMOKE, "smoke.toml")
    monkeypatch.setenv("PATH", str(CHICKRENDER.parent), prepend=os.pathsep)
    run("bash", "-o", "pipefail", "-c", line)
    chickrender(SMOKE, "--frame", 120, "-o", "a.png")
    stream, shown = probe(file), frame_of(file, 120)
    assert [stream[key] for key in ["codec_name", "nb_read_frames", "color_space"]] == [codec, "300", "bt709"]
    assert psnr(shown, picture("a.png")) > 38
    assert is_near(shown.getpixel((380, 20)), SKY)


@pytest.mark.parametrize("scene, level", [("busy", 50), ("level", 51)])
def test_ffprobe_reads_a_true_level(scene, level):
    chickrender(REPO / f"tests/faults/scenes/{scene}.toml", "-o", "a.mp4")
    assert probe("a.mp4")["level"] == level


@pytest.mark.parametrize("format", ["mp4", "y4m"])
def test_colour_lies_where_ffmpeg_takes_it_to(format):
    chickrender(REPO / "tests/faults/scenes/chroma.toml", "--quality", 100, "-o", f"a.{format}")
    assert probe(f"a.{format}")["chroma_location"] == "left"
    planes = run("ffmpeg", "-v", "error", "-i", f"a.{format}", "-frames:v", 1, "-f", "rawvideo", "-")
    reds = [level - 128 for level in planes[-32:]]
    # The bar covers columns 24 to 39, and each sample lies on an even one.
    assert sum(2 * place * red for place, red in enumerate(reds)) / sum(reds) == pytest.approx(31.5, abs=0.15)
