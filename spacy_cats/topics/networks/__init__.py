"""The torch modules. They know neither spaCy nor Thinc."""
