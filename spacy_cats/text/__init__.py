"""A text as words, lines and sentences, and the one account of its layout."""
