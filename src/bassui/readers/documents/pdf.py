"""PDF with a text layer. PDFium gives each character and its place, and no more."""

import ctypes
import re
import threading
from collections.abc import Iterator
from contextlib import closing

import numpy as np
import pypdfium2
from pypdfium2 import raw

from bassui.errors import InputError, LimitError
from bassui.readers.documents._pdf_glyphs import prepare_page, read_glyphs
from bassui.readers.documents.paragraphs import document_batch, whole_bytes
from bassui.readers.documents.pdf_lines import BOLD, GOTHIC, Line, lines_of
from bassui.readers.documents.pdf_paragraphs import paragraphs_of
from bassui.readers.documents.pdf_rules import THICKEST_RULE, Floats
from bassui.readers.documents.pdf_streams import check_unpacked_size
from bassui.readers.stream import Stream
from bassui.records.batch import Batch
from bassui.terminal import warn

_PDFIUM = threading.Lock()  # it allows one thread at a time, even on different documents
_MAX_PAGES = 20_000
_MAX_SEGMENTS = 10_000  # a page with more is a drawing
# The weights that fonts declare are often all alike, so their names are read.
_BOLD_NAME = re.compile(rb"bold|heavy|black|demi|W[6-9]", re.I)
_GOTHIC_NAME = re.compile(rb"goth|sans|kaku|meiryo", re.I)


def batches(stream: Stream) -> Iterator[Batch]:
    data = whole_bytes(stream, 10 * stream.options.max_stored)
    check_unpacked_size(data, stream)
    try:
        with _PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
            pages, scans = _read(document, stream)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(f"{stream.name}: is encrypted; save it without a password") from None
        raise InputError(f"{stream.name}: is damaged, or is not a PDF; save it again") from None
    title, paragraphs = paragraphs_of(pages)
    if not paragraphs:
        raise InputError(f"{stream.name}: has no text layer; if it is a scan, run OCR on it first")
    if scans:
        warn(
            f"{stream.name}: {scans} of {len(pages)} pages are scans or pictures, and were not read"
        )
    yield document_batch(stream, title, paragraphs)


def _read(document: pypdfium2.PdfDocument, stream: Stream) -> tuple[list[list[Line]], int]:
    """The lines of each page, and how many pages are only images."""
    if len(document) > _MAX_PAGES:
        raise LimitError(f"{stream.name}: past the limit of {_MAX_PAGES:,} pages; divide it")
    pages = []
    n_scans = n_chars = n_glyphs = n_unknown = 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            paths, empty_objects = prepare_page(page)
            with closing(page.get_textpage()) as text:
                n_chars += text.count_chars()
                if n_chars > 2 * stream.options.max_chars:  # with the line ends that PDFium adds
                    raise stream.options.too_long(stream.name)
                glyphs = read_glyphs(text, empty_objects)
            known = glyphs.compress(glyphs["code"] > 0)
            n_glyphs, n_unknown = n_glyphs + len(glyphs), n_unknown + len(glyphs) - len(known)
            weights = {font: _weight(font) for font in np.unique(known["font"]).tolist()}
            pages.append(lines_of(known, _thin_boxes(page, paths), page.get_bbox(), weights))
            n_scans += not len(glyphs) and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    if 5 * n_unknown > n_glyphs:
        raise InputError(
            f"{stream.name}: its fonts do not say which characters they show; run OCR on it first"
        )
    return pages, n_scans


def _weight(font: int) -> int:
    name = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(ctypes.cast(font, raw.FPDF_FONT), name, len(name))
    face = name.value.rpartition(b"+")[2]  # after the tag of a subset
    return BOLD * bool(_BOLD_NAME.search(face)) | GOTHIC * bool(_GOTHIC_NAME.search(face))


def _thin_boxes(
    page: pypdfium2.PdfPage, paths: list[tuple[int, float, float, float, float]]
) -> Floats:
    """The paths that are thin, and the strokes of the others, which may be a whole grid."""
    boxes: list[tuple[float, ...]] = []
    n_segments = 0
    for index, left, bottom, right, top in paths[:_MAX_SEGMENTS]:
        if min(right - left, top - bottom) <= THICKEST_RULE:
            boxes.append((left, bottom, right, top))
            continue
        path = raw.FPDFPage_GetObject(page, index)
        n_segments += raw.FPDFPath_CountSegments(path)
        if n_segments <= _MAX_SEGMENTS:
            boxes += _strokes(path)
    found = np.array(boxes, float).reshape(-1, 4)
    return found.compress(np.isfinite(found).all(axis=1), axis=0)


def _strokes(path: raw.FPDF_PAGEOBJECT) -> Iterator[tuple[float, ...]]:
    is_stroked, m, x, y = ctypes.c_int(), raw.FS_MATRIX(), ctypes.c_float(), ctypes.c_float()
    raw.FPDFPath_GetDrawMode(path, ctypes.c_int(), is_stroked)
    raw.FPDFPageObj_GetMatrix(path, m)
    last = None
    for index in range(raw.FPDFPath_CountSegments(path) if is_stroked else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        point = m.a * x.value + m.c * y.value + m.e, m.b * x.value + m.d * y.value + m.f
        if last and raw.FPDFPathSegment_GetType(segment) == raw.FPDF_SEGMENT_LINETO:
            yield *last, *point
        last = point
