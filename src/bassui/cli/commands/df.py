"""bassui df"""

import click

from bassui.cli.inputs import Inputs, with_inputs, workers_option
from bassui.cli.messages import say
from bassui.cli.method_options import segmenter_option
from bassui.cli.options import count_option
from bassui.errors import InputError, OptionError
from bassui.weights.frequencies import DocumentFrequencies
from bassui.words.words import DEFAULT_SEGMENTER, Segmenter
from bassui.writers.output import open_output


@click.command()
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="Where to save the table, or -."
)
@count_option("--min-count", help="Leave out words in fewer than N documents.")
@workers_option
@segmenter_option(DEFAULT_SEGMENTER)
@with_inputs(annotations=False)
def df(
    inputs: Inputs, output: str, min_count: int | None, segmenter: Segmenter, workers: int | None
) -> None:
    """Count in how many documents each word occurs, for summarize --df FILE.

    \b
    bassui df news.jsonl -o news.df.gz
    """
    inputs.refuse_as_output(output)
    # The file is opened first, so that a path that cannot be written costs no counting.
    with inputs.running(workers, output) as run, open_output(output, compresses=False) as file:
        if file.isatty():
            raise OptionError(
                "a df table is gzipped, and not for a terminal; redirect it or name a file"
            )
        table = DocumentFrequencies.count(run, segmenter=segmenter)
        if not table.n_documents:
            raise InputError("the inputs hold no document to count")
        if min_count:
            table = table.without_rare(min_count)
        file.write(table.to_bytes())
        say(f"counted {len(table):,} words in {table.n_documents:,} documents")
