"""Tells the user, once, when an English model is given text in another language."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import accumulate

from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import logger

from .language import detect_language

# Several hundredths of the letters of any English prose, and hardly words of any other language.
_COMMONEST = "the and that with you your it this are from have they which"
_HASHES = frozenset(map(get_string_id, _COMMONEST.split()))
_MAX_SHARE = 0.0125  # of all characters
_MIN_LENGTH = 200  # characters
NOT_ENGLISH = "does not look like English, but the model knows only English."
_collected: ContextVar[list[Doc] | None] = ContextVar("foreign_docs", default=None)


def is_plainly_foreign(doc: Doc) -> bool:
    if not len(doc) or doc[-1].idx + len(doc[-1]) < _MIN_LENGTH:
        return False
    wanted = _MAX_SHARE * doc[-1].idx
    counts = accumulate(len(token) for token in doc if token.lower in _HASHES)
    if any(count >= wanted for count in counts):  # English gets there early, and loads no detector
        return False
    return detect_language(doc.text) != "en"


@contextmanager
def foreign_docs() -> Iterator[list[Doc]]:
    """Collects every Doc that would be warned of, for a caller that knows their names."""
    token = _collected.set(found := [])  # type: ignore[var-annotated]
    try:
        yield found
    finally:
        _collected.reset(token)


class EnglishCheck:
    def __init__(self) -> None:
        self._warned = False

    def __call__(self, docs: Iterable[Doc]) -> None:
        if (collected := _collected.get()) is not None:
            collected += filter(is_plainly_foreign, docs)
        elif not self._warned and any(map(is_plainly_foreign, docs)):
            self._warned = True
            logger.warning(
                f"This text {NOT_ENGLISH} Name the language, as in spacy.blank('de') or "
                "--lang de, and leave the choice of model at auto."
            )
