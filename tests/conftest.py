import shutil

import pytest
from hypothesis import settings

from benchmarks.data import SHARED
from tests.browser.driver import CHROMIUM_NAMES

settings.register_profile("quick", max_examples=30, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LTMA_REPORTS_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(scope="session")
def shared():
    """The folder of outside corpora and model files."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the outside data is absent; set LTMA_SHARED to its folder")
    return SHARED / "data"


@pytest.fixture(scope="session")
def browser():
    """The Chromium on PATH, or else Playwright's own."""
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
