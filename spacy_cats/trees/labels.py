"""The relations of the GUM corpus, which the shipped parsers use."""

SAME_UNIT = "same-unit"

# What the satellite does for its nucleus or, in a multinuclear relation, what the parts are.
DESCRIPTIONS = {
    "adversative-antithesis": "gives a view that the writer rejects in favour of the nucleus",
    "adversative-concession": "admits something that seems to speak against the nucleus",
    "adversative-contrast": "the parts are set against each other, and neither is preferred",
    "attribution-negative": "says who does not say or think the nucleus",
    "attribution-positive": "says who says or thinks the nucleus",
    "causal-cause": "gives the cause of the nucleus",
    "causal-result": "gives what came of the nucleus",
    "context-background": "gives what a reader must know to understand the nucleus",
    "context-circumstance": "says when, where or in what situation the nucleus happens",
    "contingency-condition": "gives the condition on which the nucleus depends",
    "elaboration-additional": "adds detail about the nucleus as a whole",
    "elaboration-attribute": "describes one thing or person that the nucleus names",
    "evaluation-comment": "gives an opinion of the nucleus",
    "explanation-evidence": "gives evidence that the nucleus is true",
    "explanation-justify": "says why the writer has reason to say the nucleus",
    "explanation-motivation": "gives the reader a reason to do what the nucleus says",
    "joint-disjunction": "the parts are alternatives",
    "joint-list": "the parts are items of the same kind",
    "joint-other": "the parts stand side by side, with no closer link",
    "joint-sequence": "the parts happen one after another",
    "mode-manner": "says in what manner the nucleus happens",
    "mode-means": "says by what means the nucleus is done",
    "organization-heading": "is a heading or title for the nucleus",
    "organization-phatic": "keeps the talk going and adds no content, as 'you know' does",
    "organization-preparation": "announces the nucleus or leads up to it",
    "purpose-attribute": "says what one thing that the nucleus names is for",
    "purpose-goal": "gives the aim of the nucleus",
    "restatement-partial": "says part of the nucleus again",
    "restatement-repetition": "the parts say the same thing",
    SAME_UNIT: "the parts are one unit, which another unit interrupts",
    "topic-question": "asks the question that the nucleus answers",
    "topic-solutionhood": "states the problem that the nucleus solves",
}
LABELS = tuple(DESCRIPTIONS)
# These join two nuclei. Each of the others joins a satellite to its nucleus.
MULTINUCLEAR = frozenset(
    {"adversative-contrast", "restatement-repetition", SAME_UNIT}
    | {label for label in LABELS if label.startswith("joint-")}
)


def relation_class(label: str) -> str:
    """The class, such as "causal", of one of GUM's labels. Any other label is its own class."""
    return label.partition("-")[0] if label in DESCRIPTIONS and label != SAME_UNIT else label
