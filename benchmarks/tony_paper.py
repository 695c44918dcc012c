"""The ToNy paper's test scores, in per cent."""

# Table 2's F1, in the order of _BASELINES.
_BASELINES = (
    ("rule", "split"),
    ("rule", "treebank"),
    ("random", "plain"),
    ("vectors", "plain"),
    ("vectors", "split"),
    ("vectors", "treebank"),
)
_TABLE_2 = {
    "deu.rst.pcc": (78.51, 84.02, 86.23, 83.7, 67.92, 63.39),
    "eng.rst.gum": (77.26, 85.05, 82.17, 83.43, 56.19, 23.31),
    "eng.rst.rstdt": (52.27, 56.73, 85.06, 87.37, 84.88, 82.59),
    "eng.sdrt.stac": (46.75, 93.32, 80.96, 78.3, 77.77, 16.43),
    "eus.rst.ert": (71.47, 68.78, 77.53, 78.75, 67.97, 60.29),
    "fra.sdrt.annodis": (46.79, 47.36, 85.26, 88.11, 86.59, 86.44),
    "nld.rst.nldt": (79.6, 83.78, 84.59, 85.85, 76.83, 55.33),
    "por.rst.cstn": (62.92, 62.89, 82.98, 85.16, 80.55, 38.6),
    "rus.rst.rrt": (52.22, 59.6, 71.42, 75.01, 68.82, 45.29),
    "spa.rst.rststb": (72.21, 77.73, 81.78, 80.87, 74.8, 71.05),
    "spa.rst.sctb": (71.89, 72.39, 69.86, 75.25, 56.25, 65.93),
    "zho.rst.sctb": (34.82, 81.33, 69.33, 69.1, 70.9, 45.77),
}
# P, R and F1: plain, treebank.
_TABLES_3_AND_4 = {
    "eng.pdtb.pdtb": ((91.32, 87.84, 89.54), (89.39, 87.84, 88.6)),
    "tur.pdtb.tdb": ((84.06, 86.74, 85.37), (76.89, 64, 69.85)),
    "zho.pdtb.cdtb": ((81.64, 71.07, 75.99), (82.67, 76.25, 79.32)),
    "deu.rst.pcc": ((94.88, 94.49, 94.68), (95.22, 94.76, 94.99)),
    "eng.rst.gum": ((92.28, 82.89, 87.33), (95.84, 90.74, 93.21)),
    "eng.rst.rstdt": ((93.6, 93.27, 93.43), (95.29, 96.81, 96.04)),
    "eng.sdrt.stac": ((87.56, 80.78, 83.99), (94.34, 96.22, 95.27)),
    "eus.rst.ert": ((87.43, 80.94, 84.06), (89.77, 82.87, 86.18)),
    "fra.sdrt.annodis": ((94.31, 89.15, 91.65), (94.42, 88.12, 91.16)),
    "nld.rst.nldt": ((94.81, 89.97, 92.32), (97.9, 89.59, 93.56)),
    "por.rst.cstn": ((93.04, 90.72, 91.86), (92.78, 93.06, 92.92)),
    "rus.rst.rrt": ((83.37, 78.44, 80.83), (86.65, 79.49, 82.91)),
    "spa.rst.rststb": ((89.11, 90.09, 89.6), (92.03, 89.52, 90.74)),
    "spa.rst.sctb": ((87.16, 76.79, 81.65), (91.43, 76.19, 83.12)),
    "zho.rst.sctb": ((66.26, 64.29, 65.26), (87.07, 76.19, 81.27)),
}
# F1 of random vectors, GloVe, English BERT, multilingual BERT and ELMo.
TABLE_5 = {
    "eng.pdtb.pdtb": (77.08, 65.17, 90.83, 89.89, 88.4),
    "eng.rst.gum": (80.58, 78.28, 86.29, 87.27, 87.65),
    "eng.rst.rstdt": (78.97, 83.21, 94.41, 93.72, 94.75),
    "eng.sdrt.stac": (77.43, 71.7, 84.65, 84.45, 86.06),
}

EDU_CORPORA = list(_TABLE_2)
CONNECTIVE_CORPORA = [corpus for corpus in _TABLES_3_AND_4 if corpus not in _TABLE_2]
# By system, setting and corpus: P, R and F1, or F1 alone.
PUBLISHED: dict[tuple[str, str, str], tuple[float, ...]] = {
    (*baseline, corpus): (f1,)
    for corpus, row in _TABLE_2.items()
    for baseline, f1 in zip(_BASELINES, row, strict=True)
} | {
    ("tony", setting, corpus): scores
    for corpus, row in _TABLES_3_AND_4.items()
    for setting, scores in zip(("plain", "treebank"), row, strict=True)
}
