"""Text as PDF, OCR and older tools spell it, respelled as people type it."""

import re
import unicodedata

# The letters of each script, for a pattern's character class. Marks such as ー and 々 are left out.
HIRAGANA, KATAKANA = "ぁ-ゖ", "ァ-ヺ"
KANJI = "\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"

# A font has one glyph for a kanji and its radical, and a PDF often names the radical. NFKC covers
# only the Kangxi radicals, and gives four of those in a form that Japanese no longer uses.
RADICALS = {
    code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)
} | str.maketrans(
    "⼾⾭⿈⿊⺇⺊⺎⺒⺜⺝⺟⺠⺩⺬⺮⺼⺽⻁⻄⻆⻊⻑⻗⻘⻝⻞⻡⻣⻤⻨⻩⻫⻭⻯⻱⻲",
    "戸青黄黒几卜兀巳日月母民王示竹肉臼虎西角足長雨青食食首骨鬼麦黄斉歯竜龜亀",
)

# These are compiled on first use, since most runs need none.
_RADICAL = "[\u2e80-\u2fd5]"
_UNCOMPOSED_KANA = "[\u3041-\u30ff]?[\u3099\u309a\uff61-\uff9f]+"
_LETTER = f"[{HIRAGANA}\u3099-\u309e{KATAKANA}ー々{KANJI}]"
_SPACE = "[ \xa0\u3000]"
_SINGLES = rf"(?<!\w)\S(?:{_SPACE}\S(?!(?<=\w)\w)){{2,}}"
# Speech recognizers put a space between words, and a few in a row may have one character each.
_MAX_SINGLES_AMONG_WORDS = 5
# Kanji that are words alone, and that people list: 月 水 金 is three words, though 議 事 録 is not.
_LISTED = frozenset(
    "一二三四五六七八九十百千万甲乙丙丁優良可大中小高低上下左右前後内外表裏縦横東西南北"
    "年月日週時分秒火水木金土祝春夏秋冬朝昼夕晩夜晴曇雨雪風雷霧赤青黄緑白黒紫茶紺桃"
    "山川海空森林湖池島星花草松竹梅桜菊犬猫鳥魚虫馬牛豚鶏羊猿鹿熊兎狐狸虎蛇亀"
    "米麦豆芋肉卵貝塩酢油酒鍋皿箸目耳鼻口歯首肩腕手指胸腹腰膝足肌髪頭顔心体"
    "銀銅鉄石砂紙布糸革本机車船家駅店町村市区都道府県国人男女父母兄弟姉妹夫妻子孫衣食住"
)


def respell(text: str) -> str:
    """`text` with kanji for radicals, whole full-width kana, and no spacing between letters."""
    return re.sub(_SINGLES, _close_up, replace_radicals(compose_kana(text)))


def replace_radicals(text: str) -> str:
    return text.translate(RADICALS) if re.search(_RADICAL, text) else text


def compose_kana(text: str) -> str:
    return re.sub(_UNCOMPOSED_KANA, lambda kana: unicodedata.normalize("NFKC", kana[0]), text)


def _close_up(run: re.Match[str]) -> str:
    """A run of single characters, without its spaces if they are within words."""
    closed = run[0][::2]
    if not re.search(_LETTER * 2, closed) or _LISTED.issuperset(re.findall(_LETTER, closed)):
        return run[0]
    before = run.string[max(run.start() - 3, 0) : run.start()]
    after = run.string[run.end() : run.end() + 3]
    is_among_words = re.fullmatch(_LETTER * 2 + _SPACE, before) or re.fullmatch(
        _SPACE + _LETTER * 2, after
    )
    return run[0] if is_among_words and len(closed) <= _MAX_SINGLES_AMONG_WORDS else closed
