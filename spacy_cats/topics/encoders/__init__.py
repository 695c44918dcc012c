"""Thinc layers that turn each sentence into a vector."""

from thinc.api import Model

from ...ml.parts import find_part
from .columns import Columns


def columns_of(encoder: Model) -> Columns:
    """An encoder that does not describe its columns has only topic columns."""
    return find_part(encoder, Columns) or Columns(encoder.get_dim("nO"))
