"""The training configs. They are installed as `spacy_cats.configs`."""
