"""The XML of rstWeb and RSTTool: `.rs3`, and `.rs4`, whose signals and extra edges are left out."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree
from spacy.language import Language
from spacy.tokens import Doc

from ....errors import CatsError
from ....files.reading import read_bytes
from ....trees.tree import Node
from ..corpus_file import MAX_CORPUS_BYTES, CorpusFile
from .rsd import paragraphs_beside
from .rst import BrokenTree, Child, Extent, combine, from_the_leaves, make_docs, name_of

_DECLARED_ENCODING = re.compile(rb"\s*<\?xml[^>]*encoding")


def read_rs3(file: CorpusFile, nlp: Language) -> Iterator[Doc]:
    xml = _parse(file)
    texts = ["".join(segment.itertext()) for segment in xml.iter("segment")]
    linked = any(map(_parent, xml.iter("segment")))
    paragraphs = _paragraphs(texts) or paragraphs_beside(file, texts)
    return make_docs(file, nlp, texts, partial(_link, xml) if linked else None, paragraphs)


def _parse(file: CorpusFile) -> Element:
    data = read_bytes(file.path, max_bytes=MAX_CORPUS_BYTES)
    # RSTTool declares no encoding, and does not write the UTF-8 that XML would then assume.
    source = data if _DECLARED_ENCODING.match(data) and not file.encoding else file.text
    try:
        return ElementTree.fromstring(source.lstrip())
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


def _paragraphs(texts: list[str]) -> list[int]:
    """RSTTool keeps a text's line ends. If all segments have one, the XML was only indented."""
    gaps = (a[len(a.rstrip()) :] + b[: len(b) - len(b.lstrip())] for a, b in pairwise(texts))
    opening = [i for i, gap in enumerate(gaps, start=1) if "\n" in gap]
    return opening if len(opening) < len(texts) - 1 else []


def _parent(element: Element) -> str:
    return element.get("parent", "")


def _link(xml: Element) -> list[Node]:
    elements, children = _index(xml)
    places = {segment: i for i, segment in enumerate(xml.iter("segment"))}
    declared = {(rel.get("name"), rel.get("type")) for rel in xml.iter("rel")}

    def child_of(parent: Element, name: str) -> Child:
        label = elements[name].get("relname", "")
        # A name may be declared both ways. Under a multinuclear group it then marks a nucleus.
        multinuclear = (label, "multinuc") in declared or (label, "rst") not in declared
        listed = parent.tag == "group" and parent.get("type") != "span" and multinuclear
        return Child(extents[name], label == "span" or listed, label)

    nodes: list[Node] = []
    extents: dict[str, Extent] = {}
    order = from_the_leaves("", children)[:-1]
    if circle := sorted(elements.keys() - set(order)):
        raise BrokenTree(f"the parents of id {circle[0]} lead round in a circle")
    parts = ([elements[name] for name in from_the_leaves(top, children)] for top in children[""])
    _check_linked([[places[each] for each in part if each in places] for part in parts])
    for name in order:
        element = elements[name]
        row = [child_of(element, child) for child in children[name] if child in extents]
        if element in places:
            row.append(Child((places[element], places[element] + 1), True, ""))
        if row:
            extents[name] = combine(row, nodes)
    return nodes


def _check_linked(parts: list[list[int]]) -> None:
    """`parts` are the EDUs below each element that has no parent."""
    if len(tops := sorted((min(edus), max(edus) + 1) for edus in parts if edus)) > 1:
        listed = ", ".join(map(name_of, tops[:5])) + ", ..." * (len(tops) > 5)
        raise BrokenTree(f"it has {len(tops)} parts that are not linked ({listed})")


def _index(xml: Element) -> tuple[dict[str, Element], dict[str, list[str]]]:
    """The segments and groups by id, and the ids under each. Those under "" have no parent."""
    elements: dict[str, Element] = {}
    children = defaultdict(list)
    for element in (*xml.iter("segment"), *xml.iter("group")):
        if not (name := element.get("id")) or name in elements:
            raise BrokenTree(f"id {name} is used twice" if name else f"a {element.tag} has no id")
        elements[name] = element
    for name, element in elements.items():
        parent = _parent(element)
        if parent not in elements and parent not in ("", "0"):  # rstWeb's number for no parent
            raise BrokenTree(f"id {name} has the parent {parent}, which does not exist")
        children[parent if parent in elements else ""].append(name)
    return elements, children
