"""Word files, slides and sheets.

anydoc reads them all. What it would miss or misread is first mended in a copy of the file.
"""

from collections.abc import Callable

import anydoc

from ..draft import Draft, real_title
from ..package import Package, explaining_damage
from ..source import Source, encrypted, too_much_text
from . import old_word, opendocument, rtf, sheets, slides, word
from .embedded import read_embedded
from .marks import Mended
from .model import Paragraph
from .outline import write
from .parts import Parts

_PACKAGES: dict[str, Callable[[Package], Mended]] = {
    "docx": word.mend,
    "odt": opendocument.mend,
    "pptx": slides.mend,
    "xlsx": sheets.mend,
}


def read(source: Source, share: float = 1) -> Draft:
    """`share` is the part of the limits that a file inside another may use."""
    with explaining_damage(source, anydoc.ConvertError):
        if source.format not in _PACKAGES:
            mend = rtf.mend if source.format == "rtf" else old_word.mend
            return _draft(mend(source), source, share)
        package = Package(source, share)
        draft = _draft(_PACKAGES[source.format](package), source, share)
        package.check_text(len(draft.text))
        # The properties often keep the title of the file that this one was copied from.
        draft.title = draft.title or real_title(package.title())
        return draft


def _draft(mended: Mended, source: Source, share: float) -> Draft:
    drafts = read_embedded(mended.embedded, source.name, read if share == 1 else None)
    parts = Parts(_document(mended.data, source), source, drafts).all() if mended.data else []
    if parts and mended.heading:
        parts.insert(0, Paragraph(mended.heading, level=2))
    return write(parts)


def _document(data: bytes, source: Source) -> anydoc.Document:
    try:
        return anydoc.to_document(data, source.format)  # type: ignore[arg-type]
    except anydoc.EncryptedError:
        raise encrypted(source.name) from None
    except anydoc.ResourceLimitError as error:
        raise too_much_text(source.name, f"its reader ({error})") from None
    except BaseException as error:  # a panic in Rust is no Exception, and would end a batch
        raise ValueError(error) if type(error).__name__ == "PanicException" else error from None
