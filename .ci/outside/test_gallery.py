"""The gallery, opened from disk in Chromium."""

from pathlib import Path
from subprocess import CalledProcessError

import pytest
from playwright.sync_api import expect
from tools import chickrender, picture

TRICK = """title = "<script>document.title = 'taken'</script>"
description = '"><img src=x> [a]'
frames = 2
[chick] # </pre><b>
"""


@pytest.fixture
def gallery(page):
    scenes = {f"long/{number:02}": "frames = 2\n[chick]" for number in range(60)}
    scenes["trick"] = TRICK
    scenes["a глава/달 #1 (50%)"] = "title = 'Moon'\ndescription = 'The Moon.'\nsize = [900, 300]\nframes = 2\n[chick]"
    scenes["video/film"] = "frames = 50\n[chick]\nvel = [1, 0]\n[output]\nformats = ['mp4', 'pdf']"
    for name, text in scenes.items():
        path = Path(f"scenes/{name}.toml")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    chickrender("scenes", "-o", "my book")
    return Path("my book/index.html").absolute().as_uri()


def test_markup_stays_text(page, gallery):
    page.goto(gallery)
    card = page.locator("#trick")
    card.locator("summary").click()
    expect(card.locator("h3")).to_have_text("<script>document.title = 'taken'</script>")
    expect(card.locator("img")).to_have_attribute("alt", '"><img src=x> [a]')
    assert card.locator("pre").inner_text() == TRICK
    assert page.title() == "Figures"


def test_an_odd_path_loads_and_its_line_is_copied(page, gallery):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(gallery)
    card = page.locator("article", has_text="Moon")
    card.get_by_role("button", name="Copy").click()
    expect(card.locator(".copy button")).to_have_text("Copied")
    expect(card.locator("img")).to_have_js_property("naturalWidth", 900)
    assert page.evaluate("navigator.clipboard.readText()") == f"![The Moon.]({card.locator('img').get_attribute('src')})"


def test_figures_load_only_as_they_come_near(page, gallery):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(gallery)
    expect(page.locator("img").first).to_have_js_property("naturalWidth", 400)
    expect(page.locator("img").last).to_have_js_property("naturalWidth", 0)
    expect(page.locator("video")).to_have_js_property("readyState", 0)
    page.locator("nav").get_by_text("video").click()
    expect(page.locator("img").last).to_have_js_property("naturalWidth", 400)
    page.wait_for_function("document.querySelector('video').currentTime > 0")
    assert all(url.startswith(("file:", "data:")) for url in requests)


@pytest.mark.parametrize("width", [320, 390, 820, 1400])
def test_it_fits_the_screen(page, gallery, width):
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(gallery)
    page.locator("summary").first.click()
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def open_gallery(page, scenes, *options):
    for name, text in scenes.items():
        Path(f"book/{name}.toml").parent.mkdir(parents=True, exist_ok=True)
        Path(f"book/{name}.toml").write_text(text, "utf-8")
    chickrender("book", *options)
    page.goto(Path("out/index.html").absolute().as_uri())


RUN = "size = [200, 100]\nframes = 40\n[chick]\npos = [20, 50]\nvel = [4, 0]\n"


def looks(page, figure):
    """How many different pictures a figure shows in a while."""
    shots = set()
    for _ in range(4):
        shots.add(figure.screenshot())
        page.wait_for_timeout(130)
    return len(shots)


def test_motion_can_be_stopped_for_all_or_for_one(page):
    open_gallery(page, {"a": RUN, "b": RUN})
    a, b = page.locator("#a .media"), page.locator("#b .media")
    assert looks(page, a) > 1
    page.locator("header").get_by_role("button", name="Pause").click()
    assert (looks(page, a), looks(page, b)) == (1, 1)
    assert picture(page.locator("#a canvas").screenshot()).getpixel((24, 40))[:3] == (255, 214, 10)
    page.locator("#b").get_by_role("button", name="Play").click()
    assert looks(page, a) == 1 < looks(page, b)


def test_nothing_moves_if_reduced_motion_is_preferred(page):
    page.emulate_media(reduced_motion="reduce")
    open_gallery(page, {"a": RUN, "b": RUN + "[output]\nformats = ['mp4']"})
    expect(page.locator("#a canvas")).to_be_visible()
    assert looks(page, page.locator("#a .media")) == 1
    expect(page.locator("video")).to_have_js_property("paused", True)
    page.locator("header").get_by_role("button", name="Play").click()
    page.wait_for_function("document.querySelector('video').currentTime > 0")


def test_tab_goes_through_the_cards_as_they_stand(page):
    page.set_viewport_size({"width": 1400, "height": 800})
    wide = RUN.replace("[200, 100]", "[900, 300]")
    open_gallery(page, {"a": RUN, "b": RUN, "c": wide, "d": RUN, "e": wide, "f": wide, "g": RUN})
    corners = []
    for _ in range(60):
        page.keyboard.press("Tab")
        corner = page.evaluate("""() => {
            const card = document.activeElement.closest('article');
            return card && [card.offsetTop, card.offsetLeft];
        }""")
        if corner and corner not in corners:
            corners.append(corner)
    assert len(corners) == 7 and corners == sorted(corners)


