"""bassui show"""

from pathlib import Path

import click

from bassui.errors import InputError
from bassui.methods.learned.trained import load
from bassui.methods.mmr.summarizer import MMR
from bassui.terminal import printable
from bassui.weights.frequencies import DocumentFrequencies
from bassui.writers.output import open_output

GZIP_MARK = b"\x1f\x8b"


@click.command()
@click.argument(
    "file", type=click.Path(exists=True, dir_okay=False, path_type=Path), required=False
)
@click.option(
    "--top",
    type=click.IntRange(min=0),
    default=20,
    show_default=True,
    metavar="N",
    help="For a df table: list the N commonest words.",
)
def show(file: Path | None, top: int) -> None:
    """Print what a model relies on, or the commonest words of a df table.

    With no FILE, it describes the bundled model of the default method.

    \b
    bassui show model.json
    bassui show news.df.gz --top 50
    """
    if file and _is_table(file):
        text = _describe(DocumentFrequencies.load(file), top)
    else:
        text = "\n".join(map(printable, str(load(file) if file else MMR()).split("\n")))
    with open_output(None) as stream:
        stream.write(f"{text}\n".encode())


def _is_table(file: Path) -> bool:
    try:
        with file.open("rb") as stream:
            return stream.read(len(GZIP_MARK)) == GZIP_MARK
    except OSError as error:
        raise InputError(f"cannot read {file}: {error.strerror}") from error


def _describe(table: DocumentFrequencies, top: int) -> str:
    lines = [f"Document frequencies of {len(table):,} words in {table.n_documents:,} documents", ""]
    lines.append("documents   share  word")
    for word, count in table.most_common(top):
        lines.append(f"{count:9,}  {count / table.n_documents:6.1%}  {printable(word)}")
    return "\n".join(lines)
