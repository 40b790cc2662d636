"""bassui summarize"""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import click

from bassui.cli.inputs import Inputs, with_inputs, workers_option
from bassui.cli.method_options import length_options, method_options, options_in_effect
from bassui.cli.options import choose_writer, output_options
from bassui.errors import OptionError
from bassui.formats import OUTPUT_FORMATS
from bassui.methods.base import Summarizer
from bassui.methods.length import Length
from bassui.methods.registry import DEFAULT_METHOD, METHODS, as_summarizer
from bassui.methods.summary import Summary
from bassui.readers.options import ReadOptions
from bassui.records.record import Failure, name_of
from bassui.text._joining import show
from bassui.writers.base import Writer
from bassui.writers.output import open_output
from bassui.writers.views import Summaries

# The flags that do not simply set the option behind them.
_FLAGS = {"frequencies": "df", "query": "query-field"}


@click.command()
@click.option("--method", type=click.Choice(list(METHODS)), help=f"[default: {DEFAULT_METHOD}]")
@click.option("--model", metavar="FILE", help="Or a model from bassui train.")
@click.option("--query", metavar="TEXT", help="mmr: prefer the sentences about this.")
@click.option("--query-field", metavar="NAME", help="Or take each record's query from this field.")
@click.option("--together", is_flag=True, help="Make one summary of all the input.")
@click.option("--group-by", "group_field", metavar="FIELD", help="Or one for each of its values.")
@length_options
@click.option("--keywords", type=click.IntRange(1, 1000), metavar="N", help="Add N keywords.")
@output_options(OUTPUT_FORMATS)
@click.option("--keep-columns", is_flag=True, help="Give the input's columns back, before ours.")
@click.option(
    "--df",
    metavar="bundled|input|FILE",
    help="Document frequencies: those that ship with bassui, the inputs' own, or a saved table.  "
    "[default: bundled]",
)
@workers_option
@method_options
@with_inputs(annotations=False)
def summarize(
    inputs: Inputs,
    method: str | None,
    model: str | None,
    sentences: int | None,
    ratio: float | None,
    chars: int | None,
    truncate: bool,
    by_section: bool,
    together: bool,
    keywords: int | None,
    output: str | None,
    format_name: str | None,
    df: str | None,
    workers: int | None,
    **options: Any,
) -> None:
    """Choose the most important sentences of each document.

    An INPUT is a document (text, Markdown, HTML, Word, PDF, mail, subtitles), a table of texts
    (JSON Lines, JSON, CSV, xlsx, Parquet), a folder of them, or - for standard input.

    \b
    bassui summarize article.txt --chars 200
    bassui summarize news.jsonl --method dbs --ratio 0.3 --df input -o summaries.jsonl
    """
    length = Length.of(sentences, ratio, chars, truncate, by_section)
    reading, is_joint = inputs.options, together or inputs.options.group_field is not None
    _refuse_clashes(reading, together, by_section, options["query"], df)
    table_file = None if df in ("bundled", "input") else df
    inputs.refuse_as_output(output, table_file, model)
    summarizer = _choose(method, model, options)
    used = [_FLAGS.get(name) for name in summarizer.option_names()]
    given = options_in_effect({"df": df, "query-field": reading.query_field}, used, summarizer.name)
    if "df" in given and table_file:
        summarizer = summarizer.with_options(frequencies=table_file)
    has_query = "query-field" in given or bool(getattr(summarizer, "query", None))

    with inputs.running(workers, output, lists_errors=not is_joint) as run, ExitStack() as stack:
        view = Summaries(
            keywords or 0, has_query, keeps_columns=reading.keep_columns, header=inputs.header
        )
        is_single = together or (inputs.is_single_document and not is_joint)
        writer = choose_writer(format_name, output, OUTPUT_FORMATS, view, is_single)
        stream = stack.enter_context(open_output(output))
        encode = partial(_encode, writer, length)
        chunks: Iterator[tuple[Any, list[str]]]
        if is_joint:
            from bassui.cli.together import summarize_groups

            chunks = map(encode, summarize_groups(run, summarizer, length, by_group=not together))
        elif given.get("df") == "input":
            from bassui.methods.two_passes import counted

            step = stack.enter_context(counted(run, summarizer, length))
            chunks = run.packed("Summarizing", step, encode)
        else:
            chunks = run.packed("Summarizing", partial(summarizer.apply_to, length), encode)
        writer.write(inputs.reporter.noting(chunks), stream)


def _refuse_clashes(
    reading: ReadOptions, together: bool, by_section: bool, query: str | None, df: str | None
) -> None:
    joint = {"--together": together, "--group-by": reading.group_field}
    single = {"--by-section": by_section, "--df": df, "--keep-columns": reading.keep_columns}
    own_query = {"--query-field": reading.query_field}
    for firsts, seconds in ((joint, joint | single | own_query), ({"--query": query}, own_query)):
        for (first, one), (second, other) in product(firsts.items(), seconds.items()):
            if one and other and first != second:
                raise OptionError(f"{first} cannot be used with {second}; leave out one of them")


def _encode(
    writer: Writer, length: Length, results: list[Summary | Failure]
) -> tuple[Any, list[str]]:
    """A chunk of output, and a note on each summary in it that is not what was asked for."""
    notes = [
        f"{name_of(one, 0) if one.record else 'the input'}: {_shortfall(one, length)}"
        for one in results
        if isinstance(one, Summary) and (not one.picks or one.matched is False)
    ]
    return writer.encode(results), notes


def _shortfall(summary: Summary, length: Length) -> str:
    if summary.picks:
        return "no sentence matches the query, so this is the usual summary"
    document, rows = summary.document, summary.candidates
    if not document.texts:
        return "the summary is empty, as the text has no sentence"
    indices = range(len(document.texts)) if rows is None else rows.tolist()
    shortest = min(len(show(document, [index])) for index in indices)
    cause = "only scraps fit" if shortest <= length.chars else "no sentence fits"
    return (
        f"the summary is empty, as {cause} in --chars {length.chars}; "
        f"the shortest has {shortest}; try --truncate"
    )


def _choose(method: str | None, model: str | None, options: dict[str, Any]) -> Summarizer:
    """The method or the model, with those of the given options that it has."""
    summarizer = as_summarizer((method or DEFAULT_METHOD) if model is None else Path(model))
    if method not in (None, summarizer.name):
        raise OptionError(f"{model} is a model for {summarizer.name}; leave out --method {method}")
    given = options_in_effect(options, summarizer.option_names(), summarizer.name)
    return as_summarizer(summarizer, **given)
