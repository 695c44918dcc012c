"""What a Thinc layer offers to others: typed objects among its attrs, found by their type."""

from typing import TypeVar

from thinc.api import Model

T = TypeVar("T")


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
