"""Prints the shipped models' scores, for their cards."""

from pathlib import Path

import typer

from spacy_cats.cli.evaluate import evaluate


def main(corpora: Path) -> None:
    """CORPORA is the folder that gather.py wrote."""
    dev = corpora / "wikipedia-dev.spacy"
    runs = [("en", path, {}) for path in [dev, *sorted(corpora.glob("test/*.spacy"))]]
    runs.append(("en", dev, {"paragraphs": True}))
    for task in ("edus", "connectives"):
        test = corpora / f"{task}-test.spacy"
        ways = {"group_by": "GUM_([a-z]+)"}, {"raw_text": True}
        runs += [(model, test, way) for model in ("en", "en_trf") for way in ways]
    for model, path, options in runs:
        print(f"\n{model} on {path.stem} {options or ''}\n", flush=True)
        evaluate(model, path, **options)


if __name__ == "__main__":
    typer.run(main)
