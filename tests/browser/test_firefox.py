"""A smoke test in the system's own Firefox, through WebDriver BiDi. Playwright needs its own."""

import asyncio
import json
import shutil
import subprocess

import pytest
from tornado.websocket import websocket_connect

FIREFOX = shutil.which("firefox") or shutil.which("firefox-esr")
UNTIL = """new Promise(done => setInterval(() => {{
    const found = document.querySelector({!r}); if (found) done(found);
}}, 20))"""


class Session:
    def __init__(self, socket):
        self.socket, self.errors, self.context = socket, [], None

    async def send(self, method, **params):
        await self.socket.write_message(json.dumps({"id": 1, "method": method, "params": params}))
        while (reply := json.loads(await self.socket.read_message()))["type"] == "event":
            if reply["params"]["level"] == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    async def evaluate(self, expression):
        target = {"context": self.context}
        reply = await self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        return reply["result"]

    async def click(self, selector):
        element = await self.evaluate(UNTIL.format(selector))
        origin = {"type": "element", "element": {"sharedId": element["sharedId"]}}
        steps = [{"type": "pointerMove", "x": 0, "y": 0, "origin": origin}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self.send("input.performActions", context=self.context, actions=[mouse])


async def read_every_tab(address, page):
    session = Session(await websocket_connect(f"{address}/session"))
    await session.send("session.new", capabilities={})
    await session.send("session.subscribe", events=["log.entryAdded"])
    session.context = (await session.send("browsingContext.create", type="tab"))["context"]
    size = {"width": 1400, "height": 1200}
    await session.send("browsingContext.setViewport", context=session.context, viewport=size)
    await session.send(
        "browsingContext.navigate", context=session.context, url=page.as_uri(), wait="complete"
    )
    await session.click("#overview[data-ready] .shared-topics a")
    await session.evaluate(UNTIL.format("#matches[data-ready] .card"))
    tabs = await session.evaluate(
        "[...document.querySelectorAll('[data-tab]')].map(tab => tab.dataset.tab).join()"
    )
    for tab in tabs["value"].split(","):
        await session.click(f"[data-tab={tab}]")
        await session.evaluate(UNTIL.format(f"#{tab}.open[data-ready]"))
    session.socket.close()
    return tabs["value"].split(","), session.errors


@pytest.mark.heavy
@pytest.mark.skipif(not FIREFOX, reason="Firefox is not on PATH")
def test_every_tab_works_in_firefox(subjects_page, tmp_path):
    command = [FIREFOX, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as firefox:
        try:
            address = next(line.split()[-1] for line in firefox.stderr if "ws://" in line)
            tabs, errors = asyncio.run(asyncio.wait_for(read_every_tab(address, subjects_page), 90))
        finally:
            firefox.terminate()
    assert "documents" in tabs
    assert errors == []