def test_a_variant_carries_its_name(page):
    scene = f"title = 'Run'\n{RUN}[variants.web]\n[variants.print]"
    open_gallery(page, {"a": scene}, "--variant", "web", "--variant", "print")
    expect(page.locator(".edition")).to_have_text(["print", "web"])


@pytest.mark.parametrize("clipboard", ["undefined", "{ writeText: () => Promise.reject(new Error()) }"])
def test_a_copy_that_fails_says_so_and_selects_the_line(page, clipboard):
    page.add_init_script(f"Object.defineProperty(navigator, 'clipboard', {{ value: {clipboard} }})")
    open_gallery(page, {"a": RUN})
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#a").get_by_role("status")).to_contain_text("Ctrl+C")
    assert page.evaluate("getSelection().toString()") == "![a](a.gif)"


def test_a_small_figure_keeps_its_size_and_a_clear_one_shows_the_backdrop(page):
    open_gallery(page, {"a": f"background = 'none'\n{RUN}"}, "--format", "png")
    image = page.locator("img")
    assert [image.bounding_box()[side] for side in ("width", "height")] == [200, 100]

    def backdrop():
        return {colour for _, colour in picture(image.screenshot()).crop((2, 2, 40, 20)).getcolors()}

    assert len(backdrop()) > 1
    page.get_by_label("Backdrop").select_option("dark")
    assert backdrop() == {(13, 17, 23, 255)}


def test_search_finds_titles_descriptions_and_paths(page):
    scenes = {"one/a": "title = 'Ёлка Café'", "one/b": "description = 'A red ball'", "two/c": "title = 'Red 달'"}
    open_gallery(page, {name: f"{text}\n{RUN}" for name, text in scenes.items()})
    searches = [("red", ["b", "Red 달"]), ("RED two", ["Red 달"]), ("cafe елка", ["Ёлка Café"]), ("달", ["Red 달"])]
    for words, titles in [*searches, ("pause", [])]:
        page.get_by_role("searchbox").fill(words)
        expect(page.get_by_role("heading", level=3)).to_have_text(titles)
    expect(page.get_by_text("No figure has those words.")).to_be_visible()
    page.locator("nav").get_by_text("two").click()
    expect(page.get_by_role("heading", level=3)).to_have_count(3)


def test_each_card_has_a_link(page, gallery):
    page.goto(gallery)
    for name in ("long/57", "a глава/달 #1 (50%)"):
        link = page.locator(f'[id="{name}"]').get_by_role("link", name="Link").get_attribute("href")
        page.goto("about:blank")
        page.goto(gallery + link)
        expect(page.locator(":target")).to_have_attribute("id", name)
        expect(page.locator(":target")).to_be_in_viewport()


def test_a_card_shows_the_parents_and_scripts_of_its_scene(page):
    Path("book").mkdir()
    Path("book/ball.js").write_text("function draw() { circle(9, 9, 9); }")
    child = "extends = '../_house.toml'\nsketch.files = '../ball.js'"
    open_gallery(page, {"_house": "frames = 2 # the house", "one/a": child})
    expect(page.locator("summary")).to_have_text(["a.toml", "../_house.toml", "../ball.js"])
    page.get_by_text("../_house.toml", exact=True).click()
    expect(page.get_by_text("# the house")).to_be_visible()


def test_the_page_and_each_card_say_their_language(page):
    scenes = {"a": "title = { ko = '달', ru = 'Луна' }\n" + RUN}
    open_gallery(page, scenes, "--lang", "ru")
    expect(page.locator("html")).to_have_attribute("lang", "ru")
    expect(page.get_by_role("button", name="Копировать")).to_be_visible()
    open_gallery(page, scenes | {"b": f"lang = 'fr'\ntitle = 'Lune'\n{RUN}"})
    expect(page.locator("h3:lang(ko)")).to_have_text("달")
    expect(page.locator("h3:lang(fr)")).to_have_text("Lune")
    expect(page.locator("h1:lang(en)")).to_have_text("Figures")


def test_a_failure_is_shown_and_its_figure_is_marked_as_old(page):
    open_gallery(page, {"a": RUN, "b": RUN})
    for name in "abc":
        Path(f"book/{name}.toml").write_text(RUN + "sise = '<b>'")
    with pytest.raises(CalledProcessError):
        chickrender("book")
    page.reload()
    expect(page.locator(".error")).to_contain_text(["did you mean `size`?"] * 3)
    expect(page.locator("#a")).to_contain_text("This figure is old")
    expect(page.locator("#a img")).to_have_js_property("naturalWidth", 200)
    expect(page.locator("nav")).to_contain_text("Failed: c")
    Path("book/c.toml").unlink()
    open_gallery(page, {"a": RUN, "b": RUN})
    expect(page.locator("article")).to_have_count(2)
    expect(page.locator(".error, .warning, nav a")).to_have_count(0)


def test_part_of_a_book_or_another_format_leaves_the_page_true(page):
    open_gallery(page, {"one/a": f"title = 'Before'\n{RUN}", "two/b": RUN})
    Path("book/one/a.toml").write_text(f"title = 'After'\n{RUN}")
    chickrender("book/one", "-o", "out/one", "--format", "svg")
    page.reload()
    expect(page.locator("h3")).to_have_text(["After", "b"])
    card = page.locator('[id="one/a"]')
    expect(card.locator("img")).to_have_attribute("src", "one/a.svg")
    expect(card.locator(".files a:has(mark)")).to_contain_text("gif")
