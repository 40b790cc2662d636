"""HTML and Markdown."""

import gzip
import json
from collections import Counter
from statistics import mean

import pytest

from bassui.errors import InputError, LimitError
from bassui.readers.reading import read

ARTICLE = "<p>市は図書館を建て替えると発表した。</p><p>工事は二年ほどかかる。</p>"
PARAGRAPHS = ["市は図書館を建て替えると発表した。", "工事は二年ほどかかる。"]


@pytest.fixture
def extract(tmp_path):
    def run(content, suffix="html", encoding="utf-8"):
        (path := tmp_path / f"page.{suffix}").write_bytes(content.encode(encoding))
        (record,) = read(path)
        return record.title, record.text.split("\n\n")

    return run


@pytest.mark.parametrize(
    "body",
    [
        f"<header><h1>町の新聞</h1></header><nav>案内</nav><article><h1>図書館の話</h1>{ARTICLE}"
        "<aside>広告です。</aside></article><p>購読はこちら。</p><footer>著作権。</footer>",
        f'<div id="header"><h1>町の新聞</h1></div><div class="has-sidebar"><h2>図書館の話</h2>'
        f'{ARTICLE}</div><div class="sideBar"><p>人気の記事です。</p></div>',
        f'<form><table><tr><td><a href="/">ホーム</a> | <a href="/map">サイトマップ</a><td>'
        f"<h1>図書館の話</h1>{ARTICLE}</table></form>",
        f"<article><h1>図書館の話</h1>{ARTICLE}</article>"
        f'<div class="side">{"宣伝です。" * 40}</div>'
        f"<footer>{'規約です。' * 40}</footer>",
        f'<div class="with-sidebar"><h1>図書館の話</h1>{ARTICLE}</div>'
        '<div class="related"><article>別の話です。</article></div>',
        f"<header><main><h1>図書館の話</h1>{ARTICLE}</main>",
        f"<main><h1>図書館の話</h1>{ARTICLE}<ul><li><a href=a>駅が新しくなった。</a></ul>"
        f'<div id="comments"><p>{"長い感想です。" * 30}</p></div></main>',
        f"<h1>図書館の話</h1><script>let a = '文。'</script><style>p {{}}</style>{ARTICLE}"
        '<!-- 注。 --><p hidden>隠し。</p><noscript>有効に。</noscript><img alt="写真。">',
    ],
)
def test_the_article_without_the_furniture(extract, body):
    page = f"<!DOCTYPE html><title>図書館の話 | 町の新聞</title><body>{body}"
    assert extract(page) == ("図書館の話", PARAGRAPHS)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<ruby><rb>漢字</rb><rp>（</rp><rt>かんじ</rt><rp>）</rp></ruby>を読む。", "漢字を読む。"),
        ("明日は<a href=x>雨</a>で<b>寒</b>い。", "明日は雨で寒い。"),
        ("図書\n   館を建てる。", "図書館を建てる。"),
        ("New\n  York &amp; <i>Rome</i> &lt;3.", "New York & Rome <3."),
        ("一行目。<br>\n二行目。", "一行目。\n二行目。"),
        ("<pre>一行目。\n二行目。</pre>", "一行目。\n二行目。"),
        pytest.param("<span>" * 1500 + "深い。", "深い。", id="deep"),
        ("", ""),
    ],
)
def test_text_as_a_browser_shows_it(extract, html, text):
    assert extract(html) == (None, [text])


def test_a_page_of_equal_posts_keeps_them_all(extract):
    assert extract(f"<article>{ARTICLE}</article>" * 2)[1] == PARAGRAPHS * 2


@pytest.mark.parametrize("declared", ["Shift_JIS", "utf-8"])
def test_the_declared_charset_may_be_wrong(extract, declared):
    assert extract(f'<meta charset="{declared}">{ARTICLE}', encoding="cp932")[1] == PARAGRAPHS


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_markdown(extract, line_end):
    source = """\
# 図書館の話

市は**「新館」**を[来春](https://example.com/a.b)に*建てる*。![写真](a.png)
`make` で<ruby>作<rt>つく</rt></ruby>る。

## 予定

- 設計を終える。
- 工事を始める。

```python
print("コード。")
```

> 楽しみだ。
"""
    expected = ["市は「新館」を来春に建てる。\nmake で作る。", "予定", "設計を終える。"]
    expected += ["工事を始める。", "楽しみだ。"]
    assert extract(source.replace("\n", line_end), "md") == ("図書館の話", expected)


def test_front_matter(extract):
    assert extract('---\ndate: 1\ntitle: "題"\n---\n\n文。\n', "md") == ("題", ["文。"])
    assert extract("---\n一。\n\n---\n二。\n", "md") == (None, ["一。", "二。"])


