"""Titles for sections that have no heading."""
