"""The options that choose how a summary is made."""

from collections.abc import Callable, Collection
from typing import Any, get_args

import click

from bassui.cli.inputs import Command, stack
from bassui.cli.messages import say
from bassui.methods.base import ChoiceOptions
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter


def _choice(option: str) -> click.Choice[str]:
    return click.Choice(get_args(ChoiceOptions.__annotations__[option]))


length_options = stack(
    click.option("--sentences", type=int, metavar="N", help="Choose N sentences.  [default: 3]"),
    click.option("--ratio", type=float, metavar="R", help="Or this share of them, such as 0.2."),
    click.option(
        "--chars", type=int, metavar="N", help="At most N characters, alone or with either."
    ),
    click.option("--truncate", is_flag=True, help="Cut a best sentence that passes --chars."),
    click.option("--by-section", is_flag=True, help="Summarize each section under its heading."),
)


def segmenter_option(default: Segmenter | None = None) -> Callable[[Command], Command]:
    return click.option(
        "--segmenter",
        type=_choice("segmenter"),
        default=default,
        help=f"What finds the words.  [default: {DEFAULT_SEGMENTER}]",
    )


# Each sets the summarizer's option of the same name.
method_options = stack(
    segmenter_option(),
    click.option(
        "--candidates",
        type=_choice("candidates"),
        help="Whether headings and link lines come last.  [default: prose]",
    ),
    click.option(
        "--distortion",
        type=_choice("distortion"),
        help="dbs: how a split is judged.  [default: pooled]",
    ),
    click.option(
        "--stop",
        type=_choice("stop"),
        help="dbs: split up to the length, or only while MDL gains.  [default: length]",
    ),
    click.option(
        "--restarts", type=int, metavar="N", help="dbs: starts per split.  [default: 200]"
    ),
    click.option("--seed", type=int, metavar="N", help="For random choices.  [default: 0]"),
)


def options_in_effect(
    options: dict[str, Any], used: Collection[str | None], method: str
) -> dict[str, Any]:
    """Those that were given and are `used`. A note names each one that `method` has no use for."""
    given = {name: value for name, value in options.items() if value is not None}
    for name in sorted(name for name in given if name not in used):
        say(f"--{name} has no effect on {method}")
        del given[name]
    return given
