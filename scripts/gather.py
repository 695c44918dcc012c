"""Converts the public corpora, wherever in a folder they lie, into DocBins."""

import shutil
from pathlib import Path

import typer
from excerpts import write_excerpts
from multilingual import NON_COMMERCIAL, write_multilingual
from sources import Sources
from varied_text import write_varied_text

from spacy_cats.cli.convert import convert

# Where each corpus is: under its own name, or in the repository that project.yml fetches.
TEST_SETS = {
    "choi": ["choi", "text-segmentation-*/data/choi"],
    "manifesto": ["manifesto", "text-segmentation-*/data/manifesto"],
    "wiki50": ["wiki50", "podcast-segmentation-*/wiki_50"],
    "wiki727k-dev": ["wiki727k-dev"],
    "cities": ["wikicities.text"],
    "elements": ["wikielements.text"],
    "clinical": ["clinical"],
    "dialseg711": ["dialseg_711.json"],
    "progit": ["progit*/en"],
}
OTHER_LANGUAGES = {
    "wikipedia-de": ["wikipedia-de", "klexikon-*/data/splits/validation/wiki"],
    "wikipedia-zh": ["wikipedia-zh", "science_fair2324-*/text/AA"],
    **{f"progit-{lang}": [f"progit*/{lang}"] for lang in ("cs", "fi", "tr")},
}
WIKIPEDIA = ["PatchedDistro-*/data/A[A-D]", "wikiVisual-*/text/AC", "WikiTasks-*/text/AA"]
QMSUM = [f"QMSum-*/data/{part}/train" for part in ("Academic", "Committee", "Product")]
NLTK = ["gutenberg", "inaugural", "masc_tagged", "state_union"]


def main(corpora: Path, output: Path) -> None:
    sources = Sources(corpora, output / "unpacked")
    nltk = [sources.require(name)[0] for name in NLTK]
    for name, corpus in (("edus", "eng.erst.gum"), ("connectives", "eng.pdtb.gum")):
        train = sources.require(f"{corpus}_train.conllu")
        convert(train, output / f"{name}-train.spacy", exclude=NON_COMMERCIAL)
        convert(sources.require(f"{corpus}_dev.tok"), output / f"{name}-dev.spacy")
        # Its sentences only serve the score inside sentences: these models do not read them.
        convert(sources.require(f"{corpus}_test.conllu"), output / f"{name}-test.spacy")
    convert(sources.require("eng.dep.scidtb_train.conllu"), output / "scidtb-train.spacy")
    convert(sources.require("qmsum/train", *QMSUM), output / "qmsum-train")
    for name, patterns in TEST_SETS.items():
        if paths := sources.find(*patterns):
            convert(paths, output / "test" / f"{name}.spacy")
        else:
            print(f"Skipped {name}: it is not in {corpora}.")
    for name, patterns in OTHER_LANGUAGES.items():
        if paths := sources.find(*patterns):
            lang, path = name[-2:], output / "other" / f"{name}.spacy"
            convert(paths, path, lang=lang, min_segments=5 if lang == "zh" else 1)  # many are stubs
        else:
            print(f"Skipped {name}: it is not in {corpora}.")
    for split in ("train", "test"):
        for path in sources.find(f"yacle.{split}.freq.[25]k.en-de.tsv"):
            shutil.copyfile(path, output / f"en-de-{split}.tsv")
    write_multilingual(sources.require, output)
    if lectures := sources.find("lectures"):
        convert(sorted(lectures[0].rglob("*.ref")), output / "test/lectures.spacy")
    convert([write_varied_text(nltk, output / "varied.jsonl")], output / "varied")
    train, dev = output / "wikipedia-train", output / "wikipedia-dev.spacy"
    if prepared := sources.find("wikipedia-en"):
        convert([prepared[0] / "dev"], dev)
        convert([prepared[0] / "train"], train)
    else:
        convert(sources.require(*WIKIPEDIA), train, dev=dev, dev_share=0.0125, min_segments=3)
    write_excerpts(output)


if __name__ == "__main__":
    typer.run(main)
