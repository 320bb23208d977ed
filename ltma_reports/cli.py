"""The command line. Exit status: 0 done, 1 a check failed, 2 bad input, 130 interrupted."""

import gc
import os
import signal
import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from ltma_reports.commands.terminal import complain, say
from ltma_reports.errors import InputError
from ltma_reports.version import __version__

REPORTS = Path("reports")
INTERRUPTED = 130

app = typer.Typer(
    help="Compare topic models and export one self-contained HTML report.",
    epilog="Exit status: 0 done; 1 report written, but a check failed; 2 bad input or config.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

Folder = Annotated[
    Path | None,
    Option("--output", "-o", metavar="DIR", help="Where to write. Default: reports/NAME."),
]
Overrides = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Set a config option, such as report.text=none."),
]
Eml = Annotated[bool, Option("--eml", help="Also write a mail draft with the report attached.")]
NoCache = Annotated[bool, Option("--no-cache", help="Neither read nor write the cache.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Fit on this Dask scheduler.")]
TextColumn = Annotated[str | None, Option("--text", metavar="COLUMN", help="The column of texts.")]
IdColumn = Annotated[str | None, Option("--id", metavar="COLUMN", help="The column of unique ids.")]
LabelColumn = Annotated[
    str | None, Option("--label", metavar="COLUMN", help="The column of known groups.")
]
DateColumn = Annotated[str | None, Option("--date", metavar="COLUMN", help="The column of dates.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The workbook's sheet of texts.")]


class Host(StrEnum):
    GITHUB = "github"
    GITLAB = "gitlab"


class CacheAction(StrEnum):
    SHOW = "show"
    CLEAR = "clear"


def _show_version(asked: bool) -> None:
    if asked:
        say(f"ltma-reports {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command()
def demo(
    output: Folder = None, overrides: Overrides = None, eml: Eml = False, no_cache: NoCache = False
) -> None:
    """Build the example report. It needs no download."""
    from ltma_reports.commands.arguments import SHIPPED_CONFIGS

    build(SHIPPED_CONFIGS / "demo.yaml", output, overrides=overrides, eml=eml, no_cache=no_cache)


@app.command()
def build(
    source: Annotated[Path, Argument(metavar="CONFIG|CORPUS", help="A .yaml config, or texts.")],
    output: Folder = None,
    topics: Annotated[
        list[str] | None,
        Option(metavar="K", help="A number, or several to try: 4,8,16. Default: by corpus size."),
    ] = None,
    seeds: Annotated[
        int | None, Option(metavar="N", min=1, help="Fit each N times, to see what is stable.")
    ] = None,
    text: TextColumn = None,
    id_: IdColumn = None,
    label: LabelColumn = None,
    date: DateColumn = None,
    sheet: Sheet = None,
    overrides: Overrides = None,
    eml: Eml = False,
    no_cache: NoCache = False,
    scheduler: Scheduler = None,
) -> None:
    """Build a report from a config, or fit LDA, NMF and LSA to a corpus."""
    from ltma_reports.commands.arguments import build_config, column_overrides
    from ltma_reports.commands.build import Engine, build_report
    from ltma_reports.config.names import file_stem

    columns = column_overrides(
        {"text": text, "id": id_, "label": label, "date": date, "sheet": sheet}
    )
    config = build_config(source, [*columns, *(overrides or ())], topics or (), seeds)
    name, engine = file_stem(source), Engine(not no_cache, scheduler)
    raise typer.Exit(build_report(config, name, output or REPORTS / name, engine, eml))


@app.command()
def compare(
    models: Annotated[list[str], Argument(metavar="MODEL...", help="Each PATH or NAME=PATH.")],
    output: Folder = None,
    corpus: Annotated[Path | None, Option(metavar="FILE", help="The models' texts.")] = None,
    text: TextColumn = None,
    id_: IdColumn = None,
    label: LabelColumn = None,
    date: DateColumn = None,
    sheet: Sheet = None,
    overrides: Overrides = None,
    eml: Eml = False,
    no_cache: NoCache = False,
) -> None:
    """Compare saved models."""
    from ltma_reports.commands.arguments import column_overrides, compare_config
    from ltma_reports.commands.build import Engine, build_report
    from ltma_reports.config.names import folder_name

    columns = column_overrides(
        {"text": text, "id": id_, "label": label, "date": date, "sheet": sheet}
    )
    config = compare_config(models, corpus, [*columns, *(overrides or ())])
    # Not named after the corpus: that folder holds the report whose models may be the inputs.
    name = " vs ".join(list(config.models)[:4])
    folder = output or REPORTS / folder_name(name.replace(" ", "-"))
    raise typer.Exit(build_report(config, name, folder, Engine(not no_cache), eml))


@app.command()
def init(
    corpus: Annotated[
        Path | None, Argument(metavar="[CORPUS]", help="The texts, or with --ci a config.")
    ] = None,
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Default: the corpus's name with .yaml."),
    ] = None,
    ci: Annotated[Host | None, Option(help="Add checks and a workflow for this host.")] = None,
    text: TextColumn = None,
    sheet: Sheet = None,
) -> None:
    """Write a short, commented config. No file is overwritten."""
    from ltma_reports.commands.starter import write_starter

    write_starter(corpus, output, ci, text, sheet)


