"""Finds the corpus files at the paths that the user gives, and reads them into Docs."""

import random
import shutil
import tarfile
import tempfile
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import logger

from ...errors import CatsError, NotTextError
from ...files.docbins import read_docs
from ...files.folders import visible_files
from ...files.reading import MEGABYTE, UNPACKING_ERRORS, format_suffix
from . import discourse, topics
from .corpus_file import MAX_CORPUS_BYTES, CorpusFile
from .span_records import marks_spans, read_span_records

_DOC_READERS: dict[str, Callable[[CorpusFile, Language], Iterator[Doc]]] = {
    **discourse.READERS,
    "spans": read_span_records,
    "docbin": lambda file, nlp: read_docs(file.path, nlp.vocab),
}
FORMATS = [*topics.READERS, *_DOC_READERS]
_MAX_ARCHIVE_BYTES = 10 * MAX_CORPUS_BYTES
_NOT_CORPORA = {"readme", "license", "licence"}


@dataclass
class CorpusReader:
    nlp: Language
    format: str | None = None
    encoding: str | None = None
    files: Counter[str] = field(default_factory=Counter)  # read, by format
    paths: list[Path] = field(default_factory=list)  # read
    passed_over: list[str] = field(default_factory=list)
    skipped: Counter[str] = field(default_factory=Counter)  # documents, by reason
    broken: list[str] = field(default_factory=list)  # trees that were left out, and why

    def read(self, inputs: list[Path]) -> Iterator[Doc]:
        if self.format is not None and self.format not in FORMATS:
            raise CatsError(f"Unknown format {self.format!r}. Use one of: {', '.join(FORMATS)}.")
        with ExitStack() as stack:
            found = [(given, _expand(given, stack)) for given in inputs]
            repeats = discourse.other_forms((p for _, paths in found for p in paths), self.format)
            for given, paths in found:
                n_before = len(self.paths)
                for path in sorted(paths, key=_is_docbin):
                    # Beside other corpus files, DocBins are what was made from those.
                    has_sources = len(self.paths) > n_before and not _is_docbin(
                        self.paths[n_before]
                    )
                    if path in repeats or (has_sources and _is_docbin(path)):
                        self.passed_over.append(path.name)
                    else:
                        file = CorpusFile(path, self.encoding, self.skipped, self.broken)
                        yield from self._read_file(file, named=path == given)

    def _read_file(self, file: CorpusFile, named: bool) -> Iterator[Doc]:
        name = self._format_of(file, named)
        if name is None:
            self.passed_over.append(file.path.name)
            return
        self.files[name] += 1
        self.paths.append(file.path)
        if name in _DOC_READERS:
            yield from _DOC_READERS[name](file, self.nlp)
            return
        for article in topics.READERS[name](file):
            if (doc := article.to_doc(self.nlp)) is None:
                self.skipped["empty"] += 1
            else:
                yield doc

    def _format_of(self, file: CorpusFile, named: bool) -> str | None:
        if not named and (
            file.path.stem.lower() in _NOT_CORPORA or format_suffix(file.path) == ".segmenttitles"
        ):
            return None
        if _is_docbin(file.path):
            return "docbin"
        try:
            name = self.format or discourse.recognise(file) or topics.recognise(file)
        except NotTextError:
            if named:
                raise
            return None
        if name is None and named:
            raise CatsError(
                f"{file.path}, line 1: this is no corpus format that can be recognised. "
                f"Name it with convert's --format: {', '.join(FORMATS)}."
            )
        return "spans" if name == "jsonl" and marks_spans(file) else name


def _is_docbin(path: Path) -> bool:
    return path.suffix == ".spacy"


def holds_docbins(path: Path) -> bool:
    return _is_docbin(path) or any(path.rglob("*.spacy"))


def read_corpus(path: Path, nlp: Language, rng: random.Random | None = None) -> Iterator[Doc]:
    """The DocBins at `path` or, if it has none, its corpus files. `rng` shuffles."""
    if holds_docbins(path):
        return read_docs(path, nlp.vocab, rng)
    docs = _with_warnings(CorpusReader(nlp), path)
    if rng is None:
        return docs
    loaded = list(docs)
    return iter(rng.sample(loaded, len(loaded)))


@cache
def _warn_once(problem: str) -> None:
    """Training reads its corpus again in each epoch."""
    logger.warning(problem)


def _with_warnings(reader: CorpusReader, path: Path) -> Iterator[Doc]:
    for doc in reader.read([path]):
        while reader.broken:
            _warn_once(reader.broken.pop())
        yield doc


def _expand(path: Path, stack: ExitStack) -> list[Path]:
    if not path.exists():
        raise CatsError(f"{path} does not exist.")
    if path.is_file() and (format_suffix(path) in (".tar", ".tgz", ".zip")):
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory())) / path.name
        _unpack(path, folder)
        path = folder
    return visible_files(path) if path.is_dir() else [path]


def _unpack(archive: Path, folder: Path) -> None:
    total = 0

    def check(size: int) -> None:
        nonlocal total
        total += size
        if size > MAX_CORPUS_BYTES or total > _MAX_ARCHIVE_BYTES:
            raise CatsError(
                f"{archive} unpacks to more than {MAX_CORPUS_BYTES // MEGABYTE} MB in one "
                f"file or {_MAX_ARCHIVE_BYTES // MEGABYTE} MB in all. Split it up."
            )

    folder.mkdir()
    try:
        if format_suffix(archive) == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                for info in zipped.infolist():
                    check(info.file_size)
            shutil.unpack_archive(archive, folder, "zip")
        else:
            with tarfile.open(archive) as tar:
                for member in tar:
                    check(member.size)
                    if member.isfile():
                        _extract(tar, member, folder)
    except (tarfile.TarError, zipfile.BadZipFile, *UNPACKING_ERRORS) as error:
        raise CatsError(f"{archive} cannot be unpacked ({error}). Fetch it again.") from None


def _extract(tar: tarfile.TarFile, member: tarfile.TarInfo, folder: Path) -> None:
    """Copies the bytes alone. `extract` is safe only with `filter`, which needs Python 3.11.4."""
    target = (folder / member.name.lstrip("/")).resolve()
    if not target.is_relative_to(folder.resolve()):
        raise tarfile.TarError(f"{member.name!r} lies outside the archive")
    target.parent.mkdir(parents=True, exist_ok=True)
    if source := tar.extractfile(member):
        with target.open("wb") as copy:
            shutil.copyfileobj(source, copy)
