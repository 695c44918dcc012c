"""One browser for all the page's tests. Docs get set scores, so no test hangs on a model."""

import io
import json
import os
import shutil

import pytest

from spacy_cats import read, render
from spacy_cats.text.sentences import find_sentences
from spacy_cats.text.words import Words
from spacy_cats.topics.cuts import CutSettings
from spacy_cats.topics.segments import store_scores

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


@pytest.fixture(scope="session")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program and not os.environ.get("CI"):
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


class Viewer:
    """A Playwright page, and what tests often ask of ours."""

    def __init__(self, page):
        self.page = page

    def __getattr__(self, name):
        return getattr(self.page, name)

    def texts(self):
        return self.locator("section .text").all_text_contents()

    def titles(self):
        return self.locator("nav bdi").all_text_contents()

    def saved(self, selector, scope=None):
        with self.expect_download() as event:
            (scope or self).locator(selector).click()
        return event.value.path().read_text("utf-8")

    def download(self, scope=None):
        return json.loads(self.saved("#download", scope))

    def depth(self, selector):
        """How far below the header something is."""
        header, box = (self.locator(each).first.bounding_box() for each in ("#top", selector))
        return box["y"] - header["y"] - header["height"]


@pytest.fixture
def show(browser, write, tmp_path):
    """Opens a Doc's page, or any HTML. No page may raise an error or load anything."""
    pages, faults, folder = [], [], tmp_path.as_uri()

    def show(doc, link="", script="", phone=False, **options):
        pages.append(page := browser.new_page(**options, **PHONE if phone else {}))
        page.set_default_timeout(20_000)
        page.add_init_script(script)
        page.on("pageerror", lambda error: faults.append(error))
        address = write(f"{len(pages)}.html", doc if isinstance(doc, str) else render(doc)).as_uri()
        page.on("request", lambda r: r.url.startswith((folder, "blob:")) or faults.append(r))
        page.goto(address + link)
        return Viewer(page)

    yield show
    for page in pages:
        page.context.close()
    assert not faults


def score(doc, scores=None, main=None, headings=(), **settings):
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


@pytest.fixture(name="score")
def score_fixture():
    return score


@pytest.fixture
def report(blank):
    """Eight topics of 20 sentences, with a weak boundary in the middle of each."""

    def report(**settings):
        line = "Note {} tells how the {} changed over the years, and what it costs to keep."
        parts = (" ".join(line.format(i, subject) for i in range(20)) for subject in SUBJECTS)
        scores = {i: (0.3 if i % 20 else 0.9) - i / 1000 for i in range(0, 160, 10)} | {21: 0.25}
        return score(blank("\n\n".join(parts)), scores, **settings)

    return report


@pytest.fixture
def talk(blank, root):
    return score(read(root / "assets/talk.vtt", blank), {5: 0.9}, n_segments=2)


@pytest.fixture
def guide(blank):
    return score(read(io.StringIO(GUIDE), blank, format="markdown"), {1: 1.0, 2: 0.0, 8: 1.0})
