"""`PATH#MODEL`, which names one of the models at a path."""

from pathlib import Path


def split_choice(path: Path) -> tuple[Path, str | None]:
    """The file or folder, and the model's name if one is given. A real `#` in a path wins."""
    place, mark, model = str(path).rpartition("#")
    return (Path(place), model) if mark and not path.exists() else (path, None)
