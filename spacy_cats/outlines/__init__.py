"""Tables of contents and chapters."""
