"""Models saved as files: one module a format, registered in registry.py."""
