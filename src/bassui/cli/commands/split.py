"""bassui split"""

import click

from bassui.cli.inputs import Inputs, with_inputs, workers_option
from bassui.cli.options import choose_writer, output_options
from bassui.formats import OUTPUT_FORMATS
from bassui.writers.output import open_output
from bassui.writers.views import Sentences

SPLIT_FORMATS = [name for name in OUTPUT_FORMATS if name != "html"]


@click.command()
@output_options(SPLIT_FORMATS)
@workers_option
@with_inputs(annotations=False)
def split(inputs: Inputs, output: str | None, format_name: str | None, workers: int | None) -> None:
    """Cut each document into sentences, with their offsets.

    \b
    bassui split article.txt --format jsonl
    """
    inputs.refuse_as_output(output)
    with inputs.running(workers, output, lists_errors=True) as run:
        writer = choose_writer(
            format_name, output, SPLIT_FORMATS, Sentences(), inputs.is_single_document
        )
        with open_output(output) as stream:
            writer.write(run.packed("Splitting", lambda document: document, writer.encode), stream)
