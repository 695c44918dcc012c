"""The first step of project.yml: a train, a dev and a test set, from whichever the user has."""

from pathlib import Path

from .convert import convert
from .options import report

AUTO = "auto"


def make_splits(train: Path, dev: str, test: str, output: Path, lang: str = "en") -> None:
    """A set given as "auto" is the folder of its name beside `train/`, or else is held out."""
    held_out = {}
    for name, given in {"dev": dev, "test": test}.items():
        source = train.parent / name if given == AUTO else Path(given)
        if given != AUTO or (train.name == "train" and source.is_dir()):
            report(f"The {name} set is {source}.")
            convert([source], output / name, lang=lang)
        else:
            report(f"The {name} set is held out of {train}.")
            held_out[name] = output / name
    convert(
        [train], output / "train", lang=lang, dev=held_out.get("dev"), test=held_out.get("test")
    )
