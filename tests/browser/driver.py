"""Drives a report in a browser, as a reader would."""

from pathlib import Path

CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")


class Report:
    def __init__(self, browser, path, fragment="", **context):
        options = {"viewport": {"width": 1400, "height": 1000}, "offline": True} | context
        self.page = browser.new_context(**options).new_page()
        self.page.set_default_timeout(15_000)
        self.problems = []
        url = path if str(path).startswith("http:") else Path(path).resolve().as_uri()
        self.page.on("pageerror", lambda error: self.problems.append(error.stack or str(error)))
        self.page.on("console", self._on_console)
        self.page.on("request", lambda request: self._on_request(request, url))
        self.page.goto(url + fragment)
        if options.get("java_script_enabled", True):
            self.page.wait_for_selector(".view.open[data-ready]")

    def _on_console(self, message):
        if message.type == "error" or (message.type == "warning" and "[bokeh" in message.text):
            self.problems.append(message.text)

    def _on_request(self, request, url):
        if not request.url.startswith(("blob:", "data:", url)):
            self.problems.append(f"request to {request.url}")

    @property
    def tabs(self):
        return [tab.get_attribute("data-tab") for tab in self.page.locator("[data-tab]").all()]

    def open_tab(self, name):
        self.page.click(f"[data-tab={name}]")
        self.page.wait_for_selector(f"#{name}.open[data-ready]")
        self.settle()
        return self

    def settle(self):
        """Waits until what has changed is painted."""
        self.page.evaluate(
            "new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def find(self, name):
        """The open tab's element with this data-name, or else the page's."""
        own = self.page.locator(f'.view.open [data-name="{name}"]')
        return own if own.count() else self.page.locator(f'[data-name="{name}"]')

    def _read(self, module, expression):
        script = (
            f"async () => {{ const m = await import(boot.urls['{module}']); return {expression} }}"
        )
        return self.page.evaluate(script)

    @property
    def state(self):
        return self._read("state.js", "m.state")

    @property
    def selected_documents(self):
        return sorted(self._read("selection.js", "m.selectedDocuments()"))

    def marks(self, chart, layer):
        """What a chart's layer holds, as a list of dicts."""
        columns = self.page.eval_on_selector(
            f'[data-chart="{chart}"]',
            """(figure, layer) => Object.entries(figure.chart.source(layer).data)
                .filter(([name]) => name !== "image")
                .map(([name, values]) => [name, Array.from(values)])""",
            layer,
        )
        names, values = zip(*columns, strict=True)
        return [dict(zip(names, row, strict=True)) for row in zip(*values, strict=True)]

    def point(self, chart, x, y):
        """Scrolls a place in a chart's own units into view, and gives it in the window's."""
        return self.page.eval_on_selector(
            f'[data-chart="{chart}"]',
            """({chart}, [x, y]) => {
                const {x_scale, y_scale} = chart.view.frame;
                const at = () => {
                    const box = chart.element.getBoundingClientRect();
                    return [box.left + x_scale.compute(x), box.top + y_scale.compute(y)];
                };
                const top = at()[1];
                if (top < 110 || top > innerHeight - 90) scrollBy(0, top - innerHeight / 2);
                return at();
            }""",
            [x, y],
        )

    def hover(self, chart, x, y):
        self.page.mouse.move(*self.point(chart, x, y))
        self.settle()

    def click(self, chart, x, y):
        self.page.mouse.click(*self.point(chart, x, y))
        self.settle()

    def drag_slider(self, name, share):
        """Drags a slider's thumb to this share of its track."""
        slider = self.find(name)
        slider.scroll_into_view_if_needed()
        box = slider.bounding_box()
        y = box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + box["width"] / 2, y)
        self.page.mouse.down()
        self.page.mouse.move(box["x"] + 8 + (box["width"] - 16) * share, y, steps=3)
        self.page.mouse.up()
        self.settle()

    def download(self, locator):
        """Clicks something, and gives the bytes that it saves."""
        with self.page.expect_download() as download:
            locator.click()
        return Path(download.value.path()).read_bytes()
