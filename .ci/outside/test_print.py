"""Other programs read the text of our PDF and SVG, check the PDF's structure, and put it on a LaTeX page."""

import json
import re
from pathlib import Path

import pytest
from tools import chickrender, picture, psnr, run

FONTS = Path("/usr/share/fonts/truetype")
RIGHT_TO_LEFT = ["שלום עולם", "مرحبا بالعالم لا سلام", "שָׁלוֹם עוֹלָם"]
# The words, the keys of their text, a font to list, and a font that the PDF must hold.
TEXTS = [
    ("AV To Wave: v = −3.25 m/s\nand a second line", "", None, "LiberationSans"),
    ("x = 5", "", None, "LiberationSans"),
    ("Скорость тела равна 5 м/с", "bold = true", None, "LiberationSans-Bold"),
    ("속도와 가속도 10 m", "", None, "Pretendard-Regular"),
    ("said once", "stroke = 'orange'\nweight = 3", None, "LiberationSans"),
    ("hollow words", "fill = 'none'\nstroke = 0", None, None),
    ("thickened ∮∯", "bold = true", None, None),
    ("half seen", "alpha = 120", None, "LiberationSans"),
    ("an office of fine fluff", "", "noto/NotoSerif-Regular.ttf", "NotoSerif-Regular"),
    ("速度和加速度", "", "wqy/wqy-microhei.ttc", "WenQuanYiMicroHei"),
    ("a variable font", "bold = true", "inter-vf/Inter-roman.var.ttf", None),
    ("किताब हिन्दी धर्म", "", "lohit-devanagari/Lohit-Devanagari.ttf", "Lohit-Devanagari"),
    *((words, "", None, None) for words in RIGHT_TO_LEFT),
]
TURNED = """
function setup() {
  createCanvas(400, 400);
  background(255);
  textSize(24);
  text("level words", 150, 40);
  translate(40, 380);
  rotate(-HALF_PI);
  text("upright words", 0, 0);
  rotate(1);
  text("sloping words", 60, 80);
}
"""

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


def write_scene(words, keys="", font=None):
    fonts = f"fonts = ['{FONTS / font}']" if font else ""
    text = f"type = 'text'\ntext = {json.dumps(words, ensure_ascii=False)}\npos = [20, 50]\nalign = 'left'\nsize = 20\n{keys}"
    Path("a.toml").write_text(f"title = 'A <title>'\nsize = [480, 200]\nframes = 1\n{fonts}\n[[draw]]\n{text}", "utf-8")


def by_poppler():
    """Without the marks of direction that it adds."""
    return re.sub("[\u202a-\u202c]", "", run("pdftotext", "a.pdf", "-").decode()).strip()


def by_mupdf():
    return run("mutool", "draw", "-q", "-F", "txt", "a.pdf").decode().strip()


def assert_drawn_as_the_png():
    ours = picture("a.png")
    width, height = ours.size
    poppler = run("pdftocairo", "-png", "-singlefile", "-scale-to-x", width, "-scale-to-y", height, "a.pdf", "-")
    mupdf = run("mutool", "draw", "-q", "-F", "png", "-w", width, "-h", height, "-o", "-", "a.pdf")
    assert min(psnr(picture(theirs).reduce(4), ours.reduce(4)) for theirs in [poppler, mupdf]) > 40


@pytest.mark.parametrize(("words", "keys", "font", "embedded"), TEXTS)
def test_text_is_read_back_and_drawn_alike(words, keys, font, embedded):
    write_scene(words, keys, font)
    chickrender("a.toml", "--scale", 8, "-o", "a.pdf", "-o", "a.png")
    run("qpdf", "--check", "a.pdf")
    assert by_poppler() == words
    # MuPDF 1.21 does not reorder right-to-left text, and breaks lines in a CFF font whose em is not 1,000 units.
    if embedded == "Pretendard-Regular":
        assert by_mupdf().replace("\n", "") == words
    elif words not in RIGHT_TO_LEFT:
        assert by_mupdf() == words
    fonts = run("pdffonts", "a.pdf").decode().splitlines()[2:]
    assert all(re.search(r"^[A-Z]{6}\+.* CID .* yes yes yes", line) for line in fonts)
    assert embedded is None or any(f"+{embedded} " in line for line in fonts)
    assert_drawn_as_the_png()


@pytest.mark.parametrize("keys", ["", "angle = 1.5707963"])
def test_maths_is_read_back_in_a_linear_form(keys):
    write_scene(r"is $F_g = \frac{G}{r^2}$", keys)
    chickrender("a.toml", "--scale", 8, "-o", "a.pdf", "-o", "a.png")
    run("qpdf", "--check", "a.pdf")
    assert by_poppler() == "is F_g = G/r^2"
    assert_drawn_as_the_png()


def test_the_turned_text_of_a_sketch_is_read_back():
    Path("a.js").write_text(TURNED)
    chickrender("a.js", "--scale", 8, "-o", "a.pdf", "-o", "a.png")
    assert by_mupdf().split() == ["level", "words", "upright", "words", "sloping", "words"]
    assert "level words" in by_poppler() and "upright words" in by_poppler()
    assert_drawn_as_the_png()


def test_two_figures_on_a_latex_page_give_no_warning_and_keep_their_text():
    for name, words in [("one", "первый рисунок"), ("two", "두 번째 그림")]:
        write_scene(words, "alpha = 120")
        chickrender("a.toml", "--print-width", "80mm", "-o", f"{name}.pdf")
    figures = r"\includegraphics{one}\par\includegraphics{two}"
    Path("a.tex").write_text(rf"\documentclass{{article}}\usepackage{{graphicx}}\begin{{document}}{figures}\end{{document}}")
    run("pdflatex", "-interaction=nonstopmode", "a.tex")
    assert "warning" not in Path("a.log").read_text("latin-1").lower().replace("info/warning/error", "")
    assert "первый рисунок" in by_poppler() and "두 번째 그림" in by_poppler()


@pytest.mark.parametrize("is_inline", [False, True])
def test_a_screen_reader_is_told_the_text_of_an_svg(page, is_inline):
    write_scene('"><script>alert(1)</script> &\n속도', "stroke = 'orange'")
    chickrender("a.toml", "-o", "a.svg")
    if is_inline:
        page.set_content(Path("a.svg").read_text("utf-8"))
    else:
        page.goto(Path("a.svg").resolve().as_uri())
    nodes = page.context.new_cdp_session(page).send("Accessibility.getFullAXTree")["nodes"]
    assert page.locator("script").count() == 0
    heard = [(node["role"]["value"], node["name"]["value"]) for node in nodes[1:] if not node["ignored"]]
    assert [node for node in heard if node[1] or node[0] == "image"] == [
        ("figure", "A <title>"),
        ("image", '"><script>alert(1)</script> & 속도'),
    ]
