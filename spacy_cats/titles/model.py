"""The title model as a whole: its files, and its proposals for each section."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from thinc.api import Model

from ..ml.threads import one_core
from ..ml.torch_layer import TorchShim
from ..pipeline import folders, storage
from ..pipeline.shipped import shipped_folder
from ..text.words import Words
from .evidence import gather
from .forms import USABLE, off_limits, read_forms
from .networks import TitleNetworks
from .phrases import Text, find_phrases, tag

_PROPOSED = 24  # phrases for each section
_BATCH = 40_000  # words ranked at once


class Proposal(NamedTuple):
    """The best first. A score is the expected share of words in common with the author's title."""

    phrases: list[tuple[float, int, int]]  # score, first word, end
    stock: str
    stock_score: float


class TitleModel:
    def __init__(self, networks: TitleNetworks, stock: list[str]) -> None:
        self.networks, self.stock = networks, stock

    def read(self, words: Words, text: str, sentences: np.ndarray) -> Text:
        """`sentences` are words that no phrase runs on into."""
        forms, stems, flags = read_forms(words, self.networks.keys.numpy())
        flags = np.where(off_limits(words, text), flags & ~USABLE, flags)
        breaks = words.line_ends > 1
        breaks[sentences] = True
        ids = forms[:, 0].astype(np.int64)
        return find_phrases(ids, stems.copy(), flags, tag(self.networks.tagger, forms), breaks)

    def propose(self, text: Text, sections: np.ndarray) -> Iterator[Proposal]:
        """`sections` are (n, 2) ranges of words, none empty."""
        batches = np.cumsum(sections[:, 1] - sections[:, 0]) // _BATCH
        for batch in np.split(sections, np.flatnonzero(np.diff(batches)) + 1):
            wholes = np.broadcast_to([0, len(text.ids)], batch.shape)
            evidence, _, phrases = gather(text, self.networks.rates.numpy(), batch, wholes)
            with torch.inference_mode(), one_core():
                _, *odds = self.networks.ranker(evidence, self.networks.vectors)
                scores, stock = (each.sigmoid().numpy() for each in odds)
            scores = scores * text.soundness[phrases]
            owners = evidence.phrase_sections.numpy()
            order = np.argsort(owners - scores.astype(float), kind="stable")
            ranks = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
            order = order[ranks < _PROPOSED]
            columns = scores[order], text.firsts[phrases[order]], text.ends[phrases[order]]
            best = list(zip(*(column.tolist() for column in columns), strict=True))
            bounds = np.searchsorted(owners[order], np.arange(len(batch) + 1)).tolist()
            for i, choice in enumerate(stock.argmax(1).tolist()):
                yield Proposal(
                    best[bounds[i] : bounds[i + 1]], self.stock[choice], stock[i, choice]
                )

    def save(self, folder: Path) -> None:
        manifest = {"task": "titles", "n_words": len(self.networks.keys), "stock": self.stock}
        folders.write_folder(folder, storage.dump(_as_layer(self.networks), manifest, compact=True))

    @classmethod
    def load(cls, folder: Path) -> "TitleModel":
        files = folders.read_folder(folder)
        manifest = folders.checked_manifest(files, str(folder))
        # The caller's random numbers stay as they were.
        with torch.random.fork_rng(devices=[]), torch.device("cpu"):
            networks = TitleNetworks(manifest["n_words"], len(manifest["stock"]))
        storage.restore(_as_layer(networks), manifest, files[folders.WEIGHTS], str(folder))
        return cls(networks, manifest["stock"])


def _as_layer(networks: TitleNetworks) -> Model:
    """Only for storage. A shim moves the module that it is made with to spaCy's GPU."""
    shim = TorchShim(torch.nn.Identity())
    shim.module = networks
    return Model("spacy_cats.titles", lambda *_: None, shims=[shim])


@cache
def english() -> TitleModel:
    return TitleModel.load(shipped_folder("titles", "en", "en"))
