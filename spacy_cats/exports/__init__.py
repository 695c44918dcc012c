"""Writers of EDUs and discourse trees, in the formats that other tools read."""
