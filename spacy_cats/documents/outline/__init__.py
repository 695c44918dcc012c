"""Titles, tables of contents and chapters."""
