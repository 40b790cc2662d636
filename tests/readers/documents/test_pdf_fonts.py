"""The text of a PDF does not depend on the fonts that the machine has."""

import subprocess
import sys

import pytest

import bassui
from pdfs import pdf, put

SENTENCE = "不適切な支出は３２０万円で、返還額は１００万円だった。"

# PDFium's font search path is set once per process, at initialization.
READ_WITHOUT_FONTS = """
import ctypes, os, sys
from pypdfium2 import raw
import bassui

directory = ctypes.create_string_buffer(os.fsencode(sys.argv[2]))
paths = (ctypes.POINTER(ctypes.c_char) * 2)(ctypes.cast(directory, ctypes.POINTER(ctypes.c_char)))
raw.FPDF_DestroyLibrary()
raw.FPDF_InitLibraryWithConfig(raw.FPDF_LIBRARY_CONFIG(version=2, m_pUserFontPaths=paths))
(record,) = bassui.read(sys.argv[1])
sys.stdout.buffer.write(record.text.encode())
"""


@pytest.fixture
def read_without_fonts(tmp_path_factory):
    def read(path):
        empty_directory = tmp_path_factory.mktemp("fonts")
        command = [sys.executable, "-c", READ_WITHOUT_FONTS, path, empty_directory]
        return subprocess.check_output(command).decode()

    return read


def draw_characters(text, offsets=(0,)):
    """Return a content stream with one text object for each character and x offset."""
    return "".join(
        put(character, 60 + 10 * index + offset, 700)
        for index, character in enumerate(text)
        for offset in offsets
    )


def wrap_in_form(content):
    """Return a PDF whose page draws `content` through a form XObject."""
    form = f"9 0 obj\n<</Subtype/Form/BBox[0 0 595 842]/Length {len(content)}>>stream\n{content}"
    data = pdf("/Body Do").replace(b"/Resources<<", b"/Resources<</XObject<</Body 9 0 R>>")
    return data.replace(b"trailer", f"{form}\nendstream\nendobj\ntrailer".encode())


@pytest.mark.parametrize(
    "content",
    [
        pdf(draw_characters(SENTENCE)),
        pdf(draw_characters(SENTENCE, offsets=(0, 0.3))),
        wrap_in_form(draw_characters(SENTENCE)),
    ],
    ids=["page", "overprinted bold", "form"],
)
def test_one_character_objects_are_extracted(tmp_path, read_without_fonts, content):
    (path := tmp_path / "a.pdf").write_bytes(content)
    assert read_without_fonts(path) == SENTENCE


def test_real_document_has_the_same_text_without_fonts(shared, read_without_fonts):
    path = shared / "data" / "documents" / "unembedded-font.pdf"
    (record,) = bassui.read(path)
    assert read_without_fonts(path) == record.text
    assert "2011年11月4日" in record.text  # each kanji is a text object of its own