@pytest.mark.parametrize(("suffix", "opener"), [("html", "<div>"), ("md", ">")])
def test_absurd_nesting_is_refused_rather_than_slow_or_cut(extract, suffix, opener):
    with pytest.raises(LimitError, match="nested"):
        extract(opener * 100_000 + "文。", suffix)


@pytest.mark.parametrize(
    "text",
    [
        "フォームでは<select>タグを使う。",
        "<script>は最後に置く。",
        "<style と書き始める。",
        "<!-- で注釈を始める。",
        "<?php で始める。",
        "List<String>とMap<K, V>とBox<B>を返す。",
        "<name>太郎</name>と<input>と</div>を書く。",
        "まず<script>で開く。\n\n中身を書く。\n\n最後に</script>で閉じる。",
        "~副題~ は10~20字だ。",
    ],
)
def test_what_only_looks_like_markup_stays_text(extract, text):
    source = f"{text}\n\n**次**だ。\n\n```html\n</script></select>\n```\n\n`</select>`で終わる。"
    assert extract(source, "md")[1] == [*text.split("\n\n"), "次だ。", "</select>で終わる。"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<script>\nif (a<b) c()\n\n</script>\n\n文。<!-- <b>注 -->", ["文。"]),
        ("<details>\n<summary>題</summary>\n\n*文*。\n\n</details>", ["題", "文。"]),
        ("<ul><li>一。<li><ruby>二<rt>に</ruby>。</ul>", ["一。", "二。"]),
        ('一。<br>\n二。  \n三。<img src="a.png">', ["一。\n二。\n三。"]),
        (
            "<https://example.com> と[図](<a b>)と\\<b>だ。",
            ["https://example.com と図と<b>だ。"],
        ),
        ("| 一 | 二 |\n|-|-|\n| 三 | `<b>` |", ["一", "二", "三", "<b>"]),
    ],
)
def test_real_markup_in_markdown(extract, source, expected):
    assert extract(source, "md")[1] == expected


PROSE = "首相は必要だと述べた。"


@pytest.mark.parametrize("wrapper", ["article", "div"])
@pytest.mark.parametrize(
    ("part", "is_kept"),
    [
        (f'<section id="social-security"><p>{PROSE}</p></section>', True),
        (f'<section id="market-share"><p>{PROSE}</p></section>', True),
        (f'<div class="side-effects">{PROSE}</div>', True),
        (f'<p class="comment">{PROSE}</p>', True),
        (f'<div class="comment">{PROSE}</div>', True),
        ('<section class="comment-section"><p>同感です。</p></section>', False),
        ('<div id="comment"><p>同感です。</p><form>名前</form></div>', False),
        ('<div class="c-shareButtons">共有してください。</div>', False),
        ('<div class="share">共有しよう。<p><a href=x>X</a><a href=y>LINE</a></div>', False),
        ('<div class="theme-share">シェアする</div>', False),
    ],
)
def test_a_name_alone_does_not_cost_prose(extract, wrapper, part, is_kept):
    page = f"<{wrapper}><h1>題</h1>{ARTICLE}{part}</{wrapper}>"
    assert extract(page)[1] == PARAGRAPHS + [PROSE] * is_kept


@pytest.mark.parametrize("header", ["header", 'div class="entry-header"'])
@pytest.mark.parametrize("body", ["div", 'div itemprop="articleBody"'])
def test_the_lead_in_an_articles_header(extract, header, body):
    page = (
        f"<header><p>町の話題を届けます。</p></header><article><{header}><h1>題</h1>"
        f"<time>1月2日</time><p>社会部</p><p>{PROSE}</p></{header.split()[0]}>"
        f"<{body}>{ARTICLE}</div></article>"
    )
    assert extract(page) == ("題", [PROSE, *PARAGRAPHS])


@pytest.mark.parametrize("content", [f"<article>{ARTICLE}</article>", ARTICLE])
@pytest.mark.parametrize("modal", ['role="dialog"', 'class="modal"'])
def test_a_page_saved_with_a_modal_open(extract, content, modal):
    page = (
        f'<div id="app" aria-hidden="true">{content}<i aria-hidden="true">star</i></div>'
        f"<div {modal}><p>会員登録をお願いします。</p></div>"
    )
    assert extract(page)[1] == PARAGRAPHS


