"""A Panel app for trying settings. It edits a config, and shows the report that it builds."""

from ltma_reports.workbench.server import serve

__all__ = ["serve"]
