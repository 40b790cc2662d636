"""Fuzz targets for the readers of documents."""

import io
import zipfile
from itertools import pairwise

import bassui

WORD = (
    '<w:document xmlns:w="w"><w:p><w:pPr><w:outlineLvl w:val="0"/><w:rPr><w:del/></w:rPr></w:pPr>'
    "<w:r><w:rPr><w:strike/></w:rPr><w:t>一</w:t></w:r></w:p><w:tbl><w:p><w:r><w:t>二。</w:t><w:br/>"
    "<w:txbxContent><w:p><w:t>三</w:t></w:p></w:txbxContent></w:r></w:p></w:tbl></w:document>"
)
PDF = (
    "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n"
    "2 0 obj<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 200 200]>>endobj\n"
    "3 0 obj<</Type/Page/Contents 4 0 R>>endobj\n4 0 obj<<>>stream\n"
    "BT /F 20 Tf 9 170 Td (Title) Tj "
    "/F 9 Tf 0 -20 Td (One line and a hy-) Tj 0 -12 Td (phen.) Tj /F 6 Tf 0 -99 Td (1 Note) Tj "
    "0 -30 Td (2) Tj ET\nendstream endobj\ntrailer<</Root 1 0 R>>"
)
SEEDS = {
    "html": '<?xml ?><meta charset="sjis"><title>題</title><article><header><h1>題</h1></header>'
    '<p class="side tooltip">一<s>二</s><img alt="※1-84-89">。<br><a href=a>三</a><div/></article>',
    "markdown": "---\ntitle: 題\n---\n# 題\n\n- [x] ~~一~~<b>二[^1]</b>\n\n"
    "> [!TIP]\n> `<!--`\n\n[^1]: 注",
    "mail": "From: a\nSubject: =?iso-2022-jp?B?GyRCLSEbKEI=?=\nContent-Type: multipart/mixed; "
    "boundary=b\n\n--b\nContent-Type: text/plain; charset=utf-8; format=flowed\n\n一 \n二。\n--b\n"
    "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<div>=41</div>\n--b--",
    "subtitles": "WEBVTT\n\n1\n0:00.0 --> 0:01.0\n<v 甲>一&amp;\n[音]\n\n"
    "0:01.0 --> 0:02.0\n乙: 二です",
    "aozora": "題\n\n｜峠《とうげ》※［＃U+546D］※［＃2-1-1］［＃「一」は中見出し］\n\n底本：本",
    "pdf": PDF,
    "docx": WORD,
}
FORMATS = list(SEEDS)


def documents(data):
    """Only a BassuiError may come of any bytes, and the blocks tile the text."""
    if not data:
        return
    format, file = FORMATS[data[0] % len(FORMATS)], io.BytesIO(data[1:])
    if format == "docx" and not data.startswith(b"PK", 1):
        file = zipped(data[1:])
    try:
        (record,) = bassui.read(file, input_format=format)
        bassui.split(record)
    except bassui.BassuiError:
        return
    assert all(a.end + 2 == b.start for a, b in pairwise(record.blocks))
    assert "\n\n".join(record.text[b.start : b.end] for b in record.blocks) == record.text


def zipped(xml):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", xml)
    return io.BytesIO(file.getvalue())


def document_seeds():
    seeds = [bytes([number]) + text.encode() for number, text in enumerate(SEEDS.values())]
    return [*seeds, bytes([FORMATS.index("docx")]) + zipped(WORD).getvalue()]


TARGETS = {"documents": (documents, document_seeds, None)}
