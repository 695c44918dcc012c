"""From files to Docs, and from Docs to chunks, chapters and pages."""
