"""bassui evaluate"""

from pathlib import Path
from typing import Any

import click

from bassui.cli.comparing import how_to_compare, list_option, what_to_compare
from bassui.cli.inputs import Inputs, with_inputs
from bassui.cli.messages import say
from bassui.cli.method_options import method_options
from bassui.cli.options import output_options
from bassui.errors import OptionError
from bassui.evaluation import evaluate as evaluation
from bassui.formats import FORMATS, format_of
from bassui.writers.output import open_output


@click.command()
@what_to_compare(methods=",".join(evaluation.DEFAULT_METHODS), threshold="1")
@list_option("--ratio", kind=click.FLOAT, metavar="R,...", help="[default against votes: 0.2]")
@list_option("--sentences", kind=click.INT, metavar="N,...", help="[default against summaries: 3]")
@list_option("--chars", kind=click.INT, metavar="N,...", help="At most N characters.")
@output_options(["text", "json"], default="json for -o FILE.json, or else text")
@how_to_compare
@method_options
@with_inputs(annotations=True)
def evaluate(
    inputs: Inputs,
    method_names: list[str],
    models: tuple[Path, ...],
    threshold: list[int],
    output: str | None,
    format_name: str | None,
    df: str | None,
    workers: int | None,
    **options: Any,
) -> None:
    """Score methods against judges' votes (F1) or reference summaries (ROUGE).

    Each record needs "judges", "votes" or "summary". LEAD and a random baseline always take part.
    Methods that need training are cross-validated by document.

    \b
    bassui evaluate abstracts.jsonl --method all --chars 150
    bassui evaluate votes.jsonl --method dbs,dt --threshold 1,2 --ratio 0.1,0.3 -o scores.json
    """
    inputs.refuse_as_output(output, df, *models)
    as_json = (format_name or _format_of(output)) == "json"
    given = {name: value for name, value in options.items() if value is not None}
    with inputs.running(workers, output) as run, open_output(output) as stream:
        result = evaluation.evaluate(
            run,
            [*method_names, *models] or evaluation.DEFAULT_METHODS,
            threshold=threshold or 1,
            frequencies=df,
            **given,
        )
        stream.write(result.to_json() if as_json else f"{result}\n".encode())
        if as_json or output:  # a table on the screen shows its own notes
            for note in result.notes:
                say(note)


def _format_of(output: str | None) -> str:
    format = format_of(output or "") or FORMATS["text"]
    if format.name not in ("text", "markdown", "json"):
        raise OptionError(f"evaluate does not write the format of {output}; use .json or .txt")
    return format.name
