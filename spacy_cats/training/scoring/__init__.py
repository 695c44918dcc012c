"""How good a pipe's results are."""
