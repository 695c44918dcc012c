"""Configs that differ in a few settings from another, which `[extends]` names.

`spacy-cats init-config NAME` writes one out whole, ready for `spacy train`.
"""