@pytest.mark.parametrize(
    ("title", "body"),
    [
        ("増税 | 町の新聞", "<h1>町の新聞</h1><h2>増税</h2>"),
        ("増税 | 町の新聞", "<main><h1>町の新聞</h1><article><h2>増税</h2>"),
        ("町の新聞 | 増税", "<h1>町の新聞</h1><article><h1>増税</h1>"),
        ("町の新聞 | 増税", '<h1><a href="/">町の新聞</a></h1><h2>増税</h2>'),
        ("町の新聞", "<h1>町の新聞</h1><article><h1>増税</h1><h2>町</h2>"),
    ],
)
def test_the_title_is_not_the_sites_name(extract, title, body):
    assert extract(f"<title>{title}</title>{body}{ARTICLE}")[0] == "増税"


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("参加費は~~1000~~800円だ。", "参加費は800円だ。"),
        ("会場は~~「本館」~~新館で、~~10~20~~30人だ。", "会場は新館で、30人だ。"),
        ("~~旧**案**は\n廃止だ。~~新案だ。", "新案だ。"),
        ("`~~a~~`と書く。すごい~~！楽しい~~！", "~~a~~と書く。すごい~~！楽しい~~！"),
        ("`[^a-z]`と[^0-9]を使う。", "[^a-z]と[^0-9]を使う。"),
        ("- [x] 済んだ。", "済んだ。"),
        ("> [!WARNING]\n> 危ない。", "危ない。"),
        (":::note warn\n危ない。\n:::", "危ない。"),
        ("縄を![摑](g.png)む。", "縄を摑む。"),
        ("<p>と`<b>`で書く。", "<p>と<b>で書く。"),
    ],
)
def test_marks_in_markdown(extract, source, text):
    assert extract(source, "md")[1] == [text]


@pytest.mark.parametrize(
    "front",
    [
        "---\n作成者: 総務課\ntitle: >-\n  速報: 台風\n---",
        "---\n# 下書き\ntitle: '速報: 台風' # 仮\ntags:\n  - 天気\n...",
        "---\ntitle: 速報: 台風\n---",
        '+++\n# 下書き\n"作成者" = "総務課"\ntitle = "速報: 台風"\n+++',
    ],
)
def test_front_matter_of_any_form(extract, front):
    assert extract(f"{front}\n文。", "md") == ("速報: 台風", ["文。"])


def test_markup_gives_the_kinds(blocks_in):
    source = "文[^1]。\n\n## 節\n\n- 一\n\n  続き\n\n> 引用\n\n> [!TIP]\n> 助言\n\n[^1]: 注。"
    expected = [
        "文。",
        "heading: 節",
        "item: 一",
        "item: 続き",
        "quote: 引用",
        "助言",
        "other: 注。",
    ]
    assert blocks_in("a.md", source) == expected
    page = "<h3>節</h3><ol><li>一</ol><blockquote><p>引用</blockquote>文。<br><br>次。"
    assert blocks_in("a.html", page) == ["heading: 節", "item: 一", "quote: 引用", "文。", "次。"]


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<s>1</s><strike>2</strike><del>3</del>4円", "4円"),
        ('<span style="text-decoration: line-through">1</span>4円', "4円"),
        ('述べた<sup><a href="#n1">1</a></sup>。2m<sup>2</sup>だ。', "述べた。2m2だ。"),
        ('<img alt="髙">橋さん<img alt="写真">と宮<img alt="崎">さん', "髙橋さんと宮崎さん"),
        ('<img alt="新">お知らせ', "お知らせ"),
        ('縄を<img alt="※(「てへん＋國」、第3水準1-84-89)">む', "縄を摑む"),
        ('<span class="tooltip">税<span class="tooltiptext">説明</span></span>だ。', "税だ。"),
        ('<span class="tooltip">税</span><span role="tooltip">説明。</span>だ。', "税だ。"),
        ('税<span class="tooltip">説明です。</span>だ。', "税だ。"),
        ("한국어\n문장", "한국어 문장"),
    ],
)
def test_marks_in_html(extract, html, text):
    assert extract(html)[1] == [text]


@pytest.mark.parametrize(
    ("part", "is_kept"),
    [
        ('<div class="cookie-notice"><p>Cookieの使用に同意してください。</p></div>', False),
        ("<p>当サイトでは利便性のためにクッキーを使用しています。</p>", False),
        ('<div class="paywall"><p>続きは購読すると読めます。</p></div>', False),
        ("<p>この記事は有料会員限定です。</p><p>残り1,200文字</p>", False),
        (f'<p class="paywall">{PROSE}</p>', True),
        (f'<div class="cookie">{PROSE}</div>', True),
        (f'<div class="left-side"><p>{PROSE}</p></div>', True),
    ],
)
def test_notices_go_and_what_they_guard_stays(extract, part, is_kept):
    assert extract(f"<article>{ARTICLE}{part}</article>")[1] == PARAGRAPHS + [PROSE] * is_kept


def test_every_body_of_an_article(extract):
    page = f'<div itemprop="articleBody">{ARTICLE}</div>広告<p itemprop="articleBody">{PROSE}'
    assert extract(page)[1] == [*PARAGRAPHS, PROSE]


