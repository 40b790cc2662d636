"""The loops over a PDF page's characters and objects, which are too many to go through ctypes."""

from cpython.unicode cimport Py_UNICODE_ISSPACE
from libc.math cimport copysign, fabs, hypot, isfinite
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from ctypes import c_void_p, cast

import numpy as np
from pypdfium2 import raw

GLYPH = np.dtype(
    [(name, "f8") for name in ("x", "y", "width", "height", "size")]
    + [("font", "u8"), ("code", "u4")]
    + [(name, "?") for name in ("is_stroked", "is_spaced", "touches_space")],
    align=True,
)

cdef struct Glyph:
    double x, y, width, height, size
    uint64_t font
    uint32_t code
    uint8_t is_stroked, is_spaced, touches_space

cdef struct Rectangle:
    float left, top, right, bottom

cdef struct Matrix:
    float a, b, c, d, e, f

ctypedef int (*Number)(size_t) noexcept
ctypedef int (*NumberAt)(size_t, int) noexcept
ctypedef double (*SizeAt)(size_t, int) noexcept
ctypedef size_t (*Handle)(size_t) noexcept
ctypedef size_t (*HandleAt)(size_t, int) noexcept
ctypedef int (*Fill)(size_t, void*) noexcept
ctypedef int (*FillAt)(size_t, int, void*) noexcept
ctypedef int (*PointAt)(size_t, int, double*, double*) noexcept
ctypedef int (*Bounds)(size_t, float*, float*, float*, float*) noexcept
ctypedef size_t (*FormObjectAt)(size_t, unsigned long) noexcept
ctypedef int (*SetFloat)(size_t, float) noexcept
ctypedef void (*Transform)(size_t, double, double, double, double, double, double) noexcept


cdef size_t address(pointer) except? 0:
    return cast(pointer, c_void_p).value


# pypdfium2 has loaded the library, so nothing is linked.
cdef NumberAt char_code = <NumberAt>address(raw.FPDFText_GetUnicode)
cdef NumberAt is_generated = <NumberAt>address(raw.FPDFText_IsGenerated)
cdef NumberAt is_unmapped = <NumberAt>address(raw.FPDFText_HasUnicodeMapError)
cdef FillAt char_box = <FillAt>address(raw.FPDFText_GetLooseCharBox)
cdef PointAt char_origin = <PointAt>address(raw.FPDFText_GetCharOrigin)
cdef FillAt char_matrix = <FillAt>address(raw.FPDFText_GetMatrix)
cdef SizeAt char_size = <SizeAt>address(raw.FPDFText_GetFontSize)
cdef HandleAt char_object = <HandleAt>address(raw.FPDFText_GetTextObject)
cdef HandleAt page_object = <HandleAt>address(raw.FPDFPage_GetObject)
cdef Number object_type = <Number>address(raw.FPDFPageObj_GetType)
cdef Bounds object_bounds = <Bounds>address(raw.FPDFPageObj_GetBounds)
cdef Fill object_matrix = <Fill>address(raw.FPDFPageObj_GetMatrix)
cdef Fill object_size = <Fill>address(raw.FPDFTextObj_GetFontSize)
cdef Handle object_font = <Handle>address(raw.FPDFTextObj_GetFont)
cdef Number render_mode = <Number>address(raw.FPDFTextObj_GetTextRenderMode)
cdef NumberAt set_render_mode = <NumberAt>address(raw.FPDFTextObj_SetTextRenderMode)
cdef SetFloat set_stroke_width = <SetFloat>address(raw.FPDFPageObj_SetStrokeWidth)
cdef Transform transform_object = <Transform>address(raw.FPDFPageObj_Transform)
cdef Number form_object_count = <Number>address(raw.FPDFFormObj_CountObjects)
cdef FormObjectAt form_object = <FormObjectAt>address(raw.FPDFFormObj_GetObject)
cdef Number is_embedded = <Number>address(raw.FPDFFont_GetIsEmbedded)
cdef int TEXT = raw.FPDF_PAGEOBJ_TEXT, PATH = raw.FPDF_PAGEOBJ_PATH, FORM = raw.FPDF_PAGEOBJ_FORM
cdef double MIN_TEXT_WIDTH = 0.01  # PDFium's threshold, in points
cdef int STROKED = raw.FPDF_TEXTRENDERMODE_FILL_STROKE
cdef double MIDDLE = 0.38  # of Japanese type, in ems above the baseline


