"""The INPUT arguments, and the options on how to read them, which every command shares."""

import functools
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from typing import Any

import click

from bassui.bulk.run import Run
from bassui.cli.messages import say
from bassui.cli.reporter import Reporter
from bassui.errors import OptionError
from bassui.formats import INPUT_FORMATS
from bassui.readers.options import ReadOptions
from bassui.readers.reading import read_sources
from bassui.readers.sources import STDIN, find_sources
from bassui.readers.tables.rows import watch_titles
from bassui.text.document import MAX_CHARS

Command = Callable[..., None]
_Path = str | os.PathLike[str]

workers_option = click.option(
    "--workers",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes to use.  [default: every core; none for a small input]",
)


def stack(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several click options as one decorator."""
    return lambda command: functools.reduce(lambda f, option: option(f), reversed(options), command)


_reading_options = stack(
    click.argument("names", metavar="[INPUT]...", nargs=-1),
    click.option("--text-field", metavar="NAME", help="The field or column that holds the text."),
    click.option("--id-field", metavar="NAME", help="The one that holds the id."),
    click.option("--title-field", metavar="NAME", help="The one that holds the title."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp932.  [default: detected]"),
    click.option("--input-format", type=click.Choice(INPUT_FORMATS), help="[default: by suffix]"),
    click.option(
        "--max-chars",
        default=MAX_CHARS,
        show_default=True,
        metavar="N",
        help="Refuse longer texts.",
    ),
)


_summary_field_option = click.option(
    "--summary-field", metavar="NAME", help="The field or column that holds the reference summary."
)


class Inputs:
    """What a command was asked to read. A missing file is an error from the start."""

    def __init__(self, names: tuple[str, ...], options: ReadOptions) -> None:
        if not names and (sys.stdin is None or sys.stdin.isatty()):
            raise click.UsageError("give an INPUT: a file, a folder, or - for standard input")
        self.names = [path for name in names for path in _expanded(name)] or [STDIN]
        self.options = options
        self._passed_over: list[str] = []
        self.sources = list(find_sources(self.names, self._passed_over))
        self.is_single_document = False  # known once they are running

    def refuse_as_output(self, output: _Path | None, *also_read: _Path | None) -> None:
        """Refuse to write over an input, under any name. None is standard output."""
        name = 1 if output is None or output == "-" else output
        if (written := _file_status(name)) is None:
            return
        # Only a file of the same size can be the same file, which spares a look at the others.
        read = [s.path or 0 for s in self.sources if s.size in (None, written.st_size)]
        if _identity(name) in map(_identity, (*read, *also_read)):
            raise OptionError(f"{output or 'the output'} is also an input; write to another file")

    @contextmanager
    def running(
        self, workers: int | None, output: object, *, lists_errors: bool = False
    ) -> Iterator[Run]:
        """A run over the inputs that reports as it goes, and exits with 1 if any record failed.

        If the `output` itself `lists_errors`, only the first few are also printed.
        """
        sizes = [source.size for source in self.sources]
        total_bytes = None if None in sizes else sum(filter(None, sizes))
        batches = read_sources(self.sources, self._passed_over, len(self.names), self.options)
        if self.options.title_field:
            batches = watch_titles(batches, self.options.title_field, say)
        first = next(batches)
        self.is_single_document, self.header = first.is_single_document, first.header
        self.reporter = Reporter(self.is_single_document, output in (None, "-"), lists_errors)
        batches = chain([first], batches)
        run = Run(batches, workers, self.options.max_chars, self.reporter, total_bytes)
        with self.reporter, closing(run.pool):
            yield run


def _identity(file: _Path | int | None) -> object:
    """What all the names of a file share. Windows may give no file on a network drive a number."""
    if file is None or (status := _file_status(file)) is None:
        return None
    if status.st_ino:
        return status.st_dev, status.st_ino
    return file if isinstance(file, int) else os.path.normcase(os.path.realpath(file))


def _expanded(name: str) -> list[str]:
    """Windows' shells leave wildcards to the program."""
    if sys.platform == "win32" and not os.path.lexists(name):
        import glob

        name = os.path.expandvars(os.path.expanduser(name))  # noqa: PTH111
        return sorted(glob.glob(name, recursive=True)) or [name]  # noqa: PTH207
    return [name]


def _file_status(file: _Path | int) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        if stat.S_ISREG((status := os.stat(file)).st_mode):  # noqa: PTH116
            return status
    return None


def with_inputs(*, annotations: bool) -> Callable[[Command], Command]:
    """Give a command the reading options, as one argument `inputs`.

    `annotations` says whether it needs the records' judgments, summaries and genres.
    """

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def run(names: tuple[str, ...], **arguments: Any) -> None:
            given = arguments.keys() & set(ReadOptions.__struct_fields__)
            options = ReadOptions(annotations=annotations, **{n: arguments.pop(n) for n in given})
            command(inputs=Inputs(names, options), **arguments)

        return _reading_options(_summary_field_option(run) if annotations else run)

    return decorate
