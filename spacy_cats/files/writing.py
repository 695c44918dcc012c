"""Writing a file or a folder whole."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def is_stream(path: Path) -> bool:
    """A FIFO or a device, which is written to and never replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[Path]:
    """Yields a scratch path, which replaces `path` only if the block succeeds.

    A symbolic link is followed, and what is replaced hands on its owner and permissions.
    """
    if is_stream(path):
        with tempfile.TemporaryDirectory() as folder:
            yield (scratch := Path(folder) / path.name)
            with scratch.open("rb") as source, path.open("wb") as target:
                shutil.copyfileobj(source, target)
        return
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".partial-") as folder:
        yield (scratch := Path(folder) / path.name)
        if path.exists():
            _copy_access(path, scratch)
        if scratch.is_dir() and path.is_dir():
            path.rename(scratch.with_name(f"{path.name}.replaced"))
        os.replace(scratch, path)


def _copy_access(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # anyone may keep a group of theirs, but only root an owner
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    shutil.copymode(old, new)
