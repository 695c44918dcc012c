"""Unpacks the archives in a folder of corpora, and finds the corpora wherever they lie."""

import re
import shutil
from fnmatch import fnmatch
from pathlib import Path

import typer

from spacy_cats.core.formats.output import whole_or_nothing


def unpack(folder: Path, unpacked: Path) -> None:
    unpacked.mkdir(parents=True, exist_ok=True)
    for archive in folder.rglob("*"):
        name = re.fullmatch(r"(.+?)\.(zip|tar\.gz|tar\.xz)", archive.name)
        if name and not (unpacked / name[1]).exists():
            options = {} if name[2] == "zip" else {"filter": "data"}
            with whole_or_nothing(unpacked / name[1]) as scratch:
                shutil.unpack_archive(archive, scratch, **options)


class Sources:
    def __init__(self, folder: Path, unpacked: Path) -> None:
        unpack(folder, unpacked)
        self.folder = folder
        self.paths = sorted([*folder.rglob("*"), *unpacked.glob("*/**/*")])

    def find(self, *patterns: str) -> list[Path]:
        """The shallowest match of each pattern that has one."""
        found = ([p for p in self.paths if fnmatch(p.as_posix(), f"*/{each}")] for each in patterns)
        return [min(paths, key=lambda path: len(path.parts)) for paths in found if paths]

    def require(self, *patterns: str) -> list[Path]:
        if paths := self.find(*patterns):
            return paths
        raise SystemExit(
            f"{self.folder} has no {patterns[0]}. Run `spacy project assets --extra`, or "
            "set vars.corpora to a folder that holds the corpora."
        )


if __name__ == "__main__":
    typer.run(unpack)
