"""Word files, slides and sheets.

anydoc reads them all. What it would miss or misread is first mended in a copy of the file.
"""

from collections.abc import Callable

import anydoc

from ..draft import Draft, real_title
from ..package import Package, encrypted, explaining_damage
from ..source import Source, too_much_text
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
        package = Package(source, share) if source.format in _PACKAGES else None
        if package:
            mended = _PACKAGES[source.format](package)
        else:
            mended = rtf.mend(source) if source.format == "rtf" else old_word.mend(source)
        stored_title = package and real_title(package.title())
        try:
            document = anydoc.to_document(mended.data, source.format)  # type: ignore[arg-type]
        except anydoc.EncryptedError:
            raise encrypted(source.name) from None
        except anydoc.ResourceLimitError as error:
            raise too_much_text(source.name, f"its reader ({error})") from None
        drafts = read_embedded(mended.embedded, source.name, read if share == 1 else None)
        parts = Parts(document, source, drafts).all()
        draft = write(
            [Paragraph(mended.heading, level=2), *parts] if parts and mended.heading else parts
        )
    if package:
        package.check_text(len(draft.text))
    # The properties often keep the title of the file that this one was copied from.
    draft.title = draft.title or stored_title or None
    return draft
