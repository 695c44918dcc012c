"""The page in a browser. Docs get set scores, so that no test hangs on a model's cuts."""

import io
import json
import os
import shutil

import pytest
import spacy
from spacy import displacy
from spacy.cli.train import train
from spacy.tokens import DocBin, Span

from spacy_cats import groups, outline, read, render, resegment
from spacy_cats.errors import CatsError
from spacy_cats.outlines.sections import walk
from spacy_cats.text.sentences import find_sentences
from spacy_cats.text.words import Words
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores
from spacy_cats.training.corpora.reader import make_corpus

MARKUP = '</script><img src=x onerror="document.title=1"> & $title <!--'
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SUBJECTS = ["harbour", "bakery", "planet", "orchard", "railway", "glacier", "library", "market"]
GUIDE = """---
tags: kettle
---
# Kettle

## Boiling

Fill it *halfway* and press `start now`. See [the list](https://example.org/a).

```sh
boil --to <100>
  wait
```

| Tea | Heat |
|---|--:|
| green \\| white | 80 |

It stops by itself.

## Cleaning

Use vinegar.
"""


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
    """Opens a Doc's page, or any HTML. No page may raise an error or load anything."""
    pages, faults = [], []

    def show(doc, link="", **options):
        pages.append(page := browser.new_page(**options))
        page.on("pageerror", lambda error: faults.append(error))
        address = write(f"{len(pages)}.html", doc if isinstance(doc, str) else render(doc)).as_uri()
        page.on("request", lambda r: r.url.startswith((address, "blob:")) or faults.append(r))
        page.goto(address + link)
        return page

    yield show
    for page in pages:
        page.context.close()
    assert not faults


def scored(doc, scores=None, main=None, headings=(), **settings):
    words = Words(doc)
    firsts = find_sentences(words, lines=True)

    def stored(given):
        return [1.0, *(given.get(i, 0.01) for i in range(1, len(firsts)))]

    store_scores(
        doc,
        words.start_tokens(firsts),
        stored(scores or {}),
        main_scores=main and stored(main),
        headings=headings,
        settings=CutSettings(**settings),
    )
    return doc


@pytest.fixture
def report(blank):
    """Eight topics of 20 sentences, with a weak boundary in the middle of each."""

    def report(**settings):
        line = "Note {} tells how the {} changed over the years, and what it costs to keep."
        parts = (" ".join(line.format(i, subject) for i in range(20)) for subject in SUBJECTS)
        scores = {i: (0.3 if i % 20 else 0.9) - i / 1000 for i in range(0, 160, 10)} | {21: 0.25}
        return scored(blank("\n\n".join(parts)), scores, **settings)

    return report


@pytest.fixture
def talk(blank, root):
    return scored(read(root / "assets/talk.vtt", blank), {5: 0.9})


def texts(page):
    return page.locator("section .text").all_text_contents()


def texts_of(spans):
    return [span.text_with_ws for span in spans]


def download(page, scope=None):
    with page.expect_download() as event:
        (scope or page).locator("#download").click()
    return json.loads(event.value.path().read_text("utf-8"))


def depth(page, selector):
    """How far below the header something is."""
    header, box = (page.locator(each).first.bounding_box() for each in ("#top", selector))
    return box["y"] - header["y"] - header["height"]


@pytest.mark.parametrize(
    "settings",
    [{}, {"n_segments": 5}, {"min_sentences": 15}, {"threshold": 0.875, "max_sentences": 12}],
    ids=str,
)
def test_the_code_shown_gives_the_cut_shown(show, report, settings):
    doc = report(**settings)
    page = show(doc)

    def check():
        code = page.text_content("#setting").removeprefix("spacy_cats.")
        spans = eval(code, {"resegment": resegment, "doc": doc})
        assert texts(page) == texts_of(spans)
        assert f": {len(spans)} segment" in page.text_content("#summary")
        assert page.get_attribute("#cuts", "d").count("M") == len(spans)
        assert all(f"{k}={v}" in code for k, v in settings.items() if k.endswith("_sentences"))
        return code

    first = check()
    assert all(f"{name}={value}" in first for name, value in settings.items())
    assert ("not in use" in page.text_content("#summary")) == ("n_segments" in settings)
    assert page.is_disabled("#reset")
    for threshold in ("0.2", "1"):
        page.fill("#threshold", threshold)
        assert f"threshold={float(threshold)}" in check()
    page.click("#reset")
    assert check() == first and texts(page) == texts_of(doc._.segments)


