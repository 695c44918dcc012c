"""reStructuredText, AsciiDoc and LaTeX."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_cats import read
from spacy_cats.readers.read import parse
from spacy_cats.text.layout import layout_of

RST = """.. |name| replace:: Kettle

==========================
 The |name| and ``boil()``
==========================

.. _care:

Care of *the* `lid <a.html>`_
-----------------------------

spout
    Where the water comes out.  Keep it clear of scale.

handle
    Where the hand goes.  It stays cool.

Run this::

    No title
    --------

----------

=====  =====
Cups   Time
=====  =====
1      60

2      95
=====  =====

Scale
~~~~~
.. code-block:: sh

   descale

Repair
------
"""
ASCIIDOC = """= The {name} and `boil()`
Ann Lee
:name: Kettle

[[care]]
== Care of _the_ https://a.org[lid] ==

spout:: Where the water comes out.
== no title inside a paragraph

[source]
----

== No title
----

|===
|Cups |Time

|1 |60
|===

=== Scale

////
== Old
////

Repair
------
"""
LATEX = r"""\documentclass{article}
\newcommand{\name}{Kettle}
\newcommand{\step}[1]{\section{#1}}
\title{The \name{} and\\ \texttt{boil()}\thanks{To {all}.}}
\begin{document}
\section[Care]{Care of \emph{the}
  lid}\label{care}
% \section{Old}
It is 5\% off. Type \verb|\section{No}|.
\begin{verbatim}
\section{No title}
\end{verbatim}
\begin{tabular}{ll} \begin{tabular}{l} Cups \end{tabular} & Time \end{tabular}
\subsection*{Scale}
\iffalse
\section{Off}
\fi
\section{Repair}
\end{document}
\section{After}
"""
TITLE = "The Kettle and boil()"
SECTIONS = [(2, "Care of the lid"), (3, "Scale"), (2, "Repair")]


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("name", "text"), [("a.rst", RST), ("a.adoc", ASCIIDOC)], ids=range(2))
def test_a_guide(opened, headings, labels, name, text, end):
    doc = opened(name, text.replace("\n", end))
    assert doc.text == text.replace("\n", end)
    assert (layout_of(doc).title, headings(doc)) == (TITLE, [(1, TITLE), *SECTIONS])
    assert labels(doc) == "H1 H2 CODE TABLE H3 CODE H2"
    (header,) = doc.spans["cats_table_headers"]
    assert "Cups" in header.text and "60" not in header.text


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_paper(opened, headings, labels, end):
    doc = opened("a.tex", LATEX.replace("\n", end))
    assert (doc.text, layout_of(doc).title) == (LATEX.replace("\n", end), TITLE)
    assert headings(doc) == [(level - 1, title) for level, title in SECTIONS]
    assert labels(doc) == "CODE H1 CODE TABLE H2 CODE H1"


def test_defined_terms_are_no_headings(write, topics):
    doc = topics(read(write("a.rst", RST), topics))
    assert [each.title for each in layout_of(doc).headings()] == [
        TITLE,
        *(title for _, title in SECTIONS),
    ]


def test_nor_are_they_under_a_single_title(write, topics):
    terms = RST[RST.index("spout") : RST.index("Run this")]
    doc = topics(read(write("a.rst", f"Parts\n=====\n\n{terms * 3}"), topics))
    assert not layout_of(doc).lacks_headings and [
        each.title for each in layout_of(doc).headings()
    ] == ["Parts"]


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (r"Schr\"{o}dinger \& Dvo\v{r}\'ak -- 5\%", "Schrödinger & Dvořák – 5%"),
        (r"Stra\ss e in \LaTeX, {\bf na\"\i{}ve}", "Straße in LaTeX, naïve"),
        (r"Is $10^{6}$ or 10\textsuperscript{6}\footnote{1} big", "Is $10^{6}$ or 10^6 big"),
        (r"\texorpdfstring{$\pi$}{Pi} and \href{a.org}{\ours} 2", r"Pi and \ours 2"),
    ],
)
def test_latex_titles(opened, headings, source, title):
    assert headings(opened("a.tex", rf"\section{{{source}}}")) == [(1, title)]


# A heading of each level, and then prose and things that only look like headings.
SHAPES = {
    "rst": [
        "{}\n======\n",
        "{}\n------\n",
        "{}\n    term\n",
        "Code::\n\n  {}\n  ======\n",
        "{}.\n",
    ],
    "asciidoc": ["= {}\n", "== {}\n", "{}:: term\n", "----\n\n== {}\n----\n", "// == {}\n"],
    "latex": [r"\section{{{}}}", r"\subsection{{{}}}", r"% \section{{{}}}", r"\item[{}] a", "{}."],
}


@pytest.mark.parametrize("format", SHAPES)
@given(kinds=st.lists(st.integers(0, 4), max_size=12), end=st.sampled_from(["\n", "\r\n"]))
def test_the_text_stays_and_each_stated_heading_is_found_once(blank, format, kinds, end):
    parts = [(kind, f"w{i}") for i, kind in enumerate([0, *kinds])]
    text = "\n".join(SHAPES[format][kind].format(word) for kind, word in parts).replace("\n", end)
    doc = read(io.StringIO(text, newline=""), blank, format=format)
    found = layout_of(doc).stated_headings
    assert doc.text == text and all(
        title in doc[span.start : span.end].text for span, title, _ in found
    )
    assert [(each.depth - 1, each.title) for each in found] == [p for p in parts if p[0] < 2]


PIECES = r"=== ---- :: |=== +--+ a .. code:: [a] \section{ } \begin{tabular} \end{tabular} % ```"


@pytest.mark.parametrize("format", SHAPES)
@given(pieces=st.lists(st.sampled_from([*PIECES.split(), " ", "\n", "\n", "\n\n"]), max_size=40))
def test_blocks_never_overlap(format, pieces):
    draft, end = parse(io.StringIO("".join(pieces)), format=format), 0
    for block in draft.blocks:
        if block.label != "TABLE_HEADER":
            assert end <= block.start_char < block.end_char <= len(draft.text)
            end = block.end_char
