"""Drives the maps of the Documents and Clusters tabs."""

import numpy as np


class Map:
    def __init__(self, report, name):
        self.report, self.name = report, name
        self.side = report.find(f"{name.partition('-')[0]}-side")

    def read(self, expression):
        script = f"({{chart}}) => {{ const {{map}} = chart; return {expression} }}"
        return self.report.page.eval_on_selector(f'[data-chart="{self.name}"]', script)

    @property
    def places(self):
        return np.array(self.read("[[...map.places.x], [...map.places.y]]")).T

    @property
    def links(self):
        return np.array(self.read("[[...map.scene.links.a], [...map.scene.links.b]]")).T

    @property
    def colours(self):
        """The painted colour at each document's place."""
        return self.read(
            """Array.from(map.places.x, (x, doc) => chart.source("picture").data.image[0][
                Math.floor(map.places.y[doc]) * map.width + Math.floor(x)])"""
        )

    def uncovered(self, places):
        """Which of these places lie under no caption."""
        x, y = places.T
        free = np.ones(len(places), bool)
        for box in self.report.marks(self.name, "pills"):
            across = (x > box["left"] - 2) & (x < box["right"] + 2)
            free &= ~(across & (y > box["top"] - 2) & (y < box["bottom"] + 2))
        return free

    def lone_dots(self):
        """The documents that nothing hides, those with most room first."""
        places = self.places
        gaps = np.sort(np.linalg.norm(places[:, None] - places, axis=2), axis=1)[:, 1]
        return np.argsort(-gaps * self.uncovered(places)).tolist()

    def click(self, x, y):
        self.report.click(self.name, x, y)

    def drag(self, *corners, release=True):
        self.report.page.locator(f'[data-chart="{self.name}"]').evaluate(
            "figure => figure.scrollIntoView({block: 'center'})"
        )
        mouse = self.report.page.mouse
        points = [self.report.point(self.name, *corner) for corner in corners]
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point)
        if release:
            mouse.up()
        self.report.settle()

    def press(self, name):
        self.side.get_by_role("button", name=name, exact=True).click()
        self.report.settle()


def table_rows(place):
    return place.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => Array.from(row.cells, cell => cell.textContent))"
    )
