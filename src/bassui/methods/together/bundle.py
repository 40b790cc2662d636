"""Many texts as one document, and the gathering of them from a run."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sized
from itertools import chain
from typing import Self

import msgspec
import numpy as np
from numpy.typing import NDArray

from bassui.bulk.run import Run
from bassui.errors import LimitError
from bassui.methods.together._bundle import GAP, join_documents
from bassui.records.record import Failure, Id, Record
from bassui.text.document import Document, TextLike

MAX_TEXTS = 1_000_000
MAX_TOTAL_CHARS = 50_000_000


class Bundle(Document, frozen=True, gc=False, eq=False, kw_only=True):
    """Texts laid end to end in the order of their spelling, so that the input's order is lost."""

    members: list[Document]
    positions: list[int]
    """Where each member stood in the input."""
    firsts: NDArray[np.int32]
    """Member `i` has the sentences from `firsts[i]` up to `firsts[i + 1]`."""

    @classmethod
    def of(cls, documents: list[Document], positions: list[int], id: Id = None) -> Self:
        keys = [document.text for document in documents]
        if len(set(keys)) < len(keys):
            keys = [f"{one.text}\0{one.title}\0{one.id}" for one in documents]
        order = sorted(range(len(keys)), key=keys.__getitem__)
        members = [documents[i] for i in order]
        texts, layout, headings, speakers, firsts = join_documents(members)
        text = GAP.join([member.text for member in members])
        return cls(
            text,
            None,
            texts,
            layout,
            record=None if id is None else Record(id, text),
            headings=headings,
            speakers=speakers,
            members=members,
            positions=[positions[i] for i in order],
            firsts=firsts,
        )

    def member_of(self, sentence: int) -> int:
        return bisect_right(self.firsts.data, sentence) - 1


class _Group(msgspec.Struct):
    documents: list[Document] = msgspec.field(default_factory=list)
    positions: list[int] = msgspec.field(default_factory=list)
    n_chars: int = 0


def bundle_of(texts: Iterable[TextLike], caller: str, max_chars: int) -> Bundle:
    # Sending a text to a worker and back would cost more than splitting it here.
    run = Run.over(texts, caller, 1, max_chars)
    if isinstance(texts, Sized) and len(texts) > MAX_TEXTS:
        raise _too_many()
    return next(gather(run, by_group=False))


def gather(run: Run, by_group: bool) -> Iterator[Bundle]:
    """Read a whole run, and yield a bundle of it, or of each group in order of first appearance."""
    groups: dict[Id, _Group] = {} if by_group else {None: _Group()}
    batches = run.packed("Reading", lambda document: document, list)
    for position, document in enumerate(chain.from_iterable(batches)):
        if isinstance(document, Failure):
            continue
        name = document.record.group if by_group and document.record else None
        group = groups.get(name) or groups.setdefault(name, _Group())
        group.documents.append(document)
        group.positions.append(position)
        group.n_chars += len(document.text)
        if group.n_chars > MAX_TOTAL_CHARS or len(group.documents) > MAX_TEXTS:
            raise _too_many(name)
    for name in list(groups):
        group = groups.pop(name)
        yield Bundle.of(group.documents, group.positions, name)


def _too_many(name: Id = None) -> LimitError:
    return LimitError(
        f"{'the input' if name is None else f'the group {name!r}'} is past the limit for one "
        f"summary, {MAX_TEXTS:,} texts or {MAX_TOTAL_CHARS:,} characters; "
        "take a random sample, or divide it into smaller groups"
    )
