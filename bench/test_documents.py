"""Word, PDF and mail, from files to summaries by the command."""

import io
import os
import re
from email.message import EmailMessage
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest

import bassui
from pdfs import pdf, put
from workloads import Yardstick, best_of, run

N_TEXTS = 1000
LINE, PAGE = 47, 44  # characters and lines
# Word processors start a new run at each change of script.
RUN = re.compile(r"[!-~]+|[^!-~]{1,12}")


def as_docx(text, template):
    fonts = '<w:rPr><w:rFonts w:hint="eastAsia"/><w:sz w:val="21"/></w:rPr>'
    runs = (
        "".join(f"<w:r>{fonts}<w:t>{escape(piece)}</w:t></w:r>" for piece in RUN.findall(line))
        for line in text.splitlines()
    )
    body = "<w:body>" + "".join(f"<w:p>{paragraph}</w:p>" for paragraph in runs)
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, part in template.items():
            archive.writestr(name, part.replace(b"<w:body>", body.encode()))
    return file.getvalue()


def as_pdf(text):
    lines = [line[i : i + LINE] for line in text.splitlines() for i in range(0, len(line), LINE)]
    pages = (
        put(f"－{1 + first // PAGE}－", 280, 30)
        + "".join(
            put(piece[0], 60 + 10 * piece.start(), 760 - 16 * n)
            for n, line in enumerate(lines[first : first + PAGE])
            for piece in RUN.finditer(line)
        )
        for first in range(0, len(lines), PAGE)
    )
    return pdf(*pages)


def as_eml(text):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = "a@example.com", "b@example.com", "報告"
    message.set_content(text, cte="base64")
    return bytes(message)


@pytest.fixture(scope="module")
def write():
    docx.Document().save(file := io.BytesIO())
    with ZipFile(file) as archive:
        template = {name: archive.read(name) for name in archive.namelist()}
    # python-docx's template defines every style there is, where a document has those it uses.
    template.pop("word/stylesWithEffects.xml")
    start, *styles = template["word/styles.xml"].split(b"<w:style ")
    template["word/styles.xml"] = b"<w:style ".join([start, *styles[:20]]) + b"</w:styles>"
    makers = {"docx": lambda text: as_docx(text, template), "pdf": as_pdf, "eml": as_eml}

    def write(path, text):
        path.write_bytes(makers[path.suffix[1:]](text))
        return path

    return write


@pytest.fixture(scope="module")
def some(corpus):
    return corpus.sample(N_TEXTS)


def summarize(path):
    run("summarize", path, "--ratio", 0.3, "--workers", 1, "-o", os.devnull)


@pytest.mark.parametrize("suffix", ["docx", "pdf", "eml"])
def test_folder(timed, some, write, tmp_path, suffix):
    """A folder of 1,000 documents, by the command"""
    for number, text in enumerate(some.texts):
        write(tmp_path / f"{number}.{suffix}", text)
    timed(lambda: summarize(tmp_path), some)


@pytest.mark.parametrize("suffix", ["docx", "pdf"])
def test_long(timed, some, write, tmp_path, suffix):
    """The same texts as one document"""
    path = write(tmp_path / f"long.{suffix}", "\n".join(some.texts))
    timed(lambda: summarize(path), some)


@pytest.mark.peer
@pytest.mark.parametrize("suffix", ["docx", "pdf"])
def test_growth(timed, some, write, tmp_path, suffix):
    """Reading that document, against a tenth of it"""
    text = "\n".join(some.texts)
    whole = write(tmp_path / f"whole.{suffix}", text)
    tenth = write(tmp_path / f"tenth.{suffix}", text[: len(text) // 10])

    def retake():
        return list(bassui.read(tenth))

    short = Yardstick("a tenth", best_of(1, retake), retake)
    timed(lambda: list(bassui.read(whole)), short, at_most=15)
