"""Tells the user, once, when an English model is given text in another language."""

from collections.abc import Iterable
from itertools import accumulate

from spacy.strings import get_string_id
from spacy.tokens import Doc
from spacy.util import logger

# Several hundredths of the letters of any English prose, and hardly words of any other language.
_COMMONEST = "the and that with you your it this are from have they which"
_HASHES = frozenset(map(get_string_id, _COMMONEST.split()))
_MAX_SHARE = 0.0125  # of all characters
_MIN_LETTERS, _N_SAMPLED, _N_DOCS = 200, 300, 100


def is_plainly_foreign(doc: Doc) -> bool:
    wanted = _MAX_SHARE * doc[-1].idx if len(doc) else 0
    counts = accumulate(len(token) for token in doc if token.lower in _HASHES)
    if any(count >= wanted for count in counts):  # English gets there early
        return False
    text = "".join(doc[i].text for i in range(0, len(doc), max(1, len(doc) // _N_SAMPLED)))
    return sum(map(str.isalpha, text)) >= max(_MIN_LETTERS, 0.8 * len(text))  # so it is prose


class EnglishCheck:
    """Looks at a pipeline's first Docs only, so that it costs a long run nothing."""

    def __init__(self) -> None:
        self._left = _N_DOCS

    def __call__(self, docs: Iterable[Doc]) -> None:
        for doc in docs:
            if self._left <= 0:
                return
            self._left -= 1
            if is_plainly_foreign(doc):
                self._left = 0
                logger.warning(
                    "This text does not look like English, but the model knows only English. "
                    "Name the language, as in spacy.blank('de') or --lang de, and leave the "
                    "choice of model at auto."
                )
