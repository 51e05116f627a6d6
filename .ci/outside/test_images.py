"""Images go into SVG and PDF in no more bytes than they need, and other readers show them as our PNG does."""

import base64
import io
import random
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageCms, ImageDraw
from tools import REPO, chickrender, is_near, picture, psnr, run

ADOBE_RGB = Image.open(REPO / "tests/faults/scenes/adobe.png").info["icc_profile"]
# Of Debian's libgs-common.
PROFILES = Path("/usr/share/color/icc/ghostscript")
ORIENTATION = 0x0112


def photo(size=(640, 480), grain=4):
    """Smooth colours with some grain, and no symmetry."""
    dice = random.Random(1)
    colours = Image.frombytes("RGB", (8, 6), dice.randbytes(144)).resize(size, Image.Resampling.BICUBIC)
    noise = Image.frombytes("RGB", size, dice.randbytes(3 * size[0] * size[1]))
    return Image.blend(colours, noise, grain / 100)


def render(file, size=None, formats=("png", "svg", "pdf")):
    """Our PNG of a scene that is one image, by default at the size that it is stored at."""
    width, height = size or Image.open(file).size
    shape = f"{{ type = 'image', file = '{file}', size = [{width}, {height}] }}"
    Path("a.toml").write_text(f"size = [{width}, {height}]\nframes = 1\ndraw = [{shape}]")
    chickrender("a.toml", *(f"--output=a.{format}" for format in formats))
    return picture("a.png")


def assert_embedded_well(file, size=None, growth=1.0):
    """Gives our PNG."""
    ours = render(file, size)
    needed = Path(file).stat().st_size * growth
    assert Path("a.svg").stat().st_size < needed * 4 / 3 + 30_000
    assert Path("a.pdf").stat().st_size < needed + 20_000
    assert psnr(picture(run("rsvg-convert", "a.svg")), ours) > 38
    assert psnr(by_poppler("pdftocairo", ours.size, "-"), ours) > 38
    return ours


