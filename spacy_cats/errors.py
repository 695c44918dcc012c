"""The exception for faults that the user can put right, and checks that raise it."""

from numbers import Integral


class CatsError(ValueError):
    """Bad input or settings. The message names the cause and the fix."""


class NotTextError(CatsError):
    """A file's bytes are no text. Where a whole folder is read, such a file is passed over."""


def check_sizes(**sizes: int | None) -> None:
    for name, size in sizes.items():
        if size is not None and (not isinstance(size, Integral) or size < 1):
            raise CatsError(f"{name} is {size!r}, but must be a whole number from 1 up.")


def check_shares(**shares: float | None) -> None:
    for name, share in shares.items():
        if share is not None and not 0 <= share <= 1:
            raise CatsError(f"{name} is {share!r}, but must be from 0 to 1.")
