"""What part a word can play in a compound noun, as MeCab says when it is shown the word alone."""

import functools
import re
from enum import IntEnum

from bassui.methods.english import COMMON_WORDS
from bassui.text.spelling import HIRAGANA
from bassui.words.mecab import parser


class Part(IntEnum):
    NONE = 0
    NOUN = 1
    STEM = 2
    """A noun or a verb, as the next word decides: 読み取りが, but 読み取ります."""
    PREFIX = 3
    SUFFIX = 4
    ADVERBIAL = 5
    """It may end a compound (待ち時間), but before one it is an adverb (今回新製品を)."""
    DATE = 6
    """With a number it is an adverb."""
    ORDINAL = 7
    """With a number it ends a name: 台風19号."""
    NUMBER = 8
    PARTICLE = 9
    """It follows a noun."""
    PREDICATE = 10
    """It makes a verb or an adjective of the noun before it."""


_LISTS = {
    Part.PARTICLE: "の を が は も に で と や へ から まで など より だ です でし しか だけ とも",
    Part.PREDICATE: """
        する し さ せ す すれ しよう でき できる できれ 出来 出来る な いたし 致し すぎ すぎる
    """,
    Part.DATE: "年 月 日 分 秒 度",
    Part.ORDINAL: "号 世 条",
    # What clings to a name and is no part of it, and what MeCab may take for a noun.
    Part.NONE: """
        各 本 同 約 計 当 御 等 ら たち 達 ごと 毎 氏 さん 様 さま くん ちゃん 殿 各位 頃 ごろ
        以上 以下 以外 以降 以前 以来 自体 同士 向け 済み 付き 目 後 時 中 上 内 場合 事 際 為 他 何
        こと もの ため とき ところ よう ほう はず わけ まま うち ほか たび つもり とおり あと いま
        もと なか みたい 見 来 得 出 寝 居 似 経 ませ まし たい ない なり あり おり いい
        弊社 当社 御社 貴社 当店 当方 世話 至急 早急
    """,
}
LISTED = {word: part for part, words in _LISTS.items() for word in words.split()}
# The first match with MeCab's part of speech gives the part.
_PARTS = {
    "名詞,数詞": Part.NUMBER,
    "名詞,普通名詞,副詞可能": Part.ADVERBIAL,
    "名詞,(普通|固有)名詞": Part.NOUN,
    "接頭辞|形状詞,一般": Part.PREFIX,  # 静か names nothing, but 可用 opens 可用性
    "接尾辞,(名詞的|形状詞的)": Part.SUFFIX,
}
_STEM = re.compile(".*[いきぎしじちびみりえけげせてでねべめれ]")
_HIRAGANA = re.compile(f"[{HIRAGANA}ー]+")
# Of a verb, or of speech.
_SCRAP = re.compile(f"[{HIRAGANA}][くぐすつぬむる]?|[ーっんぁぃぅぇぉゃゅょ].*|.*っ")
_FORMAT = ("-O", "", "-F", "%f[0],%f[1],%f[2]\\n", "-E", "")
_LONGEST_WORD = 20
_ENGLISH_VERB = re.compile("[a-z]{2,}[a-df-z]ed|[a-z]{2,}[^bp]ly")


def part_of_japanese(word: str) -> int:
    """`word` is folded, and opens with a kanji or a hiragana."""
    if word in LISTED:
        return LISTED[word]
    if len(word) > _LONGEST_WORD or _SCRAP.fullmatch(word):
        return Part.NONE
    # Before の, a word is read as a noun if it can be one.
    parts = _parts(f"{word}の")[:-1] or [Part.NONE]
    if parts[0] == Part.NUMBER and len(parts) > 1:
        return Part.PREFIX
    if not _HIRAGANA.search(word):
        return Part.NOUN if len(parts) > 1 or (len(word) == 1 and not parts[0]) else parts[0]
    if _STEM.fullmatch(word):
        return Part.STEM if parts[-1] == Part.NOUN else parts[-1]
    return parts[-1] if _parts(word) == parts else Part.NONE


def _parts(text: str) -> list[Part]:
    return list(map(_part_of_tag, parser(*_FORMAT)(text).split()))


@functools.cache
def _part_of_tag(tag: str) -> Part:
    return next((part for pattern, part in _PARTS.items() if re.match(pattern, tag)), Part.NONE)


def is_common_english(word: str) -> bool:
    return word in COMMON_WORDS or _ENGLISH_VERB.fullmatch(word) is not None
