import textwrap
from importlib import import_module

import pytest
from sumy.nlp import tokenizers
from sumy.nlp.stemmers import Stemmer
from sumy.parsers import html, plaintext
from sumy.utils import ItemsCount, get_stop_words

import bassui
from bassui import InputError, OptionError
from bassui.integrations.sumy import PlaintextParser, Summarizer, Tokenizer
from support import EXAMPLES, generate_articles

BUS = (EXAMPLES / "articles" / "bus.txt").read_text(encoding="utf-8")
TWENTY = generate_articles(1, 20)[0].replace("\n", "\n\n")  # sumy joins adjacent lines
REPORT = """\
月次報告

■売上
今月の売上は先月より一割増えた。新製品の売上が伸びたためだ。来月も同じ伸びを見込む。

■課題
配送の苦情が増えている。倉庫の人手が足りていない。倉庫からの出荷が二日遅れている。
"""
PARSERS = [plaintext.PlaintextParser, PlaintextParser]


def parse(text, parser=plaintext.PlaintextParser, tokenizer=None):
    return parser.from_string(text, tokenizer or Tokenizer("japanese")).document


def texts(sentences):
    return list(map(str, sentences))


def chosen(text, *method, **options):
    return [sentence.text for sentence in bassui.summarize(text, *method, **options).sentences]


def test_the_tokenizer_returns_tuples_and_loses_nothing():
    tokenizer = Tokenizer()
    assert tokenizer.to_sentences("題\n\n「雨だ。帰る」と山田 太郎。　最後") == (
        "題",
        "「雨だ。帰る」と山田 太郎。",
        "最後",
    )
    assert tokenizer.to_words("ＡＩが雨を予測した。") == (
        "ai",
        "が",
        "雨",
        "を",
        "予測",
        "し",
        "た",
    )
    assert tokenizer.to_sentences(" ") == tokenizer.to_words("") == ()


@pytest.mark.parametrize("parser", PARSERS)
def test_wrapped_lines_get_no_spaces(parser):
    paragraphs = TWENTY.split("\n")
    wrapped = "\n\n".join(textwrap.fill(paragraph, 35) for paragraph in paragraphs)
    assert texts(parse(wrapped, parser).sentences) == bassui.split(TWENTY).texts


def test_our_parser_keeps_lines_apart_and_finds_the_title():
    document = parse(
        "新駅が開業\n\n■概要\nNHKによると、利用者は多い。\nQ&A\n駅は広い。", PlaintextParser
    )
    assert texts(document.headings) == ["新駅が開業"]
    assert texts(document.sentences) == [
        "■概要",
        "NHKによると、利用者は多い。",
        "Q&A",
        "駅は広い。",
    ]


@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize("method", ["mmr", "dbs", "lead"])
@pytest.mark.parametrize("text", [BUS, TWENTY], ids=["titled", "untitled"])
def test_it_returns_sumys_own_sentences_as_bassui_chooses_them(parser, method, text):
    document = parse(text, parser)
    summarizer = Summarizer(Stemmer("japanese"), method=method)
    summarizer.stop_words = get_stop_words("japanese")
    result = summarizer(document, 3)
    assert isinstance(result, tuple)
    assert texts(result) == chosen(text, method)
    assert {id(sentence) for sentence in result} <= set(map(id, document.sentences))


def test_headings_and_lists_from_sumys_parser_come_last():
    text = "NEWS\n雨が降った。\n\n関連記事\n\n・台風と豪雨と洪水の記録と対策\n\n風が吹いた。"
    document = parse(text)
    assert texts(document.headings) == ["NEWS"]
    assert texts(Summarizer(method="dbs")(document, 2)) == ["雨が降った。", "風が吹いた。"]


@pytest.mark.parametrize(
    "count", [0, 1, 5, 99, 2.0, "4", "1%", "20%", "100%", ItemsCount("35%"), ItemsCount(2)]
)
def test_a_count_means_what_it_means_to_sumy(count):
    document = parse(TWENTY)
    size = len(import_module("sumy.summarizers.luhn").LuhnSummarizer()(document, count))
    expected = chosen(TWENTY, "dbs", sentences=size) if size else []
    assert texts(Summarizer(method="dbs")(document, count)) == expected


