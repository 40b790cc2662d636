"""Results as one page: each article with its chosen sentences marked and its clusters coloured."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import cast

from bassui.methods.summary import Summary
from bassui.records.record import Failure
from bassui.text._joining import show
from bassui.writers import base
from bassui.writers.views import Summaries


class Writer(base.Writer):
    has_columns = False

    def encode(self, results: Sequence[Summary | Failure]) -> bytes:
        keywords = cast(Summaries, self.view).keyword_line
        parts = [
            _failure(one) if isinstance(one, Failure) else _article(one, keywords(one))
            for one in results
        ]
        return base.to_utf8("".join(parts))

    def frame(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        yield files(__package__).joinpath("page_header.html").read_bytes()
        yield from chunks
        yield b"</main>\n</body>\n</html>\n"


def _failure(record: Failure) -> str:
    return (
        f'<article class="failed">\n<h2 dir="auto">{escape(str(record.id))}</h2>\n'
        f'<p dir="auto">{escape(record.error)}</p>\n</article>\n'
    )


def _article(summary: Summary, keywords: str) -> str:
    document = summary.document
    name = escape(str(summary.id))
    facts = f"{len(summary.picks):,} of {len(document.texts):,} sentences"
    if document.title:
        facts = f"<bdi>{name}</bdi> · {facts}"
    if keywords:
        facts += f" · <bdi>{escape(keywords)}</bdi>"
    shown = [show(document, [index]) for index in summary.shown_order()]
    if summary.cut_to is not None:
        shown = [str(summary)]
    chosen = "".join(f'<li dir="auto">{escape(text)}</li>\n' for text in shown)
    return (
        f'<article>\n<h2 dir="auto">{escape(document.title or "") or name}</h2>\n'
        f'<p class="facts" lang="en">{facts}</p>\n'
        f'<ul class="summary">\n{chosen}</ul>\n{summary._repr_html_()}</article>\n'
    )
