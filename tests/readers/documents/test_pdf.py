import base64
import binascii
import zlib
from itertools import pairwise

import pytest

from bassui.errors import InputError, LimitError
from pdfs import column, pdf, put

SCAN = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
STORY = "".join(
    f"第{n}の案では市が図書館を建て替えて駅前の広場も広げることになっている。" for n in "一二三四五"
)


@pytest.mark.parametrize("name", ["a.pdf", "upload"])
def test_a_sentence_crosses_a_page_past_heads_and_notes(read_file, blocks_in, name):
    data = pdf(
        put("社外秘", 60, 810)
        + put("市政報告", 60, 700, 20)
        + put("概要", 60, 660, 14)
        + column(STORY[:94], 60, 200, 47)
        + put("1 資料による。", 60, 130, 8)
        + put("- 1 -", 280, 30),
        put("社外秘", 60, 810) + put("- 2 -", 280, 30) + column(STORY[94:], 60, 770, 47),
    )
    assert blocks_in(name, data) == ["heading: 概要", STORY, "other: 資料による。"]
    assert read_file(name, data).title == "市政報告"


def test_two_columns(blocks_in):
    page = column(STORY[:88], 60, 700, 22) + column(STORY[88:], 310, 700, 22)
    assert blocks_in("a.pdf", pdf(page)) == [STORY]


