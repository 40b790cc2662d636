import pickle
import unicodedata

import fugashi
import pytest
import regex
import unidic_lite
from hypothesis import assume, given
from hypothesis import strategies as st

from bassui import Document, OptionError, split, tokenize
from bassui.text.spelling import respell
from bassui.words import mecab
from bassui.words._scanner import is_safe_for_mecab
from bassui.words._vocabulary import Vocabulary
from bassui.words.words import Words
from support import EXAMPLES

TAGGER = fugashi.Tagger(f"-r {unidic_lite.DICDIR}/mecabrc -d {unidic_lite.DICDIR}")
each_segmenter = pytest.mark.parametrize("segmenter", ["native", "mecab"])


def words_of(*sentences, segmenter="mecab"):
    return Words.of_sentences(list(sentences), segmenter).to_lists()


def folded(tokens):
    kept = [token for token in tokens if any(char.isalnum() for char in token)]
    return [unicodedata.normalize("NFKC", token).casefold() for token in kept]


@pytest.mark.parametrize("path", sorted((EXAMPLES / "articles").iterdir()), ids=lambda p: p.name)
def test_words_are_mecabs_tokens(path):
    sentences = split(path.read_text(encoding="utf-8")).texts
    assert words_of(*sentences) == [folded(n.surface for n in TAGGER(s)) for s in sentences]


@given(
    st.text("あがのアーヴ漢字𠮷aZéßİΣ１Ａ9①㈱℃ 　\t\r、。「」😀\u0301가\u1100\u1161", max_size=40)
)
def test_any_mixture_is_mecabs_tokens(text):
    text = "犬" + text
    assume(respell(text) == text)
    assert words_of(text) == [folded(node.surface for node in TAGGER(text))]


@each_segmenter
def test_width_and_case_are_folded(segmenter):
    assert tokenize("ＡＩとAIとai。ß㍿と", segmenter) == ["ai", "と", "ai", "と", "ai", "ss", "と"]


def test_an_unknown_segmenter_is_refused():
    with pytest.raises(OptionError, match="native"):
        tokenize("犬", "sudachi")


def test_ids_follow_first_occurrence():
    words = Words.of_sentences(["犬と猫。", "……", "猫と犬。"])
    assert (words.ids.tolist(), words.starts.tolist()) == ([0, 1, 2, 2, 1, 0], [0, 3, 3, 6])


@pytest.mark.parametrize(
    "trap",
    ["\0", "\ud800", " " * 65_535, " " * 100_000, "a1" * 150_000, "ア" * 100_000, "　" * 100_000],
    ids=["NUL", "surrogate", "64K spaces", "spaces", "cost overflow", "katakana", "wide spaces"],
)
@each_segmenter
def test_nothing_is_lost_after_a_trap(trap, segmenter):
    (words,) = words_of(f"犬{trap}。猫が走る", segmenter=segmenter)
    assert "".join(words) == "犬" + "".join(filter(str.isalnum, trap)) + "猫が走る"


def test_a_long_sentence_is_cut_between_words():
    assert set(words_of("東京の天気は、" * 1000)[0]) == {"東京", "の", "天気", "は"}


def test_the_quick_check_agrees_with_the_guard():
    for char in map(chr, range(0x10000)):
        assert not is_safe_for_mecab("か" + char) or mecab.safe_pieces("か" + char) == ["か" + char]
    assert not is_safe_for_mecab("あ" * (mecab.MAX_PIECE + 1))


@pytest.mark.parametrize(
    "text",
    [
        "Don't pay $1,000.50 (or 3.14%) in the U.S.A., e-mail a_b@example.com: it’s 10:30; OK?",
        "Die Straße heißt so, naïve Cafe\u0301s. ΟΔΟΣ Привет, мир!",
        "وُلِدَ بيتهوفن عام ١٧٧٠، في مدينة بون؟",
        "नमस्ते दुनिया। 안녕하세요 세계",
    ],
)
def test_other_languages_are_cut_at_unicode_word_boundaries(text):
    assert words_of(text) == [folded(regex.split(r"(?wV1)\b", text))]


def test_callers_words_are_folded_and_symbols_dropped():
    document = Document.from_paragraphs([["a", "b"]], words=[["ＡＩ", "。", "New York"], []])
    assert Words.of_document(document).to_lists() == [["ai", "new york"], []]


@given(st.lists(st.text(st.sampled_from("\0ab犬\U0010ffff\ud800"), max_size=6), max_size=80))
def test_a_vocabulary_behaves_as_a_dict(words):
    expected = {}
    ids = [expected.setdefault(word, len(expected)) for word in words]
    vocabulary = Vocabulary()
    assert vocabulary.add_words(words).tolist() == ids
    copy = pickle.loads(pickle.dumps(vocabulary))
    assert copy.to_list() == list(expected)
    assert copy.find_all(vocabulary).tolist() == list(range(len(expected)))
    assert Vocabulary().find_all(vocabulary).tolist() == [-1] * len(expected)


def test_a_million_combining_marks_do_not_stall():
    (words,) = words_of("A" + "\u0316\u0301" * 500_000 + " end")
    assert (len(words[0]), words[1:]) == (1_000_000, ["end"])


def test_a_damaged_pickle_of_a_vocabulary_is_refused():
    vocabulary = Vocabulary()
    vocabulary.add_words(["犬", "longer"])
    words, chars = vocabulary.__reduce__()[2]
    for state in [(words, chars[:-4]), (bytes(8) + words[8:], chars), (b"\1" * 16, chars)]:
        with pytest.raises(ValueError, match="damaged"):
            Vocabulary().__setstate__(state)
    with pytest.raises(MemoryError):
        Vocabulary(2**63 - 2)
