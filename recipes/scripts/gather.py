"""Converts the public corpora, wherever in a folder they lie, into DocBins."""

import shutil
from pathlib import Path

import typer
from multilingual import NON_COMMERCIAL, write_multilingual
from novels import write_novels
from sources import Sources
from spacy.vocab import Vocab

from spacy_cats.cli.convert import convert
from spacy_cats.files.docbins import read_docs

# Where each corpus is: in the repository that project.yml fetches, or else under its own name.
# Some repositories hold a part of another's corpus under that name, so the order matters.
TEST_SETS = {
    "choi": ["text-segmentation-*/data/choi", "choi"],
    "manifesto": ["text-segmentation-*/data/manifesto", "manifesto"],
    "wiki50": ["podcast-segmentation-*/wiki_50", "wiki50"],
    "wiki727k-dev": ["wiki727k-dev"],
    "cities": ["wikicities.text"],
    "elements": ["wikielements.text"],
    "clinical": ["clinical"],
    "dialseg711": ["dialseg_711.json"],
    "progit": ["progit*/en"],
}
OTHER_LANGUAGES = {
    "wikipedia-de": ["klexikon-*/data/splits/validation/wiki", "wikipedia-de"],
    "wikipedia-zh": ["science_fair2324-*/text/AA", "wikipedia-zh"],
    **{f"progit-{lang}": [f"progit*/{lang}"] for lang in ("cs", "fi", "tr")},
}
WIKIPEDIA = [
    *(f"PatchedDistro-*/data/A{part}" for part in "ABCD"),
    "wikiVisual-*/text/AC",
    "WikiTasks-*/text/AA",
]
QMSUM = [f"QMSum-*/data/{part}/train" for part in ("Academic", "Committee", "Product")]


def main(corpora: Path, output: Path) -> None:
    sources = Sources(corpora, output / "unpacked")

    def require(*parts: str) -> list[Path]:
        return list(map(sources.require, parts))

    for name, corpus in (("edus", "eng.erst.gum"), ("connectives", "eng.pdtb.gum")):
        train = require(f"{corpus}_train.conllu")
        convert(train, output / f"{name}-train.spacy", exclude=NON_COMMERCIAL)
        convert(require(f"{corpus}_dev.tok"), output / f"{name}-dev.spacy")
        # Its sentences only serve the score inside sentences: these models do not read them.
        convert(require(f"{corpus}_test.conllu"), output / f"{name}-test.spacy")
    trees = {path.stem: path for path in sources.paths if path.suffix == ".rsd"}
    for split in ("train", "dev", "test"):  # the trees' repository has no splits of its own
        names = [doc.user_data["id"] for doc in read_docs(output / f"edus-{split}.spacy", Vocab())]
        paths = [trees.get(name) or sources.require(f"{name}.rsd") for name in names]
        convert(paths, output / f"relations-{split}.spacy")
    meetings = sources.find("qmsum/train")
    convert([meetings] if meetings else require(*QMSUM), output / "qmsum-train")
    for name, places in (TEST_SETS | OTHER_LANGUAGES).items():
        if not (path := sources.find(*places)):
            print(f"Skipped {name}: it is not in {corpora}.")
        elif name in TEST_SETS:
            convert([path], output / "test" / f"{name}.spacy")
        else:
            lang, target = name[-2:], output / "other" / f"{name}.spacy"
            convert([path], target, lang=lang, min_segments=5 if lang == "zh" else 1)  # no stubs
    for split in ("train", "test"):
        if path := sources.find(f"yacle.{split}.freq.[25]k.en-de.tsv"):
            shutil.copyfile(path, output / f"en-de-{split}.tsv")
    write_multilingual(sources.require, output)
    lectures = sources.require("lectures")
    convert(sorted(lectures.rglob("*.dev")), output / "lectures-dev.spacy")
    convert(sorted(lectures.rglob("*.ref")), output / "test/lectures.spacy")
    convert(
        [write_novels(sources.require("gutenberg"), output / "novels.jsonl")], output / "novels"
    )
    train, dev = output / "wikipedia-train", output / "wikipedia-dev.spacy"
    if prepared := sources.find("wikipedia-en"):
        convert([prepared / "dev"], dev)
        convert([prepared / "train"], train)
    else:
        convert(require(*WIKIPEDIA), train, dev=dev, dev_share=0.0125, min_segments=3)


if __name__ == "__main__":
    typer.run(main)
