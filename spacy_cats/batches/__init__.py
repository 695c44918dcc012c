"""Many documents at a time: records, and a pipeline for each language."""
