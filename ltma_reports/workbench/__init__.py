"""A Panel app for trying settings, on the same pipeline and page as a build."""
