"""Corpora on disk: one DocBin, or a folder of them that can be streamed."""

import random
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from spacy.tokens import Doc, DocBin
from spacy.tokens.doc import DOCBIN_ALL_ATTRS  # type: ignore[attr-defined]
from spacy.vocab import Vocab

from ..errors import CatsError
from .folders import visible_files
from .writing import whole_or_nothing

Augmenter = Callable[[Iterator[Doc], random.Random], Iterator[Doc]]

_SHARD_TOKENS = 250_000
_SHARDS = "part-*.spacy"


def docbin_paths(path: Path) -> list[Path]:
    if not path.exists():
        raise CatsError(f"There is no corpus at {path}. Make one with `spacy-cats convert`.")
    paths = [p for p in visible_files(path) if p.suffix == ".spacy"] if path.is_dir() else [path]
    if not paths:
        raise CatsError(f"{path} holds no .spacy files. Make them with `spacy-cats convert`.")
    return paths


def read_docs(path: Path, vocab: Vocab, rng: random.Random | None = None) -> Iterator[Doc]:
    """Reads one file at a time. With `rng`, files and their Docs come shuffled."""
    paths = docbin_paths(path)
    for part in rng.sample(paths, len(paths)) if rng else paths:
        try:
            docs = DocBin(store_user_data=True).from_disk(part).get_docs(vocab)
        except (ValueError, KeyError, zlib.error):
            raise CatsError(
                f"{part} is not a DocBin. Make one from it with `spacy-cats convert`."
            ) from None
        if rng:
            shuffled = list(docs)
            rng.shuffle(shuffled)
            docs = iter(shuffled)
        yield from docs


@contextmanager
def write_docs(path: Path, *, every_attribute: bool = False) -> Iterator[Callable[[Doc], None]]:
    """Yields a function that adds a Doc to a `.spacy` file or to a folder of them."""
    attrs: Any = DOCBIN_ALL_ATTRS if every_attribute else ["ORTH", "SENT_START"]
    new_docbin = partial(DocBin, attrs=attrs, store_user_data=True)
    sharded = path.suffix != ".spacy"
    if (
        sharded
        and path.exists()
        and not (path.is_dir() and all(part.match(_SHARDS) for part in path.iterdir()))
    ):
        raise CatsError(f"{path} holds other data. Name a new folder or a .spacy file.")
    with whole_or_nothing(path) as scratch:
        if sharded:
            scratch.mkdir()
        docs, n_tokens, n_shards = new_docbin(), 0, 0

        def flush() -> None:
            nonlocal docs, n_tokens, n_shards
            docs.to_disk(scratch / _SHARDS.replace("*", f"{n_shards:05}") if sharded else scratch)
            docs, n_tokens, n_shards = new_docbin(), 0, n_shards + 1

        def add(doc: Doc) -> None:
            nonlocal n_tokens
            if sharded and n_tokens >= _SHARD_TOKENS:
                flush()
            docs.add(doc)
            n_tokens += len(doc)

        yield add
        flush()
