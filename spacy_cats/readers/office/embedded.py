"""Whole files that a Word file shows as part of its text, as report generators make them."""

from collections.abc import Callable, Sequence

from ...errors import NotTextError
from .. import html, mail
from ..draft import Draft
from ..formats import recognise, recognise_binary
from ..source import MAX_BYTES, Source, too_much_text
from .marks import warn_unread


def read_embedded(
    files: Sequence[tuple[str, bytes]], name: str, read: Callable[[Source, float], Draft] | None
) -> list[Draft]:
    """`read` takes Word files. Those inside an embedded one are only named."""
    drafts, unread = [], []
    if sum(len(data) for _, data in files if not recognise_binary(data)) > MAX_BYTES:
        raise too_much_text(name)
    for part, data in files:
        source = Source(data, name, suffix=".doc")
        try:
            source.format = recognise(source)
        except NotTextError:
            source.format = "unread"
        if source.format == "html" or part.endswith(("htm", "html")):
            drafts.append(html.read_page(source.text, name, whole=True))
        elif source.format == "eml" or part.endswith("mht"):
            drafts.append(mail.read(source))
        elif source.format == "text":
            drafts.append(Draft(source.text))
        elif source.format in ("docx", "rtf") and read:
            drafts.append(read(source, 1 / (len(files) + 1)))
        else:
            drafts.append(Draft(""))
            unread.append(part)
    warn_unread(name, "embedded parts", unread, "Open it in Word and save it anew.")
    return drafts
