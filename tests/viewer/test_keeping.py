"""Work is kept in the browser and in downloads."""

import json

from spacy_cats import chunk, outline, render
from spacy_cats.outlines.section_formats import to_markdown
from spacy_cats.outlines.sections import walk
from spacy_cats.readers.downloads import is_download, read_download

NO_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full') }"


def corrected(page):
    page.click("#correct")
    page.click("#s21 button")
    page.click(".sentence >> nth=5")
    page.keyboard.type("Costs")
    return page


def warns(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def load(page, record):
    data = (record if isinstance(record, str) else json.dumps(record)).encode()
    page.evaluate("byId('note').textContent = ''")
    page.set_input_files("#file", {"name": "a.jsonl", "mimeType": "text/plain", "buffer": data})
    return page.inner_text("#note:not(:empty)")


def as_released(record):
    keys = ("title", "level", "start", "text")
    return {"sections": [{k: each[k] for k in keys if k in each} for each in record["sections"]]}


def test_corrections_outlast_a_reload_until_they_are_forgotten(show, report, talk, write):
    page = corrected(show(report()))
    page.fill("#threshold", "0.2")
    kept, address = page.download(), page.url
    assert not warns(page)
    page.goto(write("other.html", render(talk)).as_uri())
    assert page.is_hidden("#kept")
    page.goto(address)
    assert page.download() == kept and "kept in this browser" in page.inner_text("#kept")
    page.click("#reset")
    page.reload()
    page.click("#undo")
    assert page.download() == kept
    page.click("#forget")
    assert page.is_hidden("#kept") and not page.evaluate("localStorage.length")
    page.reload()
    assert page.text_content("#summary") == "0.5: 8 segments"


def test_two_tabs_share_the_work(show, report):
    page = show(report())
    with page.expect_popup() as event:
        page.evaluate("open(location.href)")
    event.value.wait_for_load_state()
    corrected(page)
    event.value.wait_for_selector("nav :text('Costs')")


def test_a_browser_that_keeps_nothing_warns(show, report):
    page = show(report(), script=NO_STORAGE, accept_downloads=False)
    assert not warns(page)
    page.click("#correct")
    page.click("#s21 button")
    assert warns(page) and "Not kept" in page.inner_text("#kept")
    page.fill("#threshold", "1")
    assert warns(page)
    for button in ("#download", "#reset"):
        page.click(button)
        assert warns(page)


def test_a_download_is_loaded_again(show, report, guide):
    kept = corrected(show(report())).download()
    page = show(report(n_segments=3))
    assert "another text" in load(page, show(guide).download())
    assert "no file from this page" in load(page, "Hello")
    assert page.is_disabled("#undo")
    for record in (kept, as_released(kept)):
        assert "Loaded" in load(page, record) and page.download() == kept
        page.click("#undo")
        assert len(page.texts()) == 3


def test_a_released_download_finds_its_headings(show, guide):
    page = show(guide)
    kept = page.download()
    assert "Loaded" in load(page, as_released(kept)) and page.download() == kept


def test_a_download_keeps_its_corrections_in_every_result(show, guide, topics):
    page = show(guide)
    page.click("#correct")
    page.fill("#s3 input", "Heating")
    page.click("section:last-child button")
    page.click("text=It stops by itself.")
    page.keyboard.type("The end")
    page.select_option("section:last-child select", "2")
    kept = page.download()
    doc = topics(read_download(kept, topics))
    assert is_download(kept) and doc.text == guide.text
    shape = [(each.level, each.title) for each in walk(outline(doc))]
    assert shape == [(1, "Kettle"), (2, "Heating"), (2, "The end")]
    start = doc.text.index("It stops")
    assert doc._.segments[-1].start_char == start
    assert {c.start_char: c.headings for c in chunk(doc, 999)}[start] == ["Kettle", "The end"]
    wanted = doc.text.replace("Boiling", "Heating").replace("It stops", "## The end\n\nIt stops")
    assert to_markdown(doc, outline(doc)) == wanted.replace("## Cleaning", "**Cleaning**").replace(
        "---\n#", "---\n\n#"
    )
    assert show(doc).download() == kept
