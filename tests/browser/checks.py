from axe_playwright_python.sync_playwright import Axe


def assert_fits_and_is_accessible(report, tab):
    page = report.open_tab(tab).page
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], tab
    violations = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    serious = [v for v in violations if v["impact"] in ("serious", "critical")]
    found = [(tab, v["id"], v["nodes"][0]["html"]) for v in serious]
    assert not found, found