@app.command()
def site(
    configs: Annotated[
        list[Path] | None, Argument(metavar="[CONFIG]...", help="Default: the gallery.")
    ] = None,
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="Where to write.")] = Path(
        "site"
    ),
    title: Annotated[str, Option(help="The index page's title.")] = "Topic model reports",
    gallery: Annotated[bool, Option("--gallery", help="Include the shipped examples.")] = False,
    overrides: Overrides = None,
    no_cache: NoCache = False,
    scheduler: Scheduler = None,
) -> None:
    """Build several reports and an index page, without text unless a config asks for it."""
    from ltma_reports.commands.arguments import SHIPPED_CONFIGS
    from ltma_reports.commands.build import Engine
    from ltma_reports.commands.site import build_site

    shipped = sorted(SHIPPED_CONFIGS.glob("*.yaml")) if gallery or not configs else []
    shipped.sort(key=lambda path: path.stem != "demo")
    sources, engine = [*(configs or ()), *shipped], Engine(not no_cache, scheduler)
    raise typer.Exit(build_site(sources, output, title, overrides or (), engine))


@app.command()
def accept(
    config: Annotated[Path, Argument(metavar="CONFIG", help="A config with `checks`.")],
    overrides: Overrides = None,
    no_cache: NoCache = False,
    scheduler: Scheduler = None,
) -> None:
    """Save the candidate of a config's checks as their new baseline."""
    from ltma_reports.commands.accept import accept_candidate
    from ltma_reports.commands.build import Engine
    from ltma_reports.config.load import load_config

    accept_candidate(load_config(config, overrides or ()), config, Engine(not no_cache, scheduler))


@app.command()
def workbench(
    config: Annotated[
        Path | None, Argument(metavar="[CONFIG]", help="Default: the demo's.")
    ] = None,
    port: Annotated[int, Option(min=0, max=65535, help="The port on this computer.")] = 5006,
) -> None:
    """Try settings live in a browser, then export."""
    from ltma_reports.commands.arguments import build_config

    if config:
        build_config(config)
    from ltma_reports.workbench import serve

    serve(config, port)


@app.command()
def cache(action: Annotated[CacheAction, Argument()] = CacheAction.SHOW) -> None:
    """Show or clear the cache of fitted models and read corpora."""
    from ltma_reports.cache import user_cache

    store = user_cache()
    if action is CacheAction.CLEAR:
        say(f"Freed {store.clear() / 1e6:,.1f} MB in {store.folder}")
    else:
        say(f"{store.folder} holds {store.size() / 1e6:,.1f} of {store.max_bytes / 1e6:,.0f} MB")


@app.command()
def schema() -> None:
    """Print the config's JSON Schema, for editors."""
    from ltma_reports.config.schema import json_schema

    print(json_schema())


def run(arguments: Sequence[str]) -> int:
    """Run one command and give its exit status."""
    try:
        app(list(arguments), prog_name="ltma-reports")
    except SystemExit as stop:
        return int(stop.code or 0)
    except InputError as error:
        complain(str(error))
    except OSError as error:
        place = f"{error.filename2 or error.filename}: " if error.filename else ""
        complain(f"{place}{error.strerror or error}. Earlier outputs are unchanged.")
    except MemoryError:
        complain("Out of memory. Use fewer topics, runs or documents, or a larger machine.")
    except Exception:
        # Python's own status for a crash is 1, which CI would read as a failed check.
        import traceback

        traceback.print_exc()
        complain("This is a fault in ltma-reports. Please report it with the lines above.")
        return 3
    return 2


def main() -> None:
    # A build makes millions of objects and hardly any cycles; collecting often costs a tenth.
    gc.set_threshold(200_000)
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _interrupt)
    status = run(sys.argv[1:])
    if status == INTERRUPTED:
        say("Interrupted.", sys.stderr)
        # A fit inside a library call would hold up, or crash, Python's orderly shutdown.
        os._exit(status)
    gc.freeze()
    sys.exit(status)


def _interrupt(number: int, _: object) -> None:
    # A second signal must not cut short the undoing of a half-written output.
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
