import pytest

LEGEND = f"{'-' * 55}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n{'-' * 55}\n\n"
BODY = """\
［＃３字下げ］一［＃「一」は中見出し］
　旅人は｜峠道《とうげみち》で休んだ［＃「休んだ」に傍点］。
　縄を※［＃「てへん＋國」、第3水準1-84-89］《つか》む※［＃「※［＃「木」、1-2］」に似た字、12-3］。
　※［＃「口＋世」、U+546D、5-1］と※［＃始め二重山括弧、1-1-52］港※［＃終わり二重山括弧、1-1-53］。

底本：「架空全集」架空書房
青空文庫作成ファイル：
"""


@pytest.mark.parametrize("legend", [LEGEND, ""])
@pytest.mark.parametrize("line_end", ["\r\n", " \n"])
def test_the_work_alone(read_file, blocks_in, legend, line_end):
    data = f"港\n作者不詳\n\n{legend}{BODY}".replace("\n", line_end).encode("cp932")
    expected = ["heading: 一", "旅人は峠道で休んだ。", "縄を摑む※。", "呭と《港》。"]
    assert blocks_in("a.txt", data) == expected
    assert read_file("a.txt", data).title == "港"


def test_other_texts_keep_their_brackets(read_file):
    text = "感想\n\n映画《港》を見た。\n底本：なし"
    assert read_file("a.txt", text).text == text
