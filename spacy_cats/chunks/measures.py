"""The size of a text, by a function or by a Hugging Face tokenizer."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from tokenizers import Tokenizer

from ..errors import CatsError

Measure = Callable[[str], float]


def as_measure(size: Any) -> Measure:
    """A tokenizer counts its special tokens, and neither truncates nor pads."""
    if isinstance(size, Tokenizer):
        tokenizer = _unlimited(size) if size.truncation or size.padding else size
        return lambda text: len(tokenizer.encode(text))
    if hasattr(size, "num_special_tokens_to_add"):  # one of transformers'
        options = {"truncation": False, "padding": False, "verbose": False}
        return lambda text: len(size(text, **options)["input_ids"])
    if not callable(size):
        raise CatsError(
            f"size is {size!r}, but must be a function from a text to a number, or a "
            "Hugging Face tokenizer. The limit goes in max_size."
        )
    return size


@lru_cache(maxsize=4)
def _unlimited(tokenizer: Tokenizer) -> Tokenizer:
    copy = Tokenizer.from_str(tokenizer.to_str())
    copy.no_truncation()
    copy.no_padding()
    return copy