def by_poppler(tool, size, *output):
    return picture(run(tool, "-png", "-singlefile", "-scale-to-x", size[0], "-scale-to-y", size[1], "a.pdf", *output))


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_jpeg_is_turned_upright(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    photo().save("in.jpg", quality=85, exif=exif)
    assert_embedded_well("in.jpg", (300, 300))


@pytest.mark.parametrize(
    "mode, options",
    [
        ("RGB", {"progressive": True}),
        ("RGB", {"keep_rgb": True}),
        ("RGB", {"restart_marker_rows": 1}),
        ("RGB", {"icc_profile": ADOBE_RGB}),
        ("L", {}),
        ("L", {"icc_profile": (PROFILES / "sgray.icc").read_bytes()}),
        ("CMYK", {}),
        ("CMYK", {"icc_profile": (PROFILES / "default_cmyk.icc").read_bytes()}),
    ],
)
def test_a_jpeg_of_any_kind(mode, options):
    photo().convert(mode).save("in.jpg", quality=85, **options)
    ours = assert_embedded_well("in.jpg")
    # pdftoppm stretches an image by a pixel.
    assert psnr(by_poppler("pdftoppm", ours.size), ours) > 33


def drawing():
    image = Image.new("RGB", (1201, 900), "white")
    dice = random.Random(2)
    for _ in range(900):
        colour = dice.choice(["red", "navy", "gold", "black"])
        ImageDraw.Draw(image).circle((dice.randrange(1200), dice.randrange(900)), dice.randrange(5, 40), colour)
    return image


@pytest.mark.parametrize(
    "make, options",
    [
        (photo, {}),
        (photo, {"icc_profile": ADOBE_RGB}),
        (lambda: photo().convert("L"), {}),
        (lambda: photo().convert("1"), {}),
        (lambda: photo().quantize(200), {}),
        (lambda: photo().quantize(13), {"transparency": 3}),
        (lambda: photo().quantize(13), {"icc_profile": ADOBE_RGB}),
        (lambda: Image.merge("RGBA", [*photo().split(), Image.linear_gradient("L").resize((640, 480))]), {}),
        (lambda: drawing().convert("RGBA"), {}),
    ],
)
def test_a_png_of_any_kind(make, options):
    make().save("in.png", optimize=True, **options)
    assert_embedded_well("in.png", growth=1.2)


@pytest.mark.parametrize("file, size, options", [("in.jpg", (3200, 2400), {"quality": 98}), ("in.png", (2400, 1800), {})])
def test_librsvg_reads_an_image_that_is_too_long_for_one_attribute(file, size, options):
    photo(size, grain=40).save(file, **options)
    assert Path(file).stat().st_size > 7_500_000
    assert_embedded_well(file, (401, 301), growth=1.1)


def test_librsvg_reads_many_images_that_are_too_long_together():
    for number in range(12):
        Image.frombytes("RGB", (600, 600), random.Random(number).randbytes(1_080_000)).save(f"{number}.png")
    shapes = "".join(f"[[draw]]\ntype = 'image'\nfile = '{number}.png'\n" for number in range(12))
    Path("a.toml").write_text(f"frames = 1\n{shapes}")
    chickrender("a.toml", "-o", "a.svg", "-o", "a.png")
    assert psnr(picture(run("rsvg-convert", "a.svg")), picture("a.png")) > 38


def patches(mode):
    return Image.frombytes(mode, (16, 16), random.Random(3).randbytes(256 * len(mode))).resize((128, 128), 0)


def levels_apart(a, b):
    return max(most for _, most in ImageChops.difference(a.convert("RGB"), b.convert("RGB")).getextrema())


@pytest.mark.parametrize(
    "mode, file, profile",
    [
        ("RGB", "in.png", "a98.icc"),
        ("RGB", "in.jpg", "rommrgb.icc"),
        ("L", "in.png", "sgray.icc"),
        ("L", "in.jpg", "sgray.icc"),
    ],
)
def test_a_profile_is_followed_as_little_cms_follows_it(mode, file, profile):
    patches(mode).save(file, quality=100, subsampling=0, icc_profile=(PROFILES / profile).read_bytes())
    srgb = ImageCms.createProfile("sRGB")
    exactly = ImageCms.Flags.NOOPTIMIZE
    truth = ImageCms.profileToProfile(Image.open(file), str(PROFILES / profile), srgb, outputMode="RGB", flags=exactly)
    assert levels_apart(render(file, formats=["png"]), truth) <= 3


@pytest.mark.parametrize("transform", [0, 2], ids=["cmyk", "ycck"])
def test_inks_are_shown_as_little_cms_shows_them(transform):
    profile, srgb = str(PROFILES / "default_cmyk.icc"), ImageCms.createProfile("sRGB")
    inks = ImageCms.profileToProfile(patches("RGB"), srgb, profile, outputMode="CMYK")
    inks.save("in.jpg", quality=100, icc_profile=Path(profile).read_bytes())
    file = bytearray(Path("in.jpg").read_bytes())
    file[file.index(b"Adobe") + 11] = transform
    Path("in.jpg").write_bytes(file)
    exactly = ImageCms.Flags.NOOPTIMIZE
    truth = ImageCms.profileToProfile(Image.open("in.jpg"), profile, srgb, outputMode="RGB", flags=exactly)
    ours = render("in.jpg", formats=["png"])
    # At the edge of sRGB, half a level of ink is several of light.
    places = [(x, y) for x in range(4, 128, 8) for y in range(4, 128, 8)]
    assert sum(not is_near(ours.getpixel(place), truth.getpixel(place)) for place in places) <= 3


def gama(gamma):
    return b"gAMA", struct.pack(">I", gamma)


WIDE = b"cHRM", struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
ICCP = b"iCCP", b"a\0\0" + zlib.compress(ADOBE_RGB)


@pytest.mark.parametrize(
    "chunks",
    [
        [gama(45455)],
        [gama(100000)],
        [WIDE],
        [gama(45455), WIDE],
        [(b"sRGB", b"\0"), gama(100000)],
        [ICCP, gama(100000)],
        [(b"cICP", bytes([12, 13, 0, 1])), ICCP],
        [(b"cICP", bytes([9, 1, 0, 1]))],
        [(b"iCCP", b"a\0\0" + zlib.compress(b"broken"))],
    ],
)
def test_a_pngs_colour_chunks_are_followed_as_chromium_follows_them(page, chunks):
    plain = io.BytesIO()
    patches("RGB").save(plain, "PNG")
    added = (struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data)) for name, data in chunks)
    file = plain.getvalue()[:33] + b"".join(added) + plain.getvalue()[33:]
    Path("in.png").write_bytes(file)
    page.set_content(f'<img src="data:image/png;base64,{base64.b64encode(file).decode()}">')
    assert levels_apart(render("in.png", formats=["png"]), picture(page.locator("img").screenshot())) <= 3
