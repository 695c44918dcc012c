"""What the page shows of a Doc."""

import io

import pytest
from spacy.tokens import DocBin

from spacy_cats import chapters, groups, outline, read, render, resegment
from spacy_cats.outlines.sections import walk
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

MARKUP = '</script><img src=x onerror="document.title=1"> & $title <!--'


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
        assert page.texts() == [span.text_with_ws for span in spans]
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
    assert check() == first and page.texts() == [span.text_with_ws for span in doc._.segments]


def test_segments_that_the_user_set(show, report):
    doc = report()
    doc._.segments = resegment(doc, n_segments=9)
    assert "threshold=0.27" in show(doc).text_content("#setting")
    doc._.segments = [doc[:3], doc[3:]]
    page = show(doc)
    assert page.texts() == [span.text_with_ws for span in doc._.segments]
    assert page.text_content("#setting") == "doc._.segments"


def test_headings_code_and_tables(show, guide):
    doc = guide
    doc.spans[groups.EDUS] = groups.partition(doc, range(len(doc)), groups.EDU)
    page = show(doc)
    assert page.locator("h2").all_inner_texts() == ["Front matter", "Kettle", "Boiling", "Cleaning"]
    assert "#" not in page.inner_text("main")
    assert page.locator("pre").last.inner_text() == "boil --to <100>\n  wait"
    assert page.locator("th").all_inner_texts() == ["Tea", "Heat"]
    assert page.locator("td").all_inner_texts() == ["green | white", "80"]
    assert page.locator("main :is(code, em)").all_inner_texts() == ["halfway", "start now"]
    assert page.locator("main .edu").count() and not page.locator(".block .edu").count()
    prose = doc.text[doc.text.index("Fill") : doc.text.index("```")] + "It stops by itself."
    assert [(s["title"], s["level"], s["text"]) for s in page.download()["sections"][1:]] == [
        ("Kettle", 1, ""),
        ("Boiling", 2, prose),
        ("Cleaning", 2, "Use vinegar."),
    ]


def test_sentences_that_cross_blocks_lose_no_text(show, blank):
    doc = read(io.StringIO("# Tea\n\nBoil it.\n\n    heat\n    wait\n"), blank)
    starts = [0, *(token.i for token in doc if token.text in ("heat", "wait"))]
    store_scores(doc, starts, [1.0, 0.1, 0.1], settings=CutSettings())
    page = show(doc)
    assert "Boil it." in page.inner_text("main")
    assert page.locator("pre").all_inner_texts() == ["heat", "wait"]


def test_text_stays_text(show, score, blank):
    cue = {"text": MARKUP, "start": 0, "end": 5, "speaker": MARKUP}
    source = f"# `{MARKUP}`\n\n{MARKUP}\n\n    {MARKUP}\n\n| {MARKUP} |\n|-|\n| a |"
    for doc, count in ((read([cue], blank), 2), (read(io.StringIO(source), blank), 4)):
        page = show(render(score(doc), title=MARKUP))
        assert page.inner_text("main").count(MARKUP) == count
        page.click("#correct")
        page.fill("#s1 input", MARKUP)
        assert page.inner_text("nav bdi") == page.title() == MARKUP
        assert page.download()["sections"][0]["title"] == MARKUP
        assert not page.locator("img").count()


def test_dark_and_right_to_left(show, score, blank):
    page = show(score(blank("Hello there.\n\nשלום עולם.")), color_scheme="dark")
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
    assert len(page.download(frame)["sections"]) == 8


def test_the_text_shows_without_scripts(show, report):
    doc = report()
    page = show(doc, java_script_enabled=False)
    assert page.texts() == [span.text_with_ws for span in doc._.segments]
    assert page.locator("h2").all_inner_texts() == [each.title for each in outline(doc)]


def test_empty_and_released_docs(show, topics, root):
    saved = DocBin().from_disk(root / "tests/saved/format-1/docs.spacy")
    for doc in (topics(""), topics(" \n"), *saved.get_docs(topics.vocab)):
        count = len(chapters(doc) if groups.CUES in doc.spans else doc._.segments)
        assert f"{count} " in show(doc).text_content("#summary")


def test_a_heading_keeps_words_in_angle_brackets(show, score, blank):
    title = "Q&A with <Name> and Vec<T>"
    page = show(score(read(io.StringIO(f"# {title}\n\nAsk away."), blank, format="markdown")))
    assert page.titles() == page.locator("h2").all_inner_texts() == [title]


def test_text_without_paragraphs_shows_its_outline(show, score, blank, report):
    doc = score(blank(" ".join(report().text.split())), {30: 0.8}, main={20: 0.3})
    page = show(doc)
    assert page.titles() == [each.title for each in walk(outline(doc))]
    assert page.text_content("#setting").endswith("threshold=0.5, level=1)")
