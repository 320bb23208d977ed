"""Models that are objects in the caller's Python. No library is imported to recognise its own."""
