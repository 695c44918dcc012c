"""Tells the user, once, when an English model is given text in another language."""

from collections.abc import Iterable

from spacy.tokens import Doc
from spacy.util import logger

# About a tenth of the letters of any English prose, and hardly words of any other language.
_COMMONEST = frozenset("the and that with you your it this are from have they which".split())
_MAX_SHARE = 0.015
_MIN_LETTERS, _N_SAMPLED, _N_DOCS = 200, 300, 100


def is_plainly_foreign(doc: Doc) -> bool:
    sample = [doc[i].lower_ for i in range(0, len(doc), max(1, len(doc) // _N_SAMPLED))]
    text = "".join(sample)
    n_letters = sum(map(str.isalpha, text))
    is_prose = n_letters >= max(_MIN_LETTERS, 0.8 * len(text))
    return is_prose and sum(len(w) for w in sample if w in _COMMONEST) < _MAX_SHARE * n_letters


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
