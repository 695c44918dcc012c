"""Makes the mixture that the topic models learn from, out of files in the `sections` layout."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import spacy
import typer
from spacy.language import Language
from spacy.tokens import Doc

from spacy_cats.files.docbins import write_docs
from spacy_cats.training.corpora.inputs import read_corpus
from spacy_cats.training.rebuild import put_together, take_apart

DEV_FOLDERS = ("dev-written", "dev-spoken", "dev-wikipedia")
N_DEV_DOCUMENTS = 20  # of each source


def title(doc: Doc) -> str:
    return doc.spans["segments"].attrs.get("title", "")


def write(path: Path, docs: Iterable[Doc]) -> None:
    with write_docs(path) as add:
        for doc in docs:
            add(doc)


def dev_documents(paths: Iterable[Path], nlp: Language) -> Iterator[Doc]:
    """Every other one loses its paragraphs, since one threshold must serve both kinds of text."""
    for path in paths:
        for i, doc in enumerate(islice(read_corpus(path, nlp), N_DEV_DOCUMENTS)):
            segments = take_apart(doc, list(doc.spans["segments"]))
            yield put_together(nlp.vocab, segments, paragraphs=i % 2 == 0)


def main(sections: Path, corpus: Path) -> None:
    """SECTIONS has a folder for each split. CORPUS is the folder that gather.py wrote."""
    if not (sections / "train").is_dir():
        raise SystemExit(f"{sections} has no folder named train. Set vars.sections.")
    nlp = spacy.blank("en")
    held_out = set(map(title, read_corpus(sections / "dev-wikipedia", nlp))) - {""}
    sources = {path.name.partition(".")[0]: path for path in sorted(sections.glob("train/*"))}
    sources["qmsum"] = corpus / "qmsum-train"
    sources["novels"] = corpus / "novels"
    sources["wikipedia"] = corpus / "wikipedia-train"
    sources["wikipedia-levels"] = sections / "train-wikipedia"
    for name, path in sources.items():
        left_out = held_out if name.startswith("wikipedia") else ()
        docs = (doc for doc in read_corpus(path, nlp) if title(doc) not in left_out)
        write(corpus / "mixture" / name, docs)
    files = [path for name in DEV_FOLDERS for path in sorted((sections / name).iterdir())]
    # No model trains on the lectures, so they show how sure it may be of an unknown kind of text.
    files.append(corpus / "lectures-dev.spacy")
    write(corpus / "sections-dev.spacy", dev_documents(files, nlp))


if __name__ == "__main__":
    typer.run(main)
