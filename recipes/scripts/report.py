"""Prints the scores for those cards that topic_card.py does not serve."""

from pathlib import Path

import typer

from spacy_cats.cli.evaluate import evaluate


def main(corpora: Path, sections: Path) -> None:
    """CORPORA is the folder that gather.py wrote, and SECTIONS has dev-languages."""
    runs: list[tuple[str, Path, dict]] = []
    for path in sorted(sections.glob("dev-languages/*")):
        runs.append(("xx_sm", path, {"lang": path.name.partition(".")[0], "paragraphs": True}))
    runs += [("xx_sm", p, {"lang": p.stem[-2:]}) for p in sorted(corpora.glob("other/*"))]
    runs += [("xx", path, {"lang": "xx"}) for path in sorted(corpora.glob("disrpt/*"))]
    for task in ("edus", "connectives", "relations"):
        test = corpora / f"{task}-test.spacy"
        ways = {"group_by": "GUM_([a-z]+)"}, {"raw_text": True}
        runs += [(model, test, way) for model in ("en", "en_trf") for way in ways]
    for model, path, options in runs:
        print(f"\n{model} on {path.stem} {options or ''}\n", flush=True)
        evaluate(model, path, **options)


if __name__ == "__main__":
    typer.run(main)
