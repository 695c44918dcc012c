"""Writing a file or a folder whole."""

import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import CatsError


def is_stream(path: Path) -> bool:
    """A FIFO or a device, which is written to and never replaced."""
    return os.path.exists(path) and not (path.is_file() or path.is_dir())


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
    named, path = path, Path(os.path.realpath(path))
    with _scratch_folder(path.parent, named) as folder:
        if path.exists() and any(map(_is_read_only, [path, *path.rglob("*")])):
            raise CatsError(f"{named} is read-only. Name another output, or make it writable.")
        yield (scratch := folder / path.name)
        if path.exists():
            _copy_access(path, scratch)
        if scratch.is_dir() and path.is_dir():
            path.rename(scratch.with_name(f"{path.name}.replaced"))
        os.replace(scratch, path)


def check_writable(folder: Path) -> None:
    """Refuses a folder in which no file can be made, or which cannot be made itself."""
    with _scratch_folder(next(filter(os.path.lexists, [folder, *folder.parents])), folder):
        pass


@contextmanager
def _scratch_folder(parent: Path, named: Path) -> Iterator[Path]:
    folder = parent / f".partial-{uuid.uuid4().hex}"
    try:
        # Windows answers 0o700, as `mkdtemp` has it, with an ACL for the owner alone. A file that
        # is moved out would keep that, in place of the ACL of the folder that it lands in.
        folder.mkdir(0o777 if sys.platform == "win32" else 0o700, parents=True)
    except OSError as error:
        raise CatsError(
            f"{named} cannot be written: {error.strerror}. Name an output in another folder."
        ) from None
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _is_read_only(path: Path) -> bool:
    """Renaming asks nothing of the file that it replaces, and root may write to anything."""
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def _copy_access(old: Path, new: Path) -> None:
    if hasattr(os, "chown"):
        with suppress(OSError):  # anyone may keep a group of theirs, but only root an owner
            os.chown(new, -1, old.stat().st_gid)
            os.chown(new, old.stat().st_uid, -1)
    shutil.copymode(old, new)
