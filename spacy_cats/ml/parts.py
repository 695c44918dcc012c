"""What a Thinc layer offers to others: typed objects among its attrs, found by their type."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from thinc.api import Model

from ..errors import CatsError

T = TypeVar("T")


@dataclass
class Labels:
    """What a layer's first outputs stand for. Training adds to them as it meets new ones."""

    room: int
    names: list[str] = field(default_factory=list)

    def add(self, names: Iterable[str]) -> bool:
        """Whether any were new."""
        new = sorted(set(names).difference(self.names))
        if len(self.names) + len(new) > self.room:
            raise CatsError(
                f"The model has room for {self.room} labels, and the training data brings more. "
                "Train one from scratch, with a higher max_labels."
            )
        self.names += new
        return bool(new)


def find_part(layer: Model, kind: type[T]) -> T | None:
    return next((part for part in layer.attrs.values() if isinstance(part, kind)), None)


def get_part(layer: Model, kind: type[T]) -> T:
    """A part that the layer is known to have."""
    part = find_part(layer, kind)
    assert part is not None, f"{layer.name} has no {kind.__name__}"
    return part


def is_ours(layer: Model) -> bool:
    """Our layers read `Passages` and keep their weights in torch. Others read Docs."""
    return layer.name.startswith("spacy_cats.")
