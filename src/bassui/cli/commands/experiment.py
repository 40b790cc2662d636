"""bassui experiment"""

from pathlib import Path
from typing import Any

import click

from bassui.cli.comparing import how_to_compare, list_option, what_to_compare
from bassui.cli.inputs import Inputs, with_inputs
from bassui.cli.messages import say
from bassui.cli.method_options import segmenter_option
from bassui.cli.options import count_option
from bassui.evaluation.compared import ALL
from bassui.paper import experiment as paper
from bassui.paper.report import check_installed
from bassui.paper.study import REPORT_NAME, RESULTS_NAME
from bassui.words.words import DEFAULT_SEGMENTER


@click.command()
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help=f"The folder for {REPORT_NAME} and {RESULTS_NAME}.",
)
@what_to_compare(methods=ALL, threshold="1 to the number of judges, 5 at most")
@list_option("--ratio", kind=click.FLOAT, metavar="R,...", help="[default: 0.1,0.2,0.3,0.4,0.5]")
@count_option(
    "--samples",
    "n_samples",
    least=0,
    default=paper.DEFAULT_SAMPLES,
    help="Documents to quote whole; 0 for none.",
)
@click.option("--seed", default=0, show_default=True, metavar="N", help="For random choices.")
@how_to_compare
@segmenter_option(DEFAULT_SEGMENTER)
@with_inputs(annotations=True)
def experiment(
    inputs: Inputs,
    output: Path,
    method_names: list[str],
    models: tuple[Path, ...],
    threshold: list[int],
    df: str | None,
    workers: int | None,
    **options: Any,
) -> None:
    """Run the study of Nomoto and Matsumoto (2004) on your judges' votes, and write a report.

    It shows which method suits which genre, and how disagreement among the judges changes that.
    Each record needs "judges", or "votes" and "n_judges". LEAD, a random baseline and the paper's
    methods always take part.

    \b
    bassui experiment votes.jsonl -o study
    """
    check_installed()
    for name in (RESULTS_NAME, REPORT_NAME):
        inputs.refuse_as_output(output / name, df, *models)
    with inputs.running(workers, output) as run:
        study = paper.experiment(
            run,
            [*(method_names or [ALL]), *models],
            threshold=threshold or None,
            frequencies=df,
            **options,
        )
        study.save(output)
        for note in study.notes:
            say(note)
        say(f"wrote {output / REPORT_NAME} and {output / RESULTS_NAME}")