def test_a_callable_chooses_from_the_ranking():
    document, ranking = parse(BUS), bassui.summarize(BUS).ranking
    seen = []

    def second_and_third(infos):
        seen.extend(infos)
        return infos[1:3]

    result = Summarizer()(document, second_and_third)
    assert texts(result) == [s.text for s in sorted(ranking[1:3], key=lambda s: s.index)]
    assert [str(info.sentence) for info in seen[:-1]] == [s.text for s in ranking]
    assert [info.rating for info in seen[:-1]] == [s.score for s in ranking]
    assert Summarizer()(document, lambda infos: infos) == document.sentences


def test_equal_sentences_stay_apart():
    document = parse("雨が降る。風が吹く。雨が降る。雪が積もる。")
    assert texts(Summarizer()(document, 3)) == ["雨が降る。", "風が吹く。", "雪が積もる。"]
    assert list(map(id, Summarizer()(document, 4))) == list(map(id, document.sentences))


@pytest.mark.parametrize("count", [3, "20%", lambda infos: infos])
@pytest.mark.parametrize("parser", PARSERS)
def test_an_empty_document(parser, count):
    assert Summarizer()(parse("", parser), count) == ()


def test_documents_from_sumys_tokenizer_and_html_parser():
    document = parse(TWENTY, tokenizer=tokenizers.Tokenizer("japanese"))
    assert texts(Summarizer()(document, 3)) == chosen(TWENTY)
    page = (
        "<meta charset=utf-8><div><h1>題</h1><p>" + TWENTY.replace("\n\n", "</p><p>") + "</p></div>"
    )
    document = html.HtmlParser.from_string(page, None, Tokenizer()).document
    assert texts(Summarizer()(document, 3)) == chosen(TWENTY, title="題")


@pytest.mark.filterwarnings("ignore:Number of words")
@pytest.mark.parametrize("parser", PARSERS)
@pytest.mark.parametrize(
    "name", ["kl.KL", "lex_rank.LexRank", "lsa.Lsa", "luhn.Luhn", "text_rank.TextRank"]
)
def test_sumys_summarizers_run_on_our_words(parser, name):
    module, kind = name.split(".")
    summarizer = getattr(import_module(f"sumy.summarizers.{module}"), f"{kind}Summarizer")()
    result = texts(summarizer(parse(TWENTY, parser), 3))
    assert len(result) == 3
    assert set(result) <= set(bassui.split(TWENTY).texts)


def test_mistakes_are_named():
    with pytest.raises(OptionError, match="method="):
        Summarizer("dbs")
    with pytest.raises(InputError, match="document"):
        Summarizer()(BUS, 3)
    with pytest.raises(OptionError, match="20%"):
        Summarizer()(parse(BUS), "some")


@pytest.mark.parametrize(
    "options",
    [{"by_section": True}, {"chars": 60}, {"query": "倉庫"}, {"segmenter": "mecab"}],
    ids=str,
)
def test_options_choose_what_summarize_does(options):
    document = parse(REPORT, PlaintextParser)
    assert texts(Summarizer(**options)(document, 2)) == chosen(REPORT, sentences=2, **options)


def test_a_share_or_a_callable_holds_for_each_section():
    document, summarizer = parse(REPORT, PlaintextParser), Summarizer(by_section=True)
    expected = chosen(REPORT, sentences=1, by_section=True)
    assert len(expected) == 2
    assert texts(summarizer(document, "34%")) == expected
    assert texts(summarizer(document, lambda infos: infos[:1])) == expected


def test_a_sentence_past_chars_is_cut_or_passed_over():
    document = parse(REPORT, PlaintextParser)
    (cut,) = Summarizer(chars=10, truncate=True)(document, "100%")
    assert str(cut) == str(bassui.summarize(REPORT, chars=10, truncate=True))
    assert cut.words
    assert Summarizer(chars=2)(document, "100%") == ()
    with pytest.raises(OptionError, match="with chars"):
        Summarizer(chars=10)(document, lambda infos: infos)
