"""The spaCy component: a summary as a group of spans."""

import functools
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

import msgspec
from spacy.tokens import Doc, Span, SpanGroup

from bassui.errors import OptionError
from bassui.integrations.spacy_tokens import covering_span, exact_spans
from bassui.methods.base import Summarizer
from bassui.methods.learned.trainable import Trainable
from bassui.methods.learned.trained import load
from bassui.methods.length import Length
from bassui.methods.registry import as_summarizer, method_class
from bassui.text.document import split
from bassui.weights.frequencies import DocumentFrequencies

_SETTINGS, _MODEL, _TABLE = "settings.json", "model.json", "table.df.gz"


class _Settings(msgspec.Struct):
    """What a saved pipeline holds of its summarizer, beside the files of a model and a table."""

    method: str
    options: dict[str, Any]
    has_table: bool


class Component:
    """Set `summarizer` to use a trained model or a df table; it is saved with the pipeline."""

    def __init__(self, summarizer: Summarizer, length: Length, spans_key: str) -> None:
        self.summarizer = summarizer
        self.length = length
        self.spans_key = spans_key
        _add_extension(spans_key)

    def __call__(self, doc: Doc) -> Doc:
        # The limit of size is spaCy's own, `nlp.max_length`.
        document = split(doc.text, max_chars=sys.maxsize)
        summary = as_summarizer(self.summarizer).apply_to(self.length, document)
        sentences = summary.sentences
        bounds = [(sentence.start, sentence.end) for sentence in sentences]
        attrs = {"text": str(summary), "scores": [s.score for s in sentences], "bounds": bounds}
        # Unlike spans kept in an extension, a group survives `to_bytes`, and so `n_process`.
        doc.spans[self.spans_key] = SpanGroup(
            doc, name=self.spans_key, attrs=attrs, spans=exact_spans(doc, bounds)
        )
        return doc

    def __reduce__(self) -> tuple[Any, ...]:
        """Through `__init__`, so that the receiving process gets the extension too."""
        return type(self), (self.summarizer, self.length, self.spans_key)

    def to_disk(self, path: str | Path, **_: object) -> None:
        _write(Path(path), self._files())

    def to_bytes(self, **_: object) -> bytes:
        return msgspec.msgpack.encode(self._files())

    def from_disk(self, path: str | Path, **_: object) -> Self:
        folder = Path(path)
        settings = msgspec.json.decode((folder / _SETTINGS).read_bytes(), type=_Settings)
        # A trained summarizer's options are in its model file, and any other has some here.
        is_trained = issubclass(method_class(settings.method), Trainable) and not settings.options
        if settings.has_table:
            settings.options["frequencies"] = DocumentFrequencies.load(folder / _TABLE)
        method = load(folder / _MODEL) if is_trained else settings.method
        self.summarizer = as_summarizer(method, **settings.options)
        return self

    def from_bytes(self, data: bytes, **_: object) -> Self:
        files = msgspec.msgpack.decode(data, type=dict[str, bytes])
        with tempfile.TemporaryDirectory() as folder:
            _write(Path(folder), files)
            return self.from_disk(folder)

    def _files(self) -> dict[str, bytes]:
        summarizer = as_summarizer(self.summarizer)
        if not type(summarizer).__module__.startswith("bassui."):
            raise OptionError(
                f"a pipeline with a summarizer of your own ({type(summarizer).__name__}) cannot be "
                "saved; set the component's summarizer after loading the pipeline"
            )
        options = {name: getattr(summarizer, name) for name in summarizer.option_names()}
        files = {}
        if (table := options.pop("frequencies", None)) is not None:
            files[_TABLE] = table.to_bytes()
            summarizer = summarizer.with_options(frequencies=None)
        if isinstance(summarizer, Trainable) and summarizer.is_trained:
            files[_MODEL], options = summarizer.to_bytes(), {}
        settings = _Settings(summarizer.name, options, table is not None)
        return files | {_SETTINGS: msgspec.json.encode(settings, enc_hook=int)}  # NumPy's integers


def _write(folder: Path, files: dict[str, bytes]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for name in files.keys() & {_SETTINGS, _MODEL, _TABLE}:
        (folder / name).write_bytes(files[name])


def _add_extension(key: str) -> None:
    if not Doc.has_extension(key):
        Doc.set_extension(key, getter=functools.partial(_spans, key))
    elif getattr(Doc.get_extension(key)[2], "func", None) is not _spans:
        raise OptionError(
            f"doc._.{key} is already in use; choose another name with "
            'config={"spans_key": "extract"}'
        )


def _spans(key: str, doc: Doc) -> list[Span] | None:
    if key not in doc.spans:
        return None
    group = doc.spans[key]
    if "bounds" not in group.attrs:  # Doc.from_docs keeps the spans alone
        return list(group)
    # The group counts tokens, and goes stale when a later component merges some.
    return [covering_span(doc, start, end) for start, end in group.attrs["bounds"]]
