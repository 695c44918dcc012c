"""Runs each document through a pipeline for its own language."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

import regex
import spacy
from spacy.attrs import IS_STOP
from spacy.language import Language
from spacy.tokens import Doc

from ..errors import CatsError
from ..readers.read import Parsed, text_of, to_doc
from ..text.language import detect_language

T = TypeVar("T")
_SPACY_NAMES = {"no": "nb", "ku": "kmr", "bs": "hr"}
_BY_RULES = {"nlp": {"tokenizer": {"@tokenizers": "spacy.Tokenizer.v1"}}}
_JAPANESE_WORD = regex.compile(r"\p{Han}+|[\p{Katakana}ー]+|\p{Hiragana}+|[、。！？「」『』（）・]")
_HIRAGANA = regex.compile(r"\p{Hiragana}")  # mostly endings and particles


class Document(NamedTuple):
    """What has been read, and waits for its language."""

    text: str
    to_doc: Callable[[Language], Doc]


def as_document(parsed: Parsed) -> Document:
    return Document(text_of(parsed), partial(to_doc, parsed))


def blank(lang: str) -> Language | None:
    """None if spaCy lacks the language. Its rules stand in for a package that is missing."""
    lang = _SPACY_NAMES.get(lang, lang)
    try:
        spacy.util.get_lang_class(lang)
    except ImportError:
        return None
    try:
        return spacy.blank(lang)
    except ImportError:
        nlp = spacy.blank(lang, config=_BY_RULES)
        if nlp.lang == "ja":  # it has no spaces, but a change of script mostly ends a word
            nlp.tokenizer.infix_finditer = _JAPANESE_WORD.finditer  # type: ignore[union-attr]
            nlp.vocab.add_flag(lambda word: bool(_HIRAGANA.match(word)), IS_STOP)
        return nlp


class Pipelines:
    """One pipeline for every text, or a function that adds pipes to a blank one.

    The function is called once for English and once for all other languages, which share its pipes.
    """

    def __init__(self, source: Language | Callable[[Language], Any]) -> None:
        self._source = source
        self._by_language: dict[str, Language] = {}
        self._models: dict[str, Language | CatsError] = {}

    def choose(self, text: str) -> tuple[str, Language]:
        """The text's language, and its pipeline."""
        if isinstance(self._source, Language):
            return self._source.lang or "xx", self._source
        lang = detect_language(text)
        if lang == "en":
            return lang, self._loaded("en")
        if lang not in self._by_language:
            try:
                shared = self._loaded("xx")
            except CatsError as error:
                raise CatsError(f"The text's language is {lang!r}. {error}") from None
            nlp = blank(lang) or spacy.blank("xx")
            for name in shared.pipe_names:
                nlp.add_pipe(name, source=shared)
            self._by_language[lang] = nlp
        return lang, self._by_language[lang]

    def _loaded(self, lang: str) -> Language:
        if lang not in self._models:
            try:
                self._source(nlp := spacy.blank(lang))  # type: ignore[arg-type]
                self._models[lang] = nlp
            except CatsError as error:  # a download that failed is not tried for every text
                self._models[lang] = error
        if isinstance(found := self._models[lang], CatsError):
            raise CatsError(str(found))
        return found

    def run(
        self, documents: Mapping[int, Document], finish: Callable[[int, Doc, str], T]
    ) -> tuple[dict[int, T], dict[int, Exception]]:
        """What `finish` makes of each document's number, Doc and language, and what went wrong.

        The Docs last no longer than this call, so that the vocabularies can forget their words.
        """
        results: dict[int, T] = {}
        errors: dict[int, Exception] = {}
        batches = defaultdict(list)
        for i, document in documents.items():
            try:
                batches[self.choose(document.text)].append(i)
            except CatsError as error:
                errors[i] = error
        waiting = list(batches.items())
        for (lang, nlp), batch in waiting:
            with nlp.memory_zone():
                try:
                    docs = nlp.pipe(documents[i].to_doc(nlp) for i in batch)
                    for i, doc in zip(batch, docs, strict=True):
                        results[i] = finish(i, doc, lang)
                except Exception as error:  # whatever one sets off, the others get their results
                    if len(batch) > 1:
                        waiting += [((lang, nlp), [i]) for i in batch if i not in results]
                    else:
                        errors[batch[0]] = error
        return results, errors
