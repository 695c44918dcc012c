"""The configs of the shipped models. They are installed as `spacy_cats.recipe_configs`."""
