"""Prints the scores for those cards that topic_card.py does not serve."""

from pathlib import Path

import typer

from spacy_cats.cli.evaluate import evaluate

# xx is scored on the first documents of the largest sets, with the whole set's k.
SUBSETS = {
    "clinical": {"limit": 25, "k": 18},
    "dialseg711": {"limit": 150, "k": 3},
    "lectures": {"limit": 10, "k": 36},
    "manifesto": {"limit": 2, "k": 2},
}


def main(corpora: Path) -> None:
    """CORPORA is the folder that gather.py wrote."""
    tests = sorted(corpora.glob("test/*.spacy"))
    runs: list[tuple[str, Path, dict]] = [("en_v1", path, {}) for path in tests]
    runs += [("xx", path, SUBSETS.get(path.stem, {})) for path in tests]
    runs.append(("xx", corpora / "articles-dev.spacy", {}))
    others = sorted(corpora.glob("other/*"))
    runs += [(m, path, {"lang": path.stem[-2:]}) for m in ("xx", "xx_sm") for path in others]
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
