"""The commands, and how each kind of failure ends the process."""

import importlib
import os
import signal
import sys
from typing import Any, NoReturn

import click

from bassui import __version__
from bassui.cli.messages import say
from bassui.errors import BassuiError

# Each is a function in the module of the same name, imported only when it is run or listed.
COMMANDS = ["summarize", "split", "df", "train", "show", "evaluate", "experiment"]

UNUSABLE = 2


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(
            importlib.import_module(f"bassui.cli.commands.{cmd_name}"), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        signal.signal(signal.SIGINT, _stop)
        signal.signal(signal.SIGTERM, _stop)
        if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, _stop)
        try:
            return super().invoke(ctx)
        except BassuiError as error:
            _fail(str(error), UNUSABLE)
        except KeyboardInterrupt as interrupt:
            _fail("interrupted", 128 + (interrupt.args[0] if interrupt.args else signal.SIGINT))
        except BrokenPipeError:
            _fail(None, 141)  # as if by SIGPIPE: the reader has all that it wanted
        except MemoryError as error:
            _fail(f"out of memory: {error}".removesuffix(": "), UNUSABLE)
        except OSError as error:  # readers explain their own, so this one came from writing
            _fail(f"cannot write {error.filename or 'the output'}: {error.strerror}", UNUSABLE)


def _stop(number: int, _frame: object) -> None:
    """Unwind, so that workers and temporary files are cleared away, undisturbed by a repeat."""
    signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt(number)


def _fail(message: str | None, status: int) -> NoReturn:
    try:
        if sys.stdout is not None:
            sys.stdout.flush()
    except OSError:  # or else Python would try again on its way out, and complain
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if message:
        say(message)
    sys.exit(status)


@click.group(cls=Program, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def program() -> None:
    """Summarize Japanese text by choosing its most important sentences.

    \b
    bassui summarize article.txt
    bassui summarize news.jsonl --ratio 0.2 -o summaries.csv

    Exit status: 0 if all was done, 1 if some records failed, 2 if the call or a whole input was
    unusable.
    """
