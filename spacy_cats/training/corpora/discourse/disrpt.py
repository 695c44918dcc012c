"""The DISRPT shared task's `.tok`, `.conll` and `.conllu` files, 2019 to 2025."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.language import Language
from spacy.tokens import Doc

from .... import groups
from ....edus.schemes import BEGIN, INSIDE, OUTSIDE, SCHEMES
from ....errors import CatsError
from ....files.reading import format_suffix
from ..corpus_file import CorpusFile

# For each task and year: the fields that spell OUTSIDE, BEGIN and INSIDE.
SPELLINGS: dict[str, dict[int, tuple[str, ...]]] = {
    groups.EDUS: {2019: ("", "BeginSeg=Yes"), 2025: ("Seg=O", "Seg=B-seg")},
    groups.CONNECTIVES: {
        2019: ("", "Seg=B-Conn", "Seg=I-Conn"),
        2025: ("Conn=O", "Conn=B-conn", "Conn=I-conn"),
    },
}
LABELS = {
    spelling: (task, year, label)
    for task, years in SPELLINGS.items()
    for year, spellings in years.items()
    for label, spelling in zip((OUTSIDE, BEGIN, INSIDE), spellings, strict=False)
    if spelling
}
MASKED = "masked: the words are underscores"
_NEW_DOC = re.compile(r"#\s*newdoc(?:[ _]id)?\s*(?:=\s*(.*?))?\s*")


@dataclass
class Row:
    line: int
    word: str
    fields: list[str]
    starts_sentence: bool
    n_covered: int | None  # None for a token; 2 for a range like 3-4; 0 for a node like 8.1
    joined: bool  # to the next word, with no space

    @property
    def is_token(self) -> bool:
        return self.n_covered is None


@dataclass
class Document:
    id: str
    rows: list[Row] = field(default_factory=list)

    @property
    def masked(self) -> bool:
        return 2 * sum(not row.word.strip("_") for row in self.rows) > len(self.rows)

    def to_doc(self, nlp: Language, *, sentences: bool) -> Doc:
        doc = Doc(
            nlp.vocab,
            words=[row.word for row in self.rows],
            spaces=[not row.joined for row in self.rows[:-1]] + [False],
            sent_starts=[row.starts_sentence for row in self.rows] if sentences else None,
        )
        doc.user_data["id"] = self.id
        return doc

    def labels(self, task: str) -> list[int]:
        known = {name: label for name, (kind, _, label) in LABELS.items() if kind == task}
        return [max(known.get(name, OUTSIDE) for name in row.fields) for row in self.rows]


@dataclass
class Treebank:
    documents: list[Document]
    masked: list[Document]
    has_sentences: bool
    spellings: set[tuple[str, int]]  # the tasks that it labels, each with its year


def parse(file: CorpusFile) -> Treebank:
    """Reads every document that has words. Those that it drops are counted."""
    documents = list(_documents(file))
    rows = [row for document in documents for row in document.rows]
    # Only 2019's Portuguese corpus labels its ranges, and there they count as tokens.
    keep_ranges = any(
        LABELS[name][2] for row in rows if not row.is_token for name in row.fields if name in LABELS
    )
    kept = []
    for document in documents:
        if not keep_ranges:
            document.rows = _without_ranges(document.rows)
        if document.rows and not document.masked:
            kept.append(document)
        else:
            file.skipped[MASKED if document.rows else "empty"] += 1
    if not kept and any(document.rows for document in documents):
        raise CatsError(
            f"{file.path} is masked: its words are underscores, as in corpora whose "
            "text is licensed. Restore them with DISRPT's utils/process_underscores.py."
        )
    return Treebank(
        kept,
        masked=[document for document in documents if document.masked],
        has_sentences=format_suffix(file.path) in (".conll", ".conllu")
        or any(row.starts_sentence for document in kept for row in document.rows[1:]),
        spellings={LABELS[name][:2] for row in rows for name in row.fields if name in LABELS},
    )


def _without_ranges(rows: list[Row]) -> list[Row]:
    starts = False
    for i, row in enumerate(rows):
        row.starts_sentence |= starts
        starts = row.starts_sentence and not row.is_token
        if parts := rows[i + 1 : i + 1 + (row.n_covered or 0)]:
            parts[-1].joined |= row.joined
            if "".join(part.word for part in parts) == row.word:  # "do" and "n't"
                for part in parts[:-1]:
                    part.joined = True
    return [row for row in rows if row.is_token]


def _documents(file: CorpusFile) -> Iterator[Document]:
    document, starts = None, True
    for number, line in file.lines():
        if new := _NEW_DOC.fullmatch(line):
            if document:
                yield document
            document, starts = Document(new[1] or f"{file.path.stem}:{number}"), True
        elif not line.strip():
            starts = True
        elif not line.startswith("#"):
            columns = line.rstrip().split("\t")
            index = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9})|(\.\d+))?", columns[0].strip())
            if len(columns) != 10 or not index or not columns[1]:
                raise file.error(
                    number,
                    "expected 10 tab-separated columns that start with a token's number "
                    f"and word, found {len(columns)} that start with {columns[0][:20]!r}.",
                )
            fields = columns[9].split("|")
            covered = int(index[2]) - int(index[1]) + 1 if index[2] else 0 if index[3] else None
            joined = "SpaceAfter=No" in fields
            document = document or Document(file.path.stem)
            document.rows.append(Row(number, columns[1], fields, starts, covered, joined))
            starts = False
    if document:
        yield document


def read_disrpt(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    treebank = parse(file)
    if treebank.documents and not treebank.spellings:
        raise CatsError(
            f"{file.path} has no EDU or connective labels in column 10, such as "
            "BeginSeg=Yes, Seg=B-seg, Seg=B-Conn or Conn=B-conn."
        )
    for document in treebank.documents:
        doc = document.to_doc(nlp, sentences=treebank.has_sentences)
        for task, _ in treebank.spellings:
            doc.spans[task] = SCHEMES[task].gold_spans(doc, document.labels(task))
        yield doc
