"""Where a pipe's weights come from, and how they are stored."""
