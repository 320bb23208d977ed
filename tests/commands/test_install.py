"""The package works outside the checkout, with everything that it ships."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SHIPPED = ("ltma_reports", "templates", "configs")


def call(*command, **options):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, **options)


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_installed_package_builds_the_demo(tmp_path, route):
    source, target, uv = tmp_path / "source", tmp_path / "installed", (sys.executable, "-m", "uv")
    for name in SHIPPED:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    if route == "wheel":
        call(*uv, "build", "--wheel", "--python", sys.executable, source)
        [package] = (source / "dist").glob("*.whl")
    else:
        git = ("git", "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
            call(*git, *step)
        package = f"git+{source.as_uri()}"
    call(
        *uv, "pip", "install", "--python", sys.executable, "--no-deps", "--target", target, package
    )

    for name in SHIPPED:
        home = target / "ltma_reports" / ("" if name == "ltma_reports" else name)
        files = (path for path in (source / name).rglob("*") if path.is_file())
        assert [
            path for path in files if not (home / path.relative_to(source / name)).exists()
        ] == []
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(target)}, "text": True}
    where = "import ltma_reports.templates as found; print(found.__file__)"
    assert call(sys.executable, "-c", where, **options).stdout.startswith(str(target))
    assert "Wrote" in call(sys.executable, "-m", "ltma_reports", "demo", **options).stdout
    assert (tmp_path / "reports/demo/index.html").stat().st_size > 1e6
