"""Unpacks the archives in a folder of corpora, and finds the corpora wherever they lie."""

import re
import shutil
from pathlib import Path

import typer

from spacy_cats.files.writing import whole_or_nothing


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

    def find(self, *places: str) -> Path | None:
        """One copy of a corpus: the shallowest match of the first pattern that has any."""
        for pattern in places:
            if found := [path for path in self.paths if path.match(pattern)]:
                return min(found, key=lambda path: len(path.parts))
        return None

    def require(self, *places: str) -> Path:
        if path := self.find(*places):
            return path
        raise SystemExit(
            f"{self.folder} has no {places[0]}. Run `spacy project assets recipes`, or "
            "set vars.corpora to a folder that holds the corpora."
        )


if __name__ == "__main__":
    typer.run(unpack)
