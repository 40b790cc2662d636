"""Options that several commands share: counts, and the output."""

from collections.abc import Callable, Sequence
from typing import Any

import click

from bassui.cli.inputs import Command, stack
from bassui.errors import OptionError
from bassui.formats import FORMATS, format_of
from bassui.writers.base import Writer, writer_for
from bassui.writers.views import View


def count_option(
    *names: str, least: int = 1, most: int | None = None, **settings: Any
) -> Callable[[Command], Command]:
    settings = {"metavar": "N", "show_default": True, **settings}
    return click.option(*names, type=click.IntRange(least, most), **settings)


def output_options(
    formats: Sequence[str],
    default: str = "by -o's suffix, or else text for one document and jsonl for records",
) -> Callable[[Command], Command]:
    kind = click.Choice(formats)
    return stack(
        click.option("-o", "--output", metavar="FILE", help="Replaced only by a complete result."),
        click.option("--format", "format_name", type=kind, help=f"[default: {default}]"),
    )


def choose_writer(
    name: str | None, output: str | None, formats: Sequence[str], view: View[Any], is_single: bool
) -> Writer:
    """The writer of the format that was named, or that the output's suffix or the inputs imply."""
    format = None if name or not output else format_of(output)
    is_other_workbook = format is FORMATS["xlsx"] and ".xlsx" not in str(output).lower()[-8:]
    if format and format.name in formats and not is_other_workbook:
        name = format.name
    elif format and (format.writer or not format.is_document):
        raise OptionError(
            f"this command does not write the format of {output}; use .xlsx, .csv or .jsonl"
        )
    is_bare_text = is_single and not view.keeps_columns
    return writer_for(name or ("text" if is_bare_text else "jsonl"), view, is_single)
