"""From a study to one self-contained page."""