def test_segments_that_the_user_set(show, report):
    doc = report()
    doc._.segments = resegment(doc, n_segments=9)
    assert "threshold=0.27" in show(doc).text_content("#setting")
    doc._.segments = [doc[:3], doc[3:]]
    page = show(doc)
    assert texts(page) == texts_of(doc._.segments)
    assert page.text_content("#setting") == "doc._.segments"


def test_the_outline_is_the_navigation(show, report):
    doc = report(main={80: 0.9})
    page = show(doc)
    links = page.locator("nav li").evaluate_all("all => all.map(e => [+e.ariaLevel, e.innerText])")
    assert links == [[each.level, each.title] for each in walk(outline(doc))]
    assert {level for level, _ in links} == {1, 2}
    page.locator("nav a").last.click()
    assert page.url.endswith("#s141") and 0 <= depth(page, "#s141") < 20
    page.wait_for_selector("nav [aria-current][href='#s141']")
    page.evaluate("document.getElementById('s41').scrollIntoView()")
    page.wait_for_selector("nav [aria-current][href='#s41']")
    assert page.locator("nav [aria-current]").count() == 1
    assert 0 <= depth(show(doc, "#s61"), "#s61") < 20
    assert 0 <= depth(show(doc, "#s71"), ".marked") < 60  # a cut that this page does not make
    assert len(texts(show(report(main={80: 0.9}, level=1)))) == 2


def test_the_plot_leads_to_a_sentence_and_a_recut_stays_there(show, report):
    page = show(report())
    box = page.locator("#plot").bounding_box()
    page.mouse.move(x := box["x"] + box["width"] * 95.5 / 160, y := box["y"] + 10)
    sentence = "Note 15 tells how the railway changed"
    assert page.inner_text("#readout").startswith(f"Sentence 96, score 0.01: {sentence}")
    page.mouse.click(x, y)
    assert page.inner_text(".marked").startswith(sentence)
    before = depth(page, ".marked")
    assert 0 <= before < 60
    for threshold in ("0.1", "1", "0"):
        page.fill("#threshold", threshold)
        assert depth(page, ".marked") == pytest.approx(before, abs=2)
    page.evaluate("scrollBy(0, 3000)")
    seen = page.evaluate("firstBelow(sentences, headerHeight())")
    page.fill("#threshold", "0.5")
    assert abs(depth(page, f".sentence >> nth={seen}")) < 120


def test_turns_show_speaker_and_time(show, talk):
    page = show(talk)
    turns = ["0:00 Host", "0:12 Gardener", "0:58 Host", "1:10 Astronomer"]
    assert page.locator(".turn:visible").all_inner_texts() == turns
    assert page.locator("nav time").all_inner_texts() == ["0:00", "0:58"]
    page.click("#correct")
    page.click("text=Plant them deep")
    assert page.locator(".turn:visible").nth(2).inner_text() == "0:27 Gardener"
    sections = download(page)["sections"]
    assert [each["start"] for each in sections] == [0, 27, 58]
    assert sections[0]["text"].startswith("Welcome back. We start")
    assert "tomatoes.\n\nTomatoes want" in sections[0]["text"]


def test_headings_code_and_tables(show, blank):
    doc = scored(read(io.StringIO(GUIDE), blank, format="markdown"), {1: 1.0, 2: 0.0, 8: 1.0})
    doc.spans[groups.EDUS] = groups.partition(doc, range(len(doc)), groups.EDU)
    page = show(doc)
    assert page.locator("h2").all_inner_texts() == ["Front matter", "Kettle", "Boiling", "Cleaning"]
    assert "#" not in page.inner_text("main")
    assert page.locator("pre").last.inner_text() == "boil --to <100>\n  wait"
    assert page.locator("th").all_inner_texts() == ["Tea", "Heat"]
    assert page.locator("td").all_inner_texts() == ["green | white", "80"]
    assert page.locator("main :is(code, em)").all_inner_texts() == ["halfway", "start now"]
    assert page.locator("main .edu").count() and not page.locator(".block .edu").count()
    prose = GUIDE[GUIDE.index("Fill") : GUIDE.index("```")] + "It stops by itself."
    assert download(page)["sections"][1:] == [
        {"title": "Kettle", "level": 1, "text": ""},
        {"title": "Boiling", "level": 2, "text": prose},
        {"title": "Cleaning", "level": 2, "text": "Use vinegar."},
    ]


