"""Correcting cuts and titles."""

import spacy
from spacy.cli.train import train

from spacy_cats.training.corpora.reader import make_corpus


def test_a_line_wrongly_taken_for_a_heading_is_not_lost(show, score, blank):
    doc = blank("We met at noon.\n\nThanks all\n\nThe budget came next.")
    page = show(score(doc, {1: 0.99, 2: 0.0}, headings=[1]))
    assert page.inner_text("main").count("Thanks all") == 1
    assert page.download()["sections"][1]["text"] == "The budget came next."
    page.click("#correct")
    page.click("button:visible:text('Remove cut')")
    assert [each["text"] for each in page.download()["sections"]] == [doc.text]


def test_corrections_outlast_a_recut_and_can_be_undone(show, report):
    page = show(report())
    page.click("#correct")
    page.click("#s21 button")
    page.click(".sentence >> nth=5")
    page.keyboard.type("Costs")
    page.select_option("#s6 select", "2")
    assert page.text_content("#summary") == "0.5: 8 segments, after 2 corrections"
    page.fill("#threshold", "0.28")
    kept = page.download()
    assert page.locator("section").evaluate_all("all => all.map(e => e.id)")[:4] == [
        *("s1", "s6", "s11", "s41")
    ]
    assert (kept["sections"][1]["title"], kept["sections"][1]["level"]) == ("Costs", 2)
    page.click("#reset")
    assert page.text_content("#summary") == "0.5: 8 segments"
    page.click("#undo")
    assert page.download() == kept
    page.click("#undo")
    page.click("#undo")
    assert page.input_value("#s6 input") == ""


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
    assert "".join([span.text_with_ws for span in trained(sample)._.segments]) == sample


def test_undo_leaves_the_slider_alone(show, report):
    page = show(report())
    page.click("#correct")
    page.click(".sentence >> nth=5")
    page.fill("#threshold", "0.2")
    page.click("#undo")
    assert page.input_value("#threshold") == "0.2" and not page.locator("#s6").count()


def test_a_double_click_makes_one_correction(show, report):
    page = show(report())
    page.click("#correct")
    button = page.locator("#s21 button").bounding_box()
    x, y = button["x"] + 20, page.locator(".sentence").nth(3).bounding_box()["y"] + 10
    # The worst case, wherever lines happen to wrap: the new button lies under the pointer.
    page.add_style_tag(
        content=f"#s1 + section button {{ position: fixed; inset: {y - 9}px 0 auto }}"
    )
    page.mouse.dblclick(x, y)
    assert page.text_content("#summary") == "0.5: 9 segments, after 1 correction"
    assert page.locator("input:focus").count()
    page.dblclick("#s41 button")
    assert page.text_content("#summary") == "0.5: 8 segments, after 2 corrections"


def test_a_heading_straight_after_another(show, score, blank):
    doc = blank("TERMS AND CONDITIONS\n\n0. Definitions.\n\nA work is a thing.\n\nCopy it.")
    page = show(score(doc, {1: 0.0, 2: 0.0}, headings=[0, 1]))
    assert page.titles() == ["TERMS AND CONDITIONS", "0. Definitions."]
    page = show(score(doc, {1: 0.0}, headings=[0]))
    page.click("#correct")
    page.click("text=0. Definitions.")
    assert page.titles() == ["TERMS AND CONDITIONS", "0. Definitions."]


def test_a_download_has_the_titles_that_are_shown(show, guide, report):
    page = show(guide)
    page.click("#correct")
    page.fill("section:last-child input", "Descaling")
    page.click("text=It stops by itself.")
    page.click("#correct")
    assert "Cleaning" not in page.inner_text("main")
    mine = page.download()
    assert [each["title"] for each in mine["sections"]] == page.titles()
    assert page.titles()[-2:] == ["It stops by itself.", "Descaling"]
    other = show(report()).download()
    assert other["title"] == mine["title"] and other["id"] != mine["id"]


def test_typing_a_title_redraws_nothing_else(show, report):
    page = show(report())
    page.click("#correct")
    page.fill("#s21 input", "B")
    page.evaluate("""async () => {
        // Going to the field scrolled the page, which redraws the reader's place a frame later.
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
        window.touched = [];
        const note = (all) => touched.push(...all.map(({ target }) => target.nodeName));
        const all = { subtree: true, childList: true, attributes: true };
        for (const part of document.querySelectorAll("main, nav, #plot"))
            new MutationObserver(note).observe(part, all);
    }""")
    page.keyboard.type("read")
    assert page.evaluate("touched") == ["BDI"] * 4 and page.titles()[1] == "Bread"
