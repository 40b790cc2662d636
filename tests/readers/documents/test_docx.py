"""python-docx writes the files."""

import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

import bassui
from bassui.errors import InputError, LimitError


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def zipped(**parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", xml)
    return file.getvalue()


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def box(runs):
    return f"<w:r><w:txbxContent><w:p>{runs}</w:p></w:txbxContent></w:r>"


@pytest.mark.parametrize("name", ["a.docx", "upload"])
def test_headings_lists_and_tables(read_file, blocks_in, name):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "社外秘"
    document.add_heading("議事録", 0)
    document.add_heading("決定事項", 1)
    document.add_paragraph("予算を承認する", "List Bullet")
    table = document.add_table(1, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "設計"
    table.cell(0, 2).text = "三月に終える。"
    document.styles.add_style("節", 1).base_style = document.styles["Heading 2"]
    document.add_paragraph("意見", "節")
    document.add_paragraph("急ぐべきだ。", "Quote")
    assert read_file(name, saved(document)).title == "議事録"
    assert blocks_in(name, saved(document)) == [
        *("heading: 決定事項", "item: 予算を承認する", "設計", "三月に終える。"),
        *("heading: 意見", "quote: 急ぐべきだ。"),
    ]


def test_one_of_several_equal_headings_is_no_title(read_file):
    document = docx.Document()
    for text in ("背景", "結論"):
        document.add_heading(text, 1)
    assert read_file("a.docx", saved(document)).title is None


@pytest.mark.parametrize(
    ("middle", "after"),
    [
        (f"<w:del><w:r><w:delText>千</w:delText></w:r></w:del><w:ins>{run('百')}</w:ins>", []),
        (f"<w:moveFrom>{run('千')}</w:moveFrom><w:moveTo>{run('百')}</w:moveTo>", []),
        (
            run("千", "<w:strike/>")
            + run("万", "<w:vanish/>")
            + run("百", '<w:strike w:val="0"/>'),
            [],
        ),
        (
            f"<w:r><w:ruby><w:rt>{run('も')}</w:rt><w:rubyBase>{run('百')}</w:rubyBase></w:ruby></w:r>",
            [],
        ),
        (f"<w:sdt><w:sdtContent>{run('百')}</w:sdtContent></w:sdt>", []),
        (f"<w:r><w:instrText>REF a</w:instrText><w:br w:type='page'/></w:r>{run('百')}", []),
        (box(run("囲み")) + run("百"), ["囲み"]),
        (f"</w:p><w:p>{run('百')}", []),
        (run("百") + box(run("外") + box(run("内"))), ["外", "内"]),
        (run("百", "<w:rPrChange><w:rPr><w:strike/></w:rPr></w:rPrChange>"), []),
        ("<w:pPr><w:tabs><w:tab w:val='left'/></w:tabs></w:pPr>" + run("百"), []),
    ],
)
def test_the_text_as_it_finally_reads(blocks_in, middle, after):
    mark = "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>" if middle.startswith("</w:p>") else ""
    xml = f"<w:body {nsdecls('w')}><w:p>{mark}{run('費用は')}{middle}{run('円だ。')}</w:p></w:body>"
    document = docx.Document()
    document.element.body.extend(parse_xml(xml))
    assert blocks_in("a.docx", saved(document)) == ["費用は百円だ。", *after]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_any_prefix_and_either_encoding(blocks_in, encoding):
    runs = run("文。", '<w:strike w:val="0"/>') + run("消", "<w:vanish/>")
    xml = f"<w:x {nsdecls('w')}><w:p>{runs}</w:p></w:x>".replace("w:", "n0:").replace(":w=", ":n0=")
    assert blocks_in("a.docx", zipped(document=xml.encode(encoding))) == ["文。"]


def test_footnotes_come_last(blocks_in):
    body, note = (f"<w:x {nsdecls('w')}><w:p>{run(t)}</w:p></w:x>" for t in ("文。", "注。"))
    assert blocks_in("a.docx", zipped(footnotes=note, document=body)) == ["文。", "other: 注。"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\xd0\xcf\x11\xe0" + bytes(600), "encrypted"),
        (zipped(document="<a/>")[:-30], "cannot be read"),
        (zipped(document="<a>"), "cannot be read"),
        (zipped(document="<a>" * 5000 + "</a>" * 5000), "cannot be read"),
        (zipped(document='<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'), "entities"),
        (zipped(other="<a/>"), "no Word document"),
    ],
    ids=["encrypted", "cut", "unclosed", "deep", "entities", "other"],
)
def test_unusable_files(read_file, data, cause):
    with pytest.raises(InputError, match=cause):
        read_file("a.docx", data)


def test_a_bomb_is_refused_unopened(read_file):
    with pytest.raises(LimitError, match="unpacks"):
        read_file("a.docx", zipped(document=" " * 25_000_000))


def test_too_many_tags_are_refused_before_they_are_parsed(read_file):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<p/>" * 1_500_000)
    with pytest.raises(LimitError, match="1,000,000 tags"):
        read_file("a.docx", file.getvalue())


def test_enter_pressed_in_mid_clause(read_file):
    lines = ["保健室から", "工場の火災により、", "納期を四月に", "変更させてください。"]
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    found = bassui.split(read_file("a.docx", saved(document)), "お知らせ")
    assert found.texts == [lines[0], "".join(lines[1:])]


@pytest.mark.parametrize(
    ("rows", "headings"),
    [
        (
            [["在庫が足りない。", "発注する。", "3月15日"], ["人が足りない。", "雇う。", "4月1日"]],
            (),
        ),
        ([["経緯", "在庫が足りない。"], ["決定事項", "追加で発注する。"]], ("経緯", "決定事項")),
    ],
)
@pytest.mark.parametrize("suffix", ["docx", "html", "md"])
def test_only_the_names_in_a_form_open_sections(read_file, rows, headings, suffix):
    document = docx.Document()
    for row, values in zip(document.add_table(2, len(rows[0])).rows, rows, strict=True):
        for cell, value in zip(row.cells, values, strict=True):
            cell.text = value
    content = {
        "docx": saved(document),
        "html": "<table>" + "".join("<tr><td>" + "<td>".join(row) for row in rows),
        "md": "\n".join(f"|{'|'.join(row)}|" for row in (rows[0], "-" * len(rows[0]), rows[1])),
    }
    found = bassui.split(read_file(f"a.{suffix}", content[suffix]), "報告")
    assert (found.texts, found.headings) == (rows[0] + rows[1], headings)


def test_a_speakers_label_may_be_styled_as_a_heading(read_file):
    document = docx.Document()
    for name, words in [("山田委員", "賛成です。"), ("佐藤委員", "反対です。")]:
        document.add_heading(f"【{name}】", 2)
        document.add_paragraph(words)
    summary = bassui.summarize(read_file("a.docx", saved(document)), sentences=2)
    assert str(summary) == "山田委員：賛成です。\n佐藤委員：反対です。"