def test_sentences_that_cross_blocks_lose_no_text(show, blank):
    doc = read(io.StringIO("# Tea\n\nBoil it.\n\n    heat\n    wait\n"), blank)
    starts = [0, *(token.i for token in doc if token.text in ("heat", "wait"))]
    store_scores(doc, starts, [1.0, 0.1, 0.1], settings=CutSettings())
    page = show(doc)
    assert "Boil it." in page.inner_text("main")
    assert page.locator("pre").all_inner_texts() == ["heat", "wait"]


def test_a_line_wrongly_taken_for_a_heading_is_not_lost(show, blank):
    doc = blank("We met at noon.\n\nThanks all\n\nThe budget came next.")
    page = show(scored(doc, {1: 0.99, 2: 0.0}, headings=[1]))
    assert page.inner_text("main").count("Thanks all") == 1
    assert download(page)["sections"][1]["text"] == "The budget came next."
    page.click("#correct")
    page.click("button:visible:text('Remove cut')")
    assert [each["text"] for each in download(page)["sections"]] == [doc.text]


def test_corrections_outlast_a_recut_and_can_be_undone(show, report):
    page = show(report())
    page.click("#correct")
    page.click("#s21 button")
    page.click(".sentence >> nth=5")
    page.keyboard.type("Costs")
    page.select_option("#s6 select", "2")
    assert page.text_content("#summary") == "0.5: 8 segments, after 2 corrections"
    page.fill("#threshold", "0.28")
    kept = download(page)
    assert page.locator("section").evaluate_all("all => all.map(e => e.id)")[:4] == [
        *("s1", "s6", "s11", "s41")
    ]
    assert (kept["sections"][1]["title"], kept["sections"][1]["level"]) == ("Costs", 2)
    page.click("#reset")
    assert page.text_content("#summary") == "0.5: 8 segments"
    page.click("#undo")
    assert download(page) == kept
    page.click("#undo")
    page.click("#undo")
    assert page.input_value("#s6 input") == ""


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

    press("Enter", at="#correct")
    press("End", at="#threshold")
    assert len(texts(page)) == 1
    press("Escape")
    press("Enter", at="#reset")
    press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", at="#plot")
    assert page.inner_text(".marked").startswith("Note 3 tells how the planet")
    press("Enter", "Space", *"Moons")
    assert page.inner_text("nav a[href='#s44']") == "Moons"
    for _ in range(30):
        press("Shift+Tab")
        assert depth(page, ":focus") >= 0
    press("Escape")
    press("Enter", at="nav a[href='#s21']")
    press("Enter", at="#s21 button")
    press("Escape")
    with page.expect_download() as event:
        press("Enter", at="#download")
    sections = json.loads(event.value.path().read_text())["sections"]
    assert len(sections) == 8 and sections[2]["title"] == "Moons"


def test_a_phone(show, report):
    page = show(render(report(), title="A very long name for a file " * 4), **PHONE)
    assert page.locator("#top").bounding_box()["height"] < 64
    page.tap("#contents")
    page.tap("nav a[href='#s61']")
    assert page.is_hidden("nav") and 0 <= depth(page, "#s61") < 20
    page.tap("#correct")
    assert 0 <= depth(page, "#s61") < 20
    page.tap(".sentence >> nth=62")
    page.tap("#correct")
    page.tap("#tune")
    page.tap("#plot")
    assert 0 <= depth(page, ".marked") < 120
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert len(download(page)["sections"]) == 9


