"""Finding one's way in the page, by mouse, keyboard and touch."""

import json

import pytest

from spacy_cats import outline, render
from spacy_cats.outlines.sections import walk


def test_the_outline_is_the_navigation(show, report):
    doc = report(main={80: 0.9})
    page = show(doc)
    links = page.locator("nav li").evaluate_all("all => all.map(e => [+e.ariaLevel, e.innerText])")
    assert links == [[each.level, each.title] for each in walk(outline(doc))]
    assert {level for level, _ in links} == {1, 2}
    page.locator("nav a").last.click()
    assert page.url.endswith("#s141") and 0 <= page.depth("#s141") < 20
    page.wait_for_selector("nav [aria-current][href='#s141']")
    page.evaluate("document.getElementById('s41').scrollIntoView()")
    page.wait_for_selector("nav [aria-current][href='#s41']")
    assert page.locator("nav [aria-current]").count() == 1
    assert 0 <= show(doc, "#s61").depth("#s61") < 20
    assert 0 <= show(doc, "#s71").depth(".marked") < 60  # a cut that this page does not make
    assert len(show(report(main={80: 0.9}, level=1)).texts()) == 2


def test_the_plot_leads_to_a_sentence_and_a_recut_stays_there(show, report):
    page = show(report())
    box = page.locator("#plot").bounding_box()
    page.mouse.move(x := box["x"] + box["width"] * 95.5 / 160, y := box["y"] + 10)
    sentence = "Note 15 tells how the railway changed"
    assert page.inner_text("#readout").startswith(f"Sentence 96, score 0.01: {sentence}")
    page.mouse.click(x, y)
    assert page.inner_text(".marked").startswith(sentence)
    before = page.depth(".marked")
    assert 0 <= before < 60
    for threshold in ("0.1", "1", "0"):
        page.fill("#threshold", threshold)
        assert page.depth(".marked") == pytest.approx(before, abs=2)
    page.evaluate("scrollBy(0, 3000)")
    seen = page.evaluate("firstBelow(sentences, headerHeight())")
    page.fill("#threshold", "0.5")
    assert abs(page.depth(f".sentence >> nth={seen}")) < 120


def test_the_keyboard_does_everything(show, report):
    page = show(report())

    def press(*keys, at=None):
        for _ in range(40):
            if not at or page.locator(f"{at}:focus").count():
                break
            page.keyboard.press("Tab")
        assert not at or page.locator(f"{at}:focus").count()
        for key in keys:
            page.keyboard.press(key)

    press("Enter", "Escape", at="#correct")
    press("End", at="#threshold")
    assert len(page.texts()) == 1
    press("Escape")
    press("Enter", at="#reset")
    press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", at="#plot")
    assert page.inner_text(".marked").startswith("Note 3 tells how the planet")
    press("Enter", "Space", *"Moons")
    assert page.inner_text("nav a[href='#s44']") == "Moons"
    for _ in range(30):
        press("Shift+Tab")
        assert page.depth(":focus") >= 0
    press("Escape")
    press("Enter", at="nav a[href='#s21']")
    press("Enter", at="#s21 button")
    press("Escape")
    with page.expect_download() as event:
        press("Enter", at="#download")
    sections = json.loads(event.value.path().read_text())["sections"]
    assert len(sections) == 8 and sections[2]["title"] == "Moons"


def test_a_phone(show, report):
    page = show(render(report(), title="A very long name for a file " * 4), phone=True)
    assert page.locator("#top").bounding_box()["height"] < 64
    page.tap("#contents")
    page.tap("nav a[href='#s61']")
    assert page.is_hidden("nav") and 0 <= page.depth("#s61") < 20
    page.tap("#correct")
    assert 0 <= page.depth("#s61") < 20
    page.tap(".sentence >> nth=62")
    page.tap("#correct")
    page.tap("#tune")
    page.tap("#plot")
    assert 0 <= page.depth(".marked") < 120
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert len(page.download()["sections"]) == 9


def test_a_click_on_the_plot_goes_where_the_readout_said(show, report):
    page = show(report(), device_scale_factor=2, viewport={"width": 740, "height": 700})
    box = page.locator("#plot").bounding_box()
    for step in range(20):
        page.mouse.click(box["x"] + 300.5 + step, box["y"] + 10)
        went = page.inner_text(".marked").strip()
        page.mouse.move(box["x"] + 300.5 + step, box["y"] + 12)
        assert page.inner_text("#readout").endswith(f": {went}")


def test_the_keyboard_goes_on_from_the_place_in_view(show, report):
    page = show(report(), "#s101")
    for key in ("Escape", "Enter", "Tab"):
        page.keyboard.press(key)
    assert page.locator("#s101 input:focus").count() and 0 <= page.depth("#s101") < 20
    page.focus("#plot")
    page.keyboard.press("ArrowDown")
    assert page.get_attribute("#plot", "aria-valuenow") == "121"
    page.keyboard.press("Escape")
    page.keyboard.press("Escape")
    assert page.locator("#s121 :focus").count()


def test_a_phone_has_room_for_the_text(show, talk):
    page = show(talk, phone=True)
    page.tap("#tune")
    page.tap("#contents")
    page.tap("#plot")
    assert page.is_hidden("nav") and page.is_visible(".marked")
    page.tap("#correct")
    assert page.locator("#top").bounding_box()["height"] < 640 / 5
    page.tap("text=Plant them deep")
    assert page.locator("#top").bounding_box()["height"] < 640 / 5
    page.tap("#tune")
    assert page.locator("#top").bounding_box()["height"] < 640 / 3
    assert page.evaluate("document.documentElement.scrollWidth") == 360
