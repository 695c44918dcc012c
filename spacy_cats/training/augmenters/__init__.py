"""Ways to show a training document as users bring their text."""
