"""Serves the workbench to this computer alone."""

import asyncio
import socket
from importlib.resources import files
from pathlib import Path
from typing import Any

from panel.io.server import get_server

from ltma_reports import limits
from ltma_reports.config.document import read_document
from ltma_reports.errors import InputError
from ltma_reports.workbench.app import OPEN, Workbench

LOOPBACK = "127.0.0.1"
# How long a running fit gets to end its worker processes.
_CLOSING_SECONDS = 3


def serve(config: Path | None, port: int) -> None:
    """Run until interrupted, starting from `config` or else the demo's. Port 0 is any free one."""
    start = read_document(config or Path(str(files("ltma_reports.configs")), "demo.yaml")).value
    folder = config.parent if config else Path()
    asyncio.set_event_loop(asyncio.new_event_loop())
    server = _server(start, folder, config, _free_port(port))
    server.start()
    print(f"The workbench is at http://{LOOPBACK}:{server.port} (Ctrl-C stops it).", flush=True)
    try:
        server.io_loop.start()
    finally:
        for workbench in list(OPEN):
            workbench.close(_CLOSING_SECONDS)
    # Panel answers Ctrl-C by stopping the loop; the command must still end as interrupted.
    raise KeyboardInterrupt


def _server(start: dict[str, Any], folder: Path, config: Path | None, port: int) -> Any:
    return get_server(
        {"/": lambda: Workbench(start, folder, config.stem if config else None).page()},
        port=port,
        address=LOOPBACK,
        # So that no other site, open in the same browser, can drive it.
        websocket_origin=[f"{host}:{port}" for host in (LOOPBACK, "localhost")],
        # An upload is one message, in base64.
        websocket_max_message_size=limits.MAX_FILE_BYTES,
        location=False,
    )


def _free_port(port: int) -> int:
    try:
        with socket.create_server((LOOPBACK, port)) as trial:
            return trial.getsockname()[1]
    except OSError:
        raise InputError(
            f"Port {port} is in use or reserved. Choose another with --port."
        ) from None
