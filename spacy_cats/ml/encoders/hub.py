"""Hugging Face encoders: finding them, checking them and running them frozen."""

import hashlib
import math
import os
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, partial
from pathlib import Path

import torch
from spacy_transformers.layers.transformer_model import huggingface_from_pretrained
from thinc.api import get_torch_default_device
from tokenizers import Tokenizer

from ...errors import CatsError
from ..windows import batches_by_length

FOLDER_VARIABLE = "SPACY_CATS_ENCODERS"
# A head is useless on other weights, so the encoders that we name are fetched at one commit.
REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "google-bert/bert-base-multilingual-cased": "3f076fdb1ab68d5b2880cb87a0886f315b8146f8",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": (
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42"
    ),
}
_FILES = [
    "config.json",
    "model*.safetensors*",
    "*token*.json",
    "vocab.*",
    "merges.txt",
    "*.model",
]
_BATCH_PIECES = 2048
_loading = threading.Lock()


def locate(name: str) -> Path:
    """The encoder's folder: the user's own, the hub's cache, or a new download."""
    from huggingface_hub import snapshot_download

    root = os.environ.get(FOLDER_VARIABLE)
    folders = [Path(root, name), Path(root, Path(name).name)] if root else []
    try:
        fetch = partial(
            snapshot_download, name, revision=REVISIONS.get(name), allow_patterns=_FILES
        )
        if own := next(filter(_has_weights, [*folders, Path(name)]), None):
            return own
        with suppress(FileNotFoundError):  # a newer upstream must not replace what we have
            if _has_weights(cached := Path(fetch(local_files_only=True))):
                return cached
        if not _has_weights(folder := Path(fetch())):
            raise FileNotFoundError("it has no weights in the safetensors format")
        return folder
    except Exception as error:  # the hub's client has no common base for its errors
        raise _unavailable(name, error) from error


def _has_weights(folder: Path) -> bool:
    return any(folder.glob("model*.safetensors"))


def _unavailable(name: str, error: Exception) -> CatsError:
    return CatsError(
        f"This model needs the encoder {name!r}, which could not be loaded: {error}\n"
        "Connect to huggingface.co once, or put the encoder's files (safetensors "
        f"weights, config and tokenizer) in DIR/{Path(name).name} and set "
        f"{FOLDER_VARIABLE}=DIR."
    )


@contextmanager
def _quiet() -> Iterator[None]:
    """Hides the report on the layers and heads that we leave out on purpose."""
    from transformers.utils import logging

    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()


class Encoder:
    """A frozen encoder, cut off above the last layer that is used."""

    def __init__(self, name: str, depth: int | None, bf16: bool) -> None:
        folder = locate(name)
        safe = {"trust_remote_code": False}
        try:
            with _quiet(), torch.random.fork_rng([]):
                loaded = huggingface_from_pretrained(
                    folder, safe, safe | ({"num_hidden_layers": depth} if depth else {})
                )
        except Exception as error:
            raise _unavailable(name, error) from error
        self.tokenizer: Tokenizer = loaded.tokenizer.backend_tokenizer
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True  # "[SEP]" in a text is text
        self.padding = loaded.tokenizer.pad_token_id or 0
        marks = self.tokenizer.encode("").ids
        self.opening, self.closing = marks[:-1], marks[-1:]
        network = loaded.transformer.eval().requires_grad_(False)
        self.fingerprint = _fingerprint(network)
        self.network = network.to(torch.bfloat16 if bf16 else torch.float32)
        self.width: int = network.config.hidden_size
        self.name, self.max_pieces = name, _positions(network) - len(marks)

    def run(
        self, sequences: Sequence[Sequence[int]], layers: Sequence[int]
    ) -> Iterator[tuple[int, torch.Tensor]]:
        """Yields each sequence's index and its states: (pieces, layers * width)."""
        if max(map(len, sequences), default=0) > self.max_pieces:
            raise CatsError(
                f"{self.name} reads at most {self.max_pieces} pieces at a time. Lower the "
                "model's window or max_pieces to that."
            )
        skip, extra = len(self.opening), len(self.opening) + len(self.closing)
        for batch in batches_by_length([len(s) + extra for s in sequences], _BATCH_PIECES):
            rows = [[*self.opening, *sequences[i], *self.closing] for i in batch]
            size = max(map(len, rows))
            ids = torch.tensor([row + [self.padding] * (size - len(row)) for row in rows])
            mask = torch.arange(size) < torch.tensor([len(row) for row in rows])[:, None]
            with torch.no_grad():
                hidden = self.network(
                    input_ids=ids.to(self.network.device),
                    attention_mask=mask.to(self.network.device),
                    output_hidden_states=True,
                ).hidden_states
            states = torch.cat([hidden[layer] for layer in layers], dim=-1).float().cpu()
            for row, i in enumerate(batch):
                yield i, states[row, skip : skip + len(sequences[i])]


def _positions(network: torch.nn.Module) -> float:
    """How many it has embeddings for. RoBERTa and its kin count on from the padding's."""
    table = getattr(getattr(network, "embeddings", None), "position_embeddings", None)
    if not isinstance(table, torch.nn.Embedding):
        return math.inf
    return table.num_embeddings - (0 if table.padding_idx is None else table.padding_idx + 1)


def _fingerprint(network: torch.nn.Module) -> str:
    """Identifies the weights, however they were stored, by a sample of each tensor."""
    digests = []
    for name, weights in network.named_parameters():
        if not name.startswith("pooler"):  # unused, and random where it was not saved
            sample = weights.flatten()[:: max(1, weights.numel() // 4096)]
            digests.append(hashlib.sha256(sample.float().cpu().numpy().tobytes()).digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()


@lru_cache(maxsize=4)
def _load(name: str, depth: int | None, bf16: bool, device: torch.device) -> Encoder:
    return Encoder(name, depth, bf16)


def load_encoder(name: str, depth: int | None = None, *, bf16: bool = False) -> Encoder:
    """One copy of each encoder serves all pipes."""
    with _loading:
        return _load(name, depth, bf16, get_torch_default_device())


@lru_cache(maxsize=4)
def load_tokenizer(name: str) -> Tokenizer:
    """A model's tokenizer alone, which neither truncates nor pads."""
    from transformers import AutoTokenizer

    try:
        loaded = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    except Exception as error:
        raise CatsError(
            f"The tokenizer {name!r} could not be loaded: {error}\nGive a model's name "
            "on huggingface.co, or its folder."
        ) from error
    loaded.backend_tokenizer.no_truncation()
    loaded.backend_tokenizer.no_padding()
    return loaded.backend_tokenizer
