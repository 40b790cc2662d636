"""What the commands that compare methods share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bassui.cli.inputs import Command, stack, workers_option
from bassui.cli.options import count_option
from bassui.evaluation.compared import NAMES
from bassui.evaluation.evaluate import DEFAULT_FOLDS


def list_option(
    *names: str, kind: click.ParamType[Any], **settings: Any
) -> Callable[[Command], Command]:
    """An option that takes several values, by repeating it or with commas between them."""

    def values(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[Any]:
        parts = [part.strip() for text in given for part in text.split(",")]
        return [kind.convert(part, param, ctx) for part in parts]

    return click.option(*names, multiple=True, callback=values, **settings)


def what_to_compare(methods: str, threshold: str) -> Callable[[Command], Command]:
    """The arguments are what the help says of each option's default."""
    return stack(
        list_option(
            "--method",
            "method_names",
            kind=click.Choice(NAMES),
            metavar="NAME,...",
            help=f"Of {', '.join(NAMES)}.  [default: {methods}]",
        ),
        click.option(
            "--model",
            "models",
            multiple=True,
            type=click.Path(path_type=Path),
            metavar="FILE",
            help="A saved model, scored as it is. May be repeated.",
        ),
        list_option(
            "--threshold",
            kind=click.IntRange(min=1),
            metavar="K,...",
            help=f"The votes that make a sentence important.  [default: {threshold}]",
        ),
    )


how_to_compare = stack(
    click.option(
        "--df",
        metavar="input|bundled|FILE",
        help="Document frequencies.  [default: input; bundled for under 10 documents]",
    ),
    count_option(
        "--folds", least=2, default=DEFAULT_FOLDS, help="For cross-validation, by document."
    ),
    workers_option,
)
