"""Finds a folder's files, and says what in it could not be looked at."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class Entry(NamedTuple):
    path: Path
    error: str | None = None  # what should have been readable is not
    note: str | None = None  # why it is left out on purpose

    @property
    def is_file(self) -> bool:
        return not (self.error or self.note)


def walk(folder: Path) -> Iterator[Entry]:
    """In order of name, with subfolders, and without what is hidden."""
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            if path.is_file():
                yield Entry(path)
            elif not path.exists():
                target = os.readlink(path)
                yield Entry(path, f"{path} is a link to {target}, which does not exist.")
            elif not path.is_dir():
                yield Entry(path, note=f"{path} is a pipe, a socket or a device: passed over.")
            elif path.is_symlink() and path != folder:
                fix = "Name it as an input to have it read."
                yield Entry(path, note=f"{path} is a link to a folder, and is not followed. {fix}")
            else:
                inside = (each for each in path.iterdir() if not each.name.startswith("."))
                waiting += sorted(inside, reverse=True)
        except OSError as error:
            yield Entry(path, f"{path} cannot be read: {error.strerror}.")


def visible_files(folder: Path) -> list[Path]:
    return [entry.path for entry in walk(folder) if entry.is_file]