def prepare_page(page):
    """Make every text object of `page` extractable. Call it before the text page is loaded.

    Returns the index and bounds of each path, and the handles of the text objects that had
    no outline.
    """
    cdef size_t handle = address(page.raw), item
    cdef int index
    cdef Rectangle box
    paths, empty_objects = [], set()
    for index in range(raw.FPDFPage_CountObjects(page.raw)):
        item = page_object(handle, index)
        if object_type(item) != PATH:
            inflate_empty_text(item, empty_objects)
        elif object_bounds(item, &box.left, &box.bottom, &box.right, &box.top):
            paths.append((index, box.left, box.bottom, box.right, box.top))
    return paths, empty_objects


cdef int inflate_empty_text(size_t item, set empty_objects) except -1:
    """Give nonzero bounds to the text objects in `item` that have none, and collect them.

    PDFium omits a text object whose glyph outlines have zero width. That is a single space, or
    any single character whose font is neither embedded nor installed. The bounds of stroked text
    include the line width, and a transform recomputes them.
    """
    cdef int index, mode, kind = object_type(item)
    cdef Rectangle box
    cdef Matrix matrix
    cdef float size = 0
    if kind == FORM:  # PDFium's parser bounds the nesting depth
        for index in range(form_object_count(item)):
            inflate_empty_text(form_object(item, index), empty_objects)
    elif (
        kind == TEXT
        and object_bounds(item, &box.left, &box.bottom, &box.right, &box.top)
        and box.right - box.left <= MIN_TEXT_WIDTH
        and object_matrix(item, &matrix)
        and object_size(item, &size)
    ):
        mode = render_mode(item)
        set_render_mode(item, STROKED)
        # About a glyph's extent, so that PDFium still detects overprinted duplicates by overlap.
        set_stroke_width(item, fabs(size) * hypot(matrix.c, matrix.d) / 2)
        transform_object(item, 1, 0, 0, 1, 0, 0)
        set_render_mode(item, mode)
        empty_objects.add(item)
    return 0


def read_glyphs(text_page, set empty_objects):
    """Return a `GLYPH` array for `text_page`. `empty_objects` comes from `prepare_page`."""
    cdef size_t text = address(text_page.raw)
    cdef int n_chars = max(text_page.count_chars(), 0)
    found = np.zeros(n_chars, GLYPH)
    cdef Glyph[::1] glyphs = found
    cdef Glyph* glyph
    cdef int index, n = 0
    cdef uint32_t code
    cdef size_t item
    cdef double x = 0, y = 0, size
    cdef Rectangle box
    cdef Matrix matrix
    for index in range(n_chars):
        item = char_object(text, index)
        if not item or is_generated(text, index) == 1:
            continue
        if not char_box(text, index, &box) or not char_matrix(text, index, &matrix):
            continue
        glyph, code = &glyphs[n], char_code(text, index)
        char_origin(text, index, &x, &y)
        size = char_size(text, index)
        glyph.size = fabs(size) * hypot(matrix.c, matrix.d)
        # Only along the baseline is the box independent of the ink.
        if fabs(matrix.a) >= fabs(matrix.b):
            glyph.x, glyph.width = (box.left + box.right) / 2, box.right - box.left
            glyph.y, glyph.height = y + copysign(MIDDLE * glyph.size, size * matrix.d), glyph.size
        else:
            glyph.x, glyph.width = x + copysign(MIDDLE * glyph.size, size * matrix.c), glyph.size
            glyph.y, glyph.height = (box.bottom + box.top) / 2, box.top - box.bottom
        if code > 0x10FFFF:
            code = 0
        if item in empty_objects and (Py_UNICODE_ISSPACE(code) or is_embedded(object_font(item))):
            # A smaller space belongs to a note's mark or to ruby.
            if n and glyph.size > 0.75 * glyphs[n - 1].size:
                add_space(glyph - 1, x, y)
        elif Py_UNICODE_ISSPACE(code) and code != 0x3000:
            if n:
                add_space(glyph - 1, glyph.x, glyph.y)
        elif glyph.size > 0 and isfinite(glyph.x + glyph.y + glyph.size):
            glyph.code = 0 if is_unmapped(text, index) == 1 else code
            glyph.font, glyph.is_stroked = object_font(item), render_mode(item) == STROKED
            n += 1
    return found[:n]


cdef void add_space(Glyph* before, double x, double y) noexcept:
    before.is_spaced = True
    before.touches_space |= hypot(x - before.x, y - before.y) < 2 * before.size
