import os
import shutil

import pytest
from spacy import displacy

from spacy_cats import render, resegment

HOSTILE = '</script><img src=x onerror="document.title=1"> & $title <!--'


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def show(browser, write):
    def show(doc, **options):
        page = browser.new_page(**options)
        page.goto(write("page.html", render(doc)).as_uri())
        return page

    return show


def sections(page):
    return page.locator("section .text").all_text_contents()


def test_the_keyboard_cuts_again(show, full, sample):
    doc = full(sample)
    page = show(doc)
    titles = page.locator("h2").all_text_contents()
    assert sections(page) == [span.text_with_ws for span in doc._.segments]
    assert page.locator("main mark").count() == sum(map(len, doc._.connectives))
    assert page.locator("main .edu").count() == len(doc._.edus) - 1
    page.keyboard.press("Tab")
    for key, threshold in (("Home", 0), ("End", 1)):
        page.keyboard.press(key)
        assert sections(page) == [s.text_with_ws for s in resegment(doc, threshold=threshold)]
    page.locator("#threshold").fill("0.5")
    assert page.locator("h2").all_text_contents() == titles
    assert page.locator("#plot .cut").count() == 3


def test_text_stays_text(show, full):
    page = show(full(HOSTILE))
    assert "".join(sections(page)) == HOSTILE
    assert (page.title(), page.locator("img").count()) == ("Text structure", 0)


def test_dark_and_right_to_left(show, topics):
    page = show(topics("שלום עולם. מה נשמע?"), color_scheme="dark")
    assert page.locator(".text").first.evaluate("e => getComputedStyle(e).direction") == "rtl"
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 30)"


def test_a_notebook_gets_a_frame(topics):
    html = render(topics(HOSTILE))._repr_html_()
    assert html.startswith("<iframe") and html.count("<") == 2
    assert "<section>" in render(topics(""))


def test_displacy(full, sample):
    assert "CONN" in displacy.render(
        full(sample), style="span", options={"spans_key": "connectives"}
    )
