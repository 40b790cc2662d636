"""The default method on tickets, mail, reviews, minutes, speech and notices."""

import re
from pathlib import Path

import numpy as np
import pytest

import bassui
from support import json_lines


def marked_cases():
    content = Path(__file__).with_name("workplace.txt").read_text(encoding="utf-8")
    for count, text in re.findall(r"^== \w+ (\d)\n(.*?)(?=^==|\Z)", content, re.M | re.S):
        yield {
            "text": re.sub("[《》〔〕]", "", text),
            "sentences": int(count),
            "key": re.findall("《(.*?)》", text),
            "noise": re.findall("〔(.*?)〕", text),
        }


def check(cases):
    found = []
    for case in cases:
        summary = str(bassui.summarize(case["text"], sentences=case["sentences"]))
        found.append([any(part in summary for part in case[kind]) for kind in ("key", "noise")])
    has_point, has_noise = np.mean(found, axis=0)
    assert has_point >= 0.85
    assert has_noise <= 0.15


def test_the_point_wins_over_the_courtesies():
    check(marked_cases())


def test_so_it_does_in_the_shared_cases(shared):
    check(json_lines((shared / "cases/workplace.jsonl").read_bytes()))


BACKGROUND = [
    "先月の十日に駅前の店で冬物のコートと手袋を選び、三日後に自宅で受け取りました。",
    "箱を開けてみると、紺色ではなく明るい茶色のコートが入っていて驚きました。",
]


@pytest.mark.parametrize("place", range(3))
@pytest.mark.parametrize("point", ["返金してください。", "会議は中止です。"])
def test_a_short_point_is_no_scrap(point, place):
    text = "".join([*BACKGROUND[:place], point, *BACKGROUND[place:]])
    assert str(bassui.summarize(text, chars=20)) == point
    assert point in str(bassui.summarize(text, chars=60))


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("法務の西田です。", "何か必要な情報があればおっしゃってください。"),
        ("毎月楽しみに拝読しております。", "くれぐれも無理はなさらないでください。"),
    ],
)
def test_a_courtesy_is_known_by_its_parts(opening, closing):
    body = "監査の日程が三月八日に前倒しになりました。資料は八割そろっています。"
    text = f"お疲れさまです。{opening}{body}{closing}"
    assert str(bassui.summarize(text, sentences=2)) == body
