"""A parser's scores on a corpus: with gold EDUs, with the pipeline's own, and of a baseline."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ...errors import CatsError
from ...trees.gold import gold_tree
from ...trees.tree import Node, store_tree
from ..corpora.reader import give_edus, make_example
from .evaluation import subsets
from .trees import score_trees

_COLUMNS = {
    "span": "span_f",
    "nuclearity": "nuclearity_f",
    "relation": "class_f",
    "full": "full_f",
    "full_inside_sentences": "inside_f",
    "full_across_sentences": "across_f",
    "label_accuracy": "label_acc",
}


def report_trees(
    nlp: Language, name: str, docs: Iterable[Doc], *, raw_text: bool, group_by: re.Pattern | None
) -> list[dict[str, Any]]:
    parser: Any = nlp.get_pipe(name)
    keys = {"spans_key": parser.spans_key, "edus_key": parser.edus_key}
    golds = [(doc, tree[0]) for doc in docs if (tree := gold_tree(doc, **keys)) and tree[0]]
    if not golds:
        raise CatsError(f"No document has a gold tree for {name}. Give a corpus that has them.")

    def examples(*pipes: Any, gold_edus: bool) -> list[Example]:
        made = [
            make_example(nlp, d, gold_tokens=not raw_text, gold_sentences=False) for d, _ in golds
        ]
        for example in made:
            if gold_edus:
                give_edus(example, parser.edus_key)
            for pipe in pipes:
                pipe(example.predicted)
        return made

    # The baseline gives every node the label that suits it best on these trees.
    spine = (node[3:] for _, nodes in golds for node in nodes if node.end == nodes[0].end)
    ((commonest, _),) = Counter(spine).most_common(1)

    def branch_right(doc: Doc) -> None:
        n = len(doc.spans[parser.edus_key])
        store_tree(doc, [Node(i, i + 1, n, *commonest) for i in range(n - 1)], *keys.values())

    before = [pipe for _, pipe in nlp.pipeline[: nlp.pipe_names.index(name)]]
    others = [pipe for pipe in before if not hasattr(pipe, "task")]
    finders = [pipe for pipe in before if getattr(pipe, "spans_key", None) == parser.edus_key]
    runs = {(name, "gold"): examples(*others, parser, gold_edus=True)}
    if finders:
        runs[name, "own"] = examples(*others, *finders, parser, gold_edus=False)
    runs["right-branching", "gold"] = examples(branch_right, gold_edus=True)
    rows = [
        {"subset": subset, "documents": len(part), "system": system, "edus": edus}
        | {column: scores[f"relations_{key}"] for column, key in _COLUMNS.items()}
        for (system, edus), found in runs.items()
        for subset, part in subsets(found, group_by)
        for scores in [score_trees(part, **keys)]
    ]
    return sorted(rows, key=lambda row: (row["subset"] != "all", row["subset"]))
