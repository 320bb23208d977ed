"""A module for each tab, with `TITLE`, `FIGURES` and `build(study, shown) -> View | None`."""
