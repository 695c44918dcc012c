"""CATS over whole documents: the architecture of the shipped models."""
