"""A Thinc layer's handle on a frozen encoder, with the caches in front of it."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from thinc.api import Model

from ...errors import CatsError
from ..parts import find_part
from .hub import FOLDER_VARIABLE, Encoder, load_encoder

Compute = Callable[[Encoder, list[int]], list[np.ndarray]]

_MAX_REMEMBERED_BYTES = 200_000_000
# The last call's features, so that a second pipe on the same encoder reuses the pass.
_remembered: dict[str, dict[bytes, np.ndarray]] = {}


class Frozen:
    """Marks a layer that only passes on another network's states, and so takes no gradient."""


@dataclass
class FrozenEncoder(Frozen):
    """Holds only the encoder's name, so no optimizer or file ever sees its weights."""

    name: str
    layers: Sequence[int]
    width: int  # of one layer
    fingerprint: str | None = None  # of the weights that the head was trained on
    # For training only, and never saved:
    cache: Path | None = field(default=None, compare=False)
    bf16: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if not self.layers or min(self.layers) < 0 or max(self.layers) < 1:
            raise CatsError(f"layers is {self.layers}, but must list layers from 1 up.")

    def load(self) -> Encoder:
        encoder = load_encoder(self.name, max(self.layers), bf16=self.bf16)
        if encoder.width != self.width:
            raise CatsError(f"width is {self.width}, but {self.name} needs {encoder.width}.")
        self.fingerprint = self.fingerprint or encoder.fingerprint
        if self.fingerprint != encoder.fingerprint:
            raise CatsError(
                f"The weights of {self.name!r} are not those that this model was trained "
                f"on (fingerprint {encoder.fingerprint[:12]}, not {self.fingerprint[:12]}). "
                f"Supply the original through {FOLDER_VARIABLE}, or train the model again."
            )
        return encoder

    def features(self, kind: str, keys: list[bytes], compute: Compute) -> list[np.ndarray]:
        """A flat array for each key. `compute` gets the indices of the unknown ones."""
        encoder = self.load()
        parts = [kind, encoder.fingerprint[:16], *map(str, self.layers)]
        store = "-".join([*parts, "bf16" if self.bf16 else "fp32"])
        keys = [hashlib.blake2b(key, digest_size=16).digest() for key in keys]

        def add_missing(known: dict[bytes, np.ndarray]) -> dict[bytes, np.ndarray]:
            missing = {key: i for i, key in enumerate(keys) if key not in known}
            arrays = compute(encoder, list(missing.values())) if missing else []
            return {key: array.ravel() for key, array in zip(missing, arrays, strict=True)}

        if self.cache:
            found = _through_disk(self.cache / f"{store}.sqlite", keys, add_missing)
        else:
            known = _remembered.get(store, {})
            found = {key: known[key] for key in keys if key in known} | add_missing(known)
            small = sum(array.nbytes for array in found.values()) < _MAX_REMEMBERED_BYTES
            _remembered[store] = found if small else {}
        return [found[key] for key in keys]


def is_frozen(layer: Model) -> bool:
    return find_part(layer, Frozen) is not None


def _through_disk(
    path: Path,
    keys: list[bytes],
    add_missing: Callable[[dict[bytes, np.ndarray]], dict[bytes, np.ndarray]],
) -> dict[bytes, np.ndarray]:
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path, timeout=600)) as database:
        database.execute("PRAGMA page_size = 16384")
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS features (key BLOB UNIQUE, value BLOB)")
        with database:
            database.execute("BEGIN")
            query = "SELECT value FROM features WHERE key = ?"
            rows = {key: database.execute(query, (key,)).fetchone() for key in keys}
        found = {key: np.frombuffer(row[0], np.float16) for key, row in rows.items() if row}
        # New features pass through fp16 too, so a run does not depend on the cache.
        new = {key: array.astype(np.float16) for key, array in add_missing(found).items()}
        with database:
            database.executemany(
                "INSERT OR IGNORE INTO features VALUES (?, ?)",
                ((key, array.tobytes()) for key, array in new.items()),
            )
    return found | new
