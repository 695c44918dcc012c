"""Web pages."""

from ...errors import CatsError
from ..draft import Draft
from ..source import Source
from .flow import Flow
from .furniture import remove_furniture
from .hidden import remove_hidden
from .lists import number_items
from .parsing import page_text, parse
from .tree import build


def read(source: Source) -> Draft:
    return read_page(page_text(source), source.name, xml=source.suffix == ".xhtml")


def read_page(text: str, name: str, *, whole: bool = False, xml: bool = False) -> Draft:
    """With `whole`, nothing is taken for navigation. What is hidden is still left out."""
    page = parse(text, name, xml=xml)
    scripts = [script.text() for script in page.css("script:not([type*=json])")]
    title = page.css_first("title:not(svg title)")
    root, flow = build(page), Flow()
    remove_hidden(root, [] if whole else scripts)
    number_items(root)
    if not whole:
        remove_furniture(root)
    flow.write(root)
    draft = flow.writer.draft(title.text() if title else None)
    # "Tea for two | Shop" would stand above "Tea for two" in every chunk's context.
    stated = draft.title or ""
    same = (each for each in draft.headings[:3] if each in stated and 2 * len(each) > len(stated))
    draft.title = next(same, draft.title)
    if not (draft.text or whole) and page.css_first("script, frame, iframe") is not None:
        raise CatsError(
            f"{name} has no text of its own: scripts or frames load it. Save the page from a "
            "browser once it is shown."
        )
    return draft