def test_segment_correct_train(show, run, root, sample, blank, tmp_path):
    page = show(run("segment", root / "assets/sample.txt", "--format", "html").stdout)
    page.fill("#threshold", "1")
    page.click("#correct")
    page.fill("#s1 input", "The storm")
    for opening, title in (("Good bread", "Bread"), ("Jupiter is", "Jupiter")):
        page.click(f"text={opening}")
        page.keyboard.type(title)
    with page.expect_download() as event:
        page.click("#download")
    event.value.save_as(tmp_path / "corrected" / event.value.suggested_filename)
    (example,) = make_corpus(tmp_path / "corrected")(blank)
    gold = example.reference
    assert gold.text.split() == sample.split()
    assert [span[0].text for span in gold._.segments] == ["The", "Good", "Jupiter"]
    assert gold.spans["segments"].attrs["titles"] == ["The storm", "Bread", "Jupiter"]
    settings = dict.fromkeys(["paths.train", "paths.dev"], str(tmp_path / "corrected"))
    settings |= {"training.max_steps": 2, "training.eval_frequency": 2}
    train(root / "config.cfg", tmp_path / "mine", overrides=settings)
    trained = spacy.load(tmp_path / "mine/model-last")
    assert trained.meta["performance"]["text_segmenter_loss"] > 0
    assert "".join(texts_of(trained(sample)._.segments)) == sample


def test_text_stays_text(show, blank):
    cue = {"text": MARKUP, "start": 0, "end": 5, "speaker": MARKUP}
    source = f"# `{MARKUP}`\n\n{MARKUP}\n\n    {MARKUP}\n\n| {MARKUP} |\n|-|\n| a |"
    for doc, count in ((read([cue], blank), 2), (read(io.StringIO(source), blank), 4)):
        page = show(render(scored(doc), title=MARKUP))
        assert page.inner_text("main").count(MARKUP) == count
        page.click("#correct")
        page.fill("#s1 input", MARKUP)
        assert page.inner_text("nav bdi") == page.title() == MARKUP
        assert download(page)["sections"][0]["title"] == MARKUP
        assert not page.locator("img").count()


def test_edus_and_connectives_without_topics(show, blank):
    doc = blank("It rained, so we left. Then it stopped.")
    doc.spans[groups.EDUS] = groups.partition(doc, [0, 3, 7], groups.EDU)
    doc.spans[groups.CONNECTIVES] = [Span(doc, 3, 4, groups.CONN)]
    page = show(doc)
    assert texts(page) == [doc.text] and page.is_hidden("#plot")
    assert page.inner_text("main mark") == "so" and page.locator("main .edu:visible").count() == 2
    page.uncheck("#edus")
    assert not page.locator("main .edu:visible").count() and groups.SEGMENTS not in doc.spans
    with pytest.raises(CatsError, match="text_segmenter"):
        render(blank("No pipe ran."))


def test_dark_and_right_to_left(show, blank):
    page = show(scored(blank("Hello there.\n\nשלום עולם.")), color_scheme="dark")
    english, hebrew = (each.bounding_box()["x"] for each in page.locator(".sentence").all())
    assert hebrew > english + 300
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 25, 30)"


def test_a_notebook_gets_a_frame_that_works(show, report):
    html = render(report())._repr_html_()
    assert html.startswith("<iframe") and html.count("<") == 2
    page = show(html)
    frame = page.frame_locator("iframe")
    frame.locator("nav a[href='#s101']").click()
    frame.locator("nav [aria-current][href='#s101']").wait_for()
    assert len(download(page, frame)["sections"]) == 8


def test_the_text_shows_without_scripts(show, report):
    doc = report()
    page = show(doc, java_script_enabled=False)
    assert texts(page) == texts_of(doc._.segments)
    assert page.locator("h2").all_inner_texts() == [each.title for each in outline(doc)]


def test_empty_and_released_docs(show, topics, root):
    saved = DocBin().from_disk(root / "tests/saved/format-1/docs.spacy")
    for doc in (topics(""), topics(" \n"), *saved.get_docs(topics.vocab)):
        assert len(texts(show(doc))) == len(doc._.segments)


def test_displacy(full, sample):
    assert "CONN" in displacy.render(
        full(sample), style="span", options={"spans_key": "connectives"}
    )
