"""RST's own files: `.rs3` trees, and one EDU a line."""

import re
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

import numpy as np
from defusedxml import DefusedXmlException, ElementTree
from spacy.language import Language
from spacy.tokens import Doc

from .... import groups
from ....errors import CatsError
from ....files.reading import read_bytes
from ....text.words import Words
from ..corpus_file import MAX_CORPUS_BYTES, CorpusFile

_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding")
_NOT_XML = re.compile("[\0-\x08\x0e-\x1b\ufffe\uffff]")
# An annotator needs one relation of each type before the tools will link any EDUs.
_RS3 = """<rst>
  <header>
    <relations>
      <rel name="elaboration" type="rst" />
      <rel name="joint" type="multinuc" />
    </relations>
  </header>
  <body>
{segments}  </body>
</rst>
"""


def _join_edus(file: CorpusFile, texts: Iterable[str], nlp: Language) -> Iterator[Doc]:
    edus = [" ".join(text.split()) for text in texts if text.strip()]
    if not edus:
        file.skipped["empty"] += 1
        return
    doc = nlp.tokenizer(" ".join(edus))
    offsets = np.cumsum([0, *(len(edu) + 1 for edu in edus[:-1])])
    words = Words(doc)
    starts = words.start_tokens(np.searchsorted(words.start_chars, offsets))
    doc.spans[groups.EDUS] = groups.partition(doc, starts, groups.EDU)
    doc.user_data["id"] = file.path.stem
    yield doc


def read_rs3(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    data = read_bytes(file.path, max_bytes=MAX_CORPUS_BYTES)
    # RSTTool declares no encoding, and does not write the UTF-8 that XML would then assume.
    source = data if _DECLARED_ENCODING.match(data) and not file.encoding else file.text
    try:
        tree = ElementTree.fromstring(source.lstrip())
    except ElementTree.ParseError as error:
        line = error.position[0] + len(source.splitlines()) - len(source.lstrip().splitlines())
        problem = f"not well-formed XML ({error}). Mend it, or name its encoding."
        raise file.error(line, problem) from None
    except DefusedXmlException:
        raise CatsError(
            f"{file.path} declares XML entities, which are not expanded. Write them out."
        ) from None
    except (LookupError, ValueError) as error:
        raise file.error(1, f"cannot use the declared encoding ({error}). Name it.") from None
    return _join_edus(file, ("".join(s.itertext()) for s in tree.iter("segment")), nlp)


def read_edu_lines(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    return _join_edus(file, (line for _, line in file.lines()), nlp)


def edu_lines(edus: Iterable[str]) -> str:
    return "".join(" ".join(edu.split()) + "\n" for edu in edus)


def as_rs3(doc: Doc, spans_key: str = groups.EDUS) -> str:
    """A Doc's EDUs, not yet linked, for rstWeb or RSTTool. Save it as UTF-8."""
    spans = groups.require_group(doc, spans_key, groups.EDU)
    edus = (" ".join(_NOT_XML.sub(" ", span.text).split()) for span in spans)
    segments = (
        f'    <segment id="{number}">{escape(edu)}</segment>\n'
        for number, edu in enumerate(filter(None, edus), start=1)
    )
    return _RS3.format(segments="".join(segments))
