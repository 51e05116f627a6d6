"""librsvg, poppler and MuPDF draw our SVG and PDF as our PNG has them."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image
from tools import REPO, chickrender, picture, psnr, run

LABEL = "</svg> & (x) \\"
SCENE = f"""
title = '{LABEL}'
description = '달 и {LABEL}'
size = [320, 240]
frames = 40

[chick]
pos = [40, 60]
vel = [5, 2]
size = 60

[[emitters]]
name = "sparks"
pos = "chick.pos"
vel = ["random(-1, 1)", "random(0, 2)"]
fill = [255, 80, 20]
stroke = [90, 0, 0]

[[draw]]
type = "arrow"
on = "chick"
vector = "vel"
scale = 10
label = '{LABEL}'

[variants.trails]
background = [20, 20, 40, 40]
[variants.glow]
background = 20
emitters.sparks.blend = "add"
[variants.clear]
background = "none"
[variants.image]
draw = [{{ type = "image", file = "tile.png", pos = [20, 150], alpha = 200 }}]
[variants.panels]
panels = [{{ caption = "Луна" }}, {{ caption = "달", set = {{ background = "none" }} }}]
[variants.strobe]
output.strobe = 10
[variants.sheet]
output.sheet = 4
[variants.plain]
"""


@pytest.fixture(autouse=True)
def scene(in_an_empty_folder):
    Path("scene.toml").write_text(SCENE, "utf-8")
    ramp = Image.linear_gradient("L").resize((64, 64))
    Image.merge("RGBA", [ramp, ramp.rotate(90), ramp.rotate(180), ramp.rotate(270)]).save("tile.png")


def by_librsvg(width, height):
    return picture(run("rsvg-convert", "--width", width, "--height", height, "a.svg"))


def by_poppler(width, height):
    return picture(run("pdftocairo", "-png", "-transp", "-singlefile", "-scale-to-x", width, "-scale-to-y", height, "a.pdf", "-"))


def by_poppler_finely(width, height):
    """Cairo moves each letter of a font to a whole pixel, so it is given smaller ones."""
    return by_poppler(4 * width, 4 * height).reduce(4)


def by_mupdf(width, height):
    return picture(run("mutool", "draw", "-q", "-c", "rgba", "-F", "png", "-w", width, "-h", height, "-o", "-", "a.pdf"))


@pytest.mark.parametrize("draw", [by_librsvg, by_poppler_finely, by_mupdf])
@pytest.mark.parametrize("variant", ["plain", "trails", "glow", "clear", "image", "panels", "strobe", "sheet"])
def test_it_matches_the_png(draw, variant):
    chickrender("scene.toml", "--variant", variant, "-o", "a.png", "-o", "a.svg", "-o", "a.pdf")
    ours = picture("a.png")
    assert psnr(draw(*ours.size), ours) > 38


@pytest.mark.parametrize("draw", [by_librsvg, by_poppler, by_mupdf])
@pytest.mark.parametrize("variant", ["plain", "trails", "glow"])
def test_it_stays_sharp_in_print(draw, variant):
    chickrender("scene.toml", "--variant", variant, "--print-width", "80mm", "-o", "a.svg", "-o", "a.pdf")
    chickrender("scene.toml", "--variant", variant, "--scale", 3, "-o", "a.png")
    assert psnr(draw(960, 720), picture("a.png")) > 38


def by_mupdf_finely(width, height):
    """MuPDF too moves letters by parts of a pixel."""
    return by_mupdf(4 * width, 4 * height).reduce(4)


@pytest.mark.parametrize("draw", [by_librsvg, by_poppler_finely, by_mupdf_finely])
@pytest.mark.parametrize("name", sorted(path.stem for path in (REPO / "tests/shapes").glob("[!_]*.toml")))
def test_each_reference_scene_matches_its_png(draw, name):
    scene = REPO / f"tests/shapes/{name}.toml"
    chickrender(scene, "--scale", 2, "-o", "a.png", "-o", "a.svg", "-o", "a.pdf")
    ours = picture("a.png")
    # Each viewer smooths an enlarged bitmap in its own way.
    assert psnr(draw(*ours.size), ours) > (33 if "_tile.png" in scene.read_text("utf-8") else 38)


def test_the_metadata_and_the_size_on_paper_are_read_back():
    chickrender("scene.toml", "--print-width", "4in", "-o", "a.png", "-o", "a.svg", "-o", "a.pdf")
    svg = ElementTree.parse("a.svg").getroot()
    lines = run("pdfinfo", "-enc", "UTF-8", "a.pdf").decode().splitlines()
    pdf = {key: value.strip() for key, value in (line.split(":", 1) for line in lines)}
    assert svg.findtext("{*}title") == pdf["Title"] == LABEL
    assert svg.findtext("{*}desc") == pdf["Subject"] == f"달 и {LABEL}"
    assert pdf["Page size"] == "288 x 216 pts"
    assert picture(run("rsvg-convert", "--dpi-x", 50, "--dpi-y", 50, "a.svg")).size == (200, 150)
    assert Image.open("a.png").info["dpi"] == pytest.approx((80, 80), abs=0.02)
