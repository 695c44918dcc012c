"""Prints the shipped models' scores, for their cards."""

from pathlib import Path

import typer

from spacy_cats.cli.evaluate import evaluate

# The heads are scored on the first documents of the largest sets, with the whole set's k.
SUBSETS = {
    "clinical": {"limit": 25, "k": 18},
    "dialseg711": {"limit": 150, "k": 3},
    "lectures": {"limit": 10, "k": 36},
    "manifesto": {"limit": 2, "k": 2},
}


def main(corpora: Path) -> None:
    """CORPORA is the folder that gather.py wrote."""
    dev, tests = corpora / "wikipedia-dev.spacy", sorted(corpora.glob("test/*.spacy"))
    runs: list[tuple[str, Path, dict]] = [("en", path, {}) for path in tests]
    runs += [(m, dev, {"paragraphs": each}) for m in ("en", "en_trf") for each in (False, True)]
    runs += [(m, p, SUBSETS.get(p.stem, {})) for m in ("en", "en_trf", "xx") for p in tests]
    runs.append(("xx", corpora / "articles-dev.spacy", {}))
    runs += [("xx", path, {"lang": path.stem[-2:]}) for path in sorted(corpora.glob("other/*"))]
    runs += [("xx", path, {"lang": "xx"}) for path in sorted(corpora.glob("disrpt/*"))]
    for task in ("edus", "connectives"):
        test = corpora / f"{task}-test.spacy"
        ways = {"group_by": "GUM_([a-z]+)"}, {"raw_text": True}
        runs += [(model, test, way) for model in ("en", "en_trf") for way in ways]
    for model, path, options in runs:
        print(f"\n{model} on {path.stem} {options or ''}\n", flush=True)
        evaluate(model, path, **options)


if __name__ == "__main__":
    typer.run(main)