def test_a_teaser_does_not_displace_the_post(extract):
    assert extract(f"<div>{ARTICLE}</div><article>{PROSE * 9}</article>")[1][:2] == PARAGRAPHS


def test_beside_the_core_sections_stay_and_links_go(extract):
    page = (
        f"<div><h1>題</h1><p>1月2日</p><p>{PROSE}</p><li>来春に開館</li><a href=x>共有</a></div>"
        f"<div>{ARTICLE * 9}</div><div><a href=x>市の計画</a>に沿う。</div>"
        "<div><h2>日程</h2><ul><li>四月に着工</ul></div><div><p>以上です。</p></div>"
        "<div><p><a href=a>駅が新しくなって便利になる</a></p><p>駅の話です。</p></div>"
    )
    assert extract(page)[1] == [
        PROSE,
        "来春に開館",
        *PARAGRAPHS * 9,
        "市の計画に沿う。",
        "日程",
        "四月に着工",
        "以上です。",
    ]


def test_xhtml_and_a_pixel_in_the_head(extract):
    head = '<head><noscript><img src="t"/></noscript><title>題</title><script src="a"/></head>'
    page = f'<?xml version="1.0"?><html>{head}<body><textarea/>{ARTICLE}</body></html>'
    assert extract(page) == ("題", PARAGRAPHS)


@pytest.mark.parametrize(
    ("declared", "data", "text"),
    [
        ("iso-8859-1", "It’s café".encode("cp1252"), "It’s café"),
        ("koi8-r", "Да".encode("koi8-r"), "Да"),
        ("x-sjis", "①髙橋".encode("cp932"), "①髙橋"),
        ("euc-jp", b"\xfc\xe2\xb6\xb6", "髙橋"),
        ("shift_jis", "保存し直した".encode(), "保存し直した"),
        ("iso-8859-1", "保存し直した".encode(), "保存し直した"),
        ("shift_jis", "文。<nav>人気".encode("cp932")[:-1] + b"</nav>", "文。"),
        ("utf-8", "文。<nav>人気".encode()[:-1] + b"</nav>", "文。"),
    ],
)
@pytest.mark.parametrize("name", ["a.html", "a.txt"])
def test_a_page_is_decoded_as_by_a_browser(read_file, name, declared, data, text):
    assert read_file(name, f'<html><meta charset="{declared}">'.encode() + data).text == text


def test_a_given_encoding_wins_or_is_refused(read_file):
    page = b'<meta charset="windows-1252">' + ARTICLE.encode("euc-jp")
    assert read_file("a.html", page, encoding="euc-jp").text.split() == PARAGRAPHS
    with pytest.raises(InputError, match="not valid utf-8"):
        read_file("a.html", page, encoding="utf-8")


@pytest.mark.parametrize(
    "tag", ["<div/>", "<svg><div/>", "<rt>", "<li><dd>", "<span><div></span></div>"]
)
def test_tags_that_pile_up_are_refused(extract, tag):
    with pytest.raises(LimitError, match="nested"):
        extract(tag * 60_000)


@pytest.mark.parametrize("tag", ["<option>", "<li>", "<p><b></b>", "<svg><path/></svg>"])
def test_tags_that_need_no_end_are_read(extract, tag):
    assert extract(ARTICLE + tag * 12_000)[1] == PARAGRAPHS


def test_a_script_too_deep_to_hold_its_text_is_not_read_as_prose(extract):
    with pytest.raises(LimitError, match="<script> is nested"):
        extract("<font>" * 600 + "<script>code</script>")


def test_real_pages_are_read_as_well_as_by_trafilatura(shared):
    def grams(text):
        text = "".join(text.split())
        return Counter(text[i : i + 5] for i in range(len(text) - 4))

    def f1(page):
        (record,) = read(shared / "data/pages" / page["file"])
        found, right = grams(record.text), grams(page["article"])
        return 2 * (found & right).total() / (found.total() + right.total())

    with gzip.open(shared / "data/pages.jsonl.gz") as lines:
        assert mean(f1(json.loads(line)) for line in lines) >= 0.935


def test_unclosed_tags_count_for_each_paragraph(extract):
    unclosed = "<p>" + "".join(f"<b id={n}>" for n in range(400))
    assert extract(unclosed + "<p>文。" * 100)[1] == ["文。"] * 100
    with pytest.raises(LimitError, match="500,000 tags"):
        extract(unclosed + "<p>文。" * 40_000)


def test_cdata_is_text_in_xhtml(read_file):
    assert read_file("a.xhtml", "<p><![CDATA[型は<T>です。]]></p>").text == "型は<T>です。"
