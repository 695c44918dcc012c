"""Discourse units and connectives (ToNy)."""