def test_vertical_lines(blocks_in):
    text = (STORY * 2)[:-1] + "。"
    page = "".join(put(c, 400 - 16 * (i // 70), 765 - 10 * (i % 70)) for i, c in enumerate(text))
    assert blocks_in("a.pdf", pdf(page + put("青葉市", 280, 810))) == [text]


def test_ruby_marks_items_and_cells(blocks_in):
    page = put("旅人は峠", 60, 700) + put("とうげ", 88, 710, 5) + put("で休んだ", 100, 700)
    page += put("1", 140, 704, 6) + put("。", 146, 700)
    page += put("・予算を承認する", 60, 684) + put("・工期を見直す", 60, 668)
    page += put("設計", 60, 600) + put("総務課", 200, 600)
    expected = ["旅人は峠で休んだ。", "・予算を承認する", "・工期を見直す", "設計", "総務課"]
    assert blocks_in("a.pdf", pdf(page)) == expected


def test_a_speaker_after_a_full_line_starts_a_paragraph(blocks_in):
    turns = ["甲：" + STORY[:44] + "。", "乙：反対です。"]
    assert blocks_in("a.pdf", pdf(column("".join(turns), 60, 700, 47))) == turns


def test_a_label_that_happens_to_open_two_pages_stays(read_file):
    tops = ["○委員長", "賛成です。", "○委員長", "反対です。", "保留です。"]
    assert read_file("a.pdf", pdf(*(put(top, 60, 770) for top in tops))).text.split() == tops


def test_scanned_pages_among_others_are_pointed_out(read_file, caplog):
    assert read_file("a.pdf", pdf(put("文です。", 60, 700), SCAN)).text == "文です。"
    assert "1 of 2 pages are scans" in caplog.text


LOCK = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>/ID[<00><00>]"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (pdf(SCAN + "\n" + put("1", 280, 30)), "scan"),
        (pdf(put("文です。", 60, 700), trailer=LOCK), "encrypted"),
        (pdf(put("文です。", 60, 700))[:100], "damaged"),
        (b"", "damaged"),
    ],
    ids=["scanned", "encrypted", "cut", "empty"],
)
def test_unusable_files(read_file, data, cause):
    with pytest.raises(InputError, match=cause):
        read_file("a.pdf", data)


def test_limits(read_file):
    with pytest.raises(LimitError, match="unpacks"):
        read_file("a.pdf", pdf(put("文", 60, 700) * 100_000))
    with pytest.raises(LimitError, match="100 characters"):
        read_file("a.pdf", pdf(column(STORY, 60, 700, 47)), max_chars=100)


def lines_in(text, width):
    return [text[i : i + width] for i in range(0, len(text), width)]


@pytest.mark.parametrize(("n_columns", "width"), [(2, 22), (3, 15)])
def test_columns_that_are_drawn_across_the_page(blocks_in, n_columns, width):
    lines = lines_in(STORY, width)
    height = -(-len(lines) // n_columns)
    places = sorted((i % height, i // height, line) for i, line in enumerate(lines))
    page = "".join(put(line, 60 + 10 * (width + 2) * x, 700 - 16 * y) for y, x, line in places)
    assert blocks_in("a.pdf", pdf(put("市政についての報告", 180, 730, 20) + page)) == [STORY]


def test_the_rows_of_a_table_stay_rows(blocks_in):
    rows = [(f"第{n}回の会議は市役所で開く。", f"担当は第{n}課の職員とする。") for n in "一二三四"]
    page = "".join(
        put(left, 60, 700 - 16 * n) + put(right, 300, 700 - 16 * n)
        for n, (left, right) in enumerate(rows)
    )
    assert blocks_in("a.pdf", pdf(page)) == [cell for row in rows for cell in row]


def test_lines_that_are_drawn_upwards(blocks_in):
    page = "".join(reversed(column(STORY, 60, 700, 47).splitlines(keepends=True)))
    assert blocks_in("a.pdf", pdf(page)) == [STORY]


def test_a_large_footnote_and_a_lone_head_do_not_cut_a_sentence(blocks_in):
    first = column(STORY[:94], 60, 200, 47) + put("1 資料による。", 60, 150)
    second = put("社外秘", 60, 810) + column(STORY[94:], 60, 770, 47)
    assert blocks_in("a.pdf", pdf(first, second)) == [STORY, "other: 資料による。", "other: 社外秘"]


def test_pages_that_start_alike_keep_their_first_lines(read_file):
    pages = [put(f"議案{n}", 60, 770) + put(f"{n}人が賛成した。", 60, 754) for n in (1, 2)]
    text = read_file("a.pdf", pdf(*pages)).text
    assert text.split() == ["議案1", "1人が賛成した。", "議案2", "2人が賛成した。"]


@pytest.mark.parametrize(("width", "space"), [(2, ""), (3.2, " "), (10, "\u3000")])
def test_a_space_that_is_only_a_gap(read_file, width, space):
    page = put("委員の山田", 60, 700) + put("太郎です。", 110 + width, 700)
    assert read_file("a.pdf", pdf(page)).text == f"委員の山田{space}太郎です。"


@pytest.mark.parametrize(
    ("rule", "kept"),
    [("90 703.5 m 110 703.5", ""), ("90 698.5 m 110 698.5", "千円"), ("9 704 m 500 704", "千円")],
    ids=["struck", "underlined", "ruled"],
)
def test_struck_text(read_file, rule, kept):
    page = put("値段は千円八百円です。", 60, 700) + f"0.5 w {rule} l S"
    assert read_file("a.pdf", pdf(page)).text == f"値段は{kept}八百円です。"


@pytest.mark.parametrize(
    ("name", "pack"),
    [("Flate", zlib.compress), ("ASCII85", base64.a85encode), ("ASCIIHex", binascii.hexlify)],
)
def test_streams_that_are_packed_twice(read_file, name, pack):
    outer = f"/{name}Decode", pack
    assert read_file("a.pdf", pdf(put("文", 60, 700), outer=outer)).text == "文"
    with pytest.raises(LimitError, match="unpacks"):
        read_file("a.pdf", pdf(" " * 3_000_000, outer=outer))


def test_a_running_head_may_touch_the_text(blocks_in):
    pages = [
        put("社外秘", 60, 786) + column(part, 60, 770, 47) for part in (STORY[:94], STORY[94:])
    ]
    assert blocks_in("a.pdf", pdf(*pages)) == [STORY]


def stroke(x0, y0, x1, y1):
    return f"0.5 w {x0} {y0} m {x1} {y1} l S\n"


def grid(xs, ys):
    walls = [stroke(x, ys[0], x, ys[-1]) for x in xs]
    return "".join(walls + [stroke(xs[0], y, xs[-1], y) for y in ys])


def downwards(text, x, y):
    return "".join(put(c, x, y - 10 * i) for i, c in enumerate(text))


XS, YS = (58, 162, 196), (712, 678, 660)
CELLS = [(x, y, r - x, b - y) for x, r in pairwise(XS) for y, b in pairwise(YS)]


@pytest.mark.parametrize(
    "rules",
    [
        grid(XS, YS),
        grid(XS, YS).replace("l S", "l") + "S",
        grid(XS, YS).replace(stroke(58, 712, 58, 660), ""),
        "".join("{} {} {} {} re S\n".format(*cell) for cell in CELLS),
        "".join(f"{x} 660 0.5 52 re f\n" for x in XS)
        + "".join(f"58 {y} 139 0.5 re f\n" for y in YS),
    ],
    ids=["strokes", "one path", "open side", "boxes", "bars"],
)
def test_rules_part_cells_however_close(blocks_in, rules):
    page = column("駅前の広場の拡張工事と道路の整備", 60, 700, 10) + put("建設部", 164, 700)
    page += put("図書館の設計及び監理", 60, 666) + put("総務部", 164, 666)
    expected = ["駅前の広場の拡張工事と道路の整備", "建設部", "図書館の設計及び監理", "総務部"]
    assert blocks_in("a.pdf", pdf(page + rules)) == expected


@pytest.mark.parametrize(
    "rules",
    [
        grid((50, 540), (790, 50)) + stroke(295, 790, 295, 50),
        stroke(295, 712, 295, 640),
        grid((100, 120), (710, 697)) + stroke(50, 730, 540, 730) + stroke(50, 600, 540, 600),
        stroke(60, 698, 280, 698) + stroke(295, 712, 295, 640) + stroke(60, 666, 280, 666),
    ],
    ids=["frame", "between columns", "boxed word", "underlines"],
)
def test_other_rules_cut_no_sentence(blocks_in, rules):
    page = column(STORY[:88], 60, 700, 22) + column(STORY[88:], 310, 700, 22)
    assert blocks_in("a.pdf", pdf(page + rules)) == [STORY]


def test_a_table_keeps_its_figures_at_the_top_of_a_page(blocks_in):
    rows = [("12", "課長"), ("合計", "部長")]
    page = grid((58, 90, 130), (792, 774, 700)) + "".join(
        put(left, 60, y) + put(right, 92, y)
        for (left, right), y in zip(rows, (780, 710), strict=True)
    )
    cells = blocks_in("a.pdf", pdf(page, page))
    assert cells == [cell for row in rows for cell in row] * 2


def test_a_head_and_a_foot_on_a_single_page(read_file, blocks_in):
    page = put("社外秘", 480, 795) + put("市政報告", 60, 740, 20) + column(STORY, 60, 700, 47)
    data = pdf(page + put("青葉市", 60, 40))
    assert blocks_in("a.pdf", data) == [STORY, "other: 社外秘", "other: 青葉市"]
    assert read_file("a.pdf", data).title == "市政報告"


def test_a_first_line_within_the_margins_is_no_head(blocks_in):
    page = put("各位", 40, 790) + column(STORY, 40, 740, 51)
    assert blocks_in("a.pdf", pdf(page)) == ["各位", STORY]


def test_a_head_across_vertical_lines_stays_out_of_them(blocks_in):
    page = put("青葉市役所", 355, 800) + downwards("図書館を建て替えることにした。", 400, 760)
    assert blocks_in("a.pdf", pdf(page)) == ["図書館を建て替えることにした。"]


NOTE_RULE = stroke(60, 114, 180, 114)


@pytest.mark.parametrize("place", [(120, 704), (60, 688)], ids=["after", "wrapped"])
def test_a_large_footnote_answers_its_mark(blocks_in, place):
    page = put("費用は未定。", 60, 700) + put("１", *place, 6) + put("１２０年の資料。", 60, 100)
    assert blocks_in("a.pdf", pdf(page + NOTE_RULE)) == ["費用は未定。", "other: ２０年の資料。"]


def test_a_numbered_line_under_a_rule_is_no_footnote(blocks_in):
    page = put("費用は未定。", 60, 700) + put("１．資料を配る。", 60, 100)
    assert blocks_in("a.pdf", pdf(page + NOTE_RULE)) == ["費用は未定。", "１．資料を配る。"]


def test_a_footnote_goes_on_to_the_next_page(blocks_in):
    first = put("費用は未定。", 60, 700) + put("１", 120, 704, 6) + put("１" + STORY[:46], 60, 100)
    second = put("工期は三年。", 60, 700) + column(STORY[46:], 60, 100, 47)
    data = pdf(first + NOTE_RULE, second + NOTE_RULE)
    assert blocks_in("a.pdf", data) == ["費用は未定。", "工期は三年。", f"other: {STORY}"]


@pytest.mark.parametrize(("x", "kept"), [(405, ""), (411, "千円")], ids=["struck", "sidelined"])
def test_struck_text_in_vertical_lines(read_file, x, kept):
    page = downwards("値段は千円八百円です。", 400, 700) + stroke(x, 678.8, x, 658.8)
    assert read_file("a.pdf", pdf(page)).text == f"値段は{kept}八百円です。"


@pytest.mark.parametrize("space", [" ", "\u3000"])
def test_a_space_at_the_end_of_a_line(read_file, space):
    page = put(STORY[:45] + "山田" + space, 60, 700) + put("太郎が来た。", 60, 684)
    assert read_file("a.pdf", pdf(page)).text == f"{STORY[:45]}山田{space}太郎が来た。"


def test_a_space_at_the_end_of_every_line_is_none(blocks_in):
    page = "".join(put(f"{line} ", 60, 700 - 16 * n) for n, line in enumerate(lines_in(STORY, 47)))
    assert blocks_in("a.pdf", pdf(page)) == [STORY]


def test_a_space_that_is_drawn_by_itself(read_file):
    page = put("委員の山田", 60, 700) + put(" ", 110, 700) + put("（議長）です。", 112, 700)
    assert read_file("a.pdf", pdf(page)).text == "委員の山田 （議長）です。"


@pytest.mark.parametrize(("rest", "word"), [("tion", "information"), ("X1", "informa-X1")])
def test_a_hyphen_at_the_end_of_a_line(read_file, rest, word):
    page = f"BT /Latin 10 Tf 60 700 Td (The informa-) Tj 0 -14 Td ({rest} is new.) Tj ET"
    assert read_file("a.pdf", pdf(page)).text == f"The {word} is new."


def test_a_bracket_that_closes_on_the_next_line_opens_no_item(blocks_in):
    text = STORY[:45] + "（図１）を見る。"
    assert blocks_in("a.pdf", pdf(column(text, 60, 700, 47))) == [text]


@pytest.mark.parametrize(
    "heading",
    [
        put("今後の予定！", 60, 716, 14),
        put("今後の予定！", 60, 716, font="Bold"),
        put("今後の予定！", 60, 716, font="Gothic"),
        "q 2 Tr " + put("今後の予定！", 60, 716) + "Q ",
    ],
    ids=["large", "bold", "gothic", "stroked"],
)
def test_headings(blocks_in, heading):
    page = put("必ず読むこと。", 60, 732, font="Bold") + heading + column(STORY, 60, 700, 47)
    assert blocks_in("a.pdf", pdf(page)) == ["必ず読むこと。", "heading: 今後の予定！", STORY]


def test_bold_within_a_sentence_is_no_heading(blocks_in):
    page = put(STORY[:47], 60, 716) + put(STORY[47:94], 60, 700, font="Bold")
    assert blocks_in("a.pdf", pdf(page + column(STORY[94:], 60, 684, 47))) == [STORY]


def test_a_bold_name_that_recurs_is_no_heading(blocks_in):
    turns = [(700, "賛成です。"), (640, "採決します。")]
    page = "".join(put("議長", 60, y, font="Bold") + put(text, 60, y - 16) for y, text in turns)
    assert blocks_in("a.pdf", pdf(page)) == ["議長\n賛成です。", "議長\n採決します。"]


@pytest.mark.parametrize("turn", ["0 1 -1 0 842 0", "0 -1 1 0 -250 700", "-1 0 0 -1 595 842"])
def test_text_that_is_turned(blocks_in, turn):
    assert blocks_in("a.pdf", pdf(f"{turn} cm " + column(STORY, 60, 700, 47))) == [STORY]


def test_a_latin_word_moves_down_whole(blocks_in):
    lines = [STORY[:18], "Microsoft" + STORY[18:31], STORY[31:40]]
    page = "".join(put(line, 60, 700 - 16 * n) for n, line in enumerate(lines))
    assert lines[0] + lines[1] in blocks_in("a.pdf", pdf(page))[0]


def test_the_cells_of_a_wide_table_are_items(blocks_in):
    xs, row = (60, 160, 260, 360), ["在庫", "発注する", "三月"]
    page = "".join(
        f"{x} 690 100 24 re S\n" + put(text, x + 5, 698) for x, text in zip(xs, row, strict=False)
    )
    assert blocks_in("a.pdf", pdf(page)) == [f"item: {text}" for text in row]
