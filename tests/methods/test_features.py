import pytest

import bassui
from bassui.methods.analysis import Analysis
from bassui.methods.features import sentence_features


def test_features_worked_by_hand():
    paragraphs = [
        ["雨が降った。", "道は川だ。", "本当か。"],
        ["明日の予定。"],
        ["「帰る」", "雨がやむ。"],
    ]
    table = sentence_features(bassui.Document.from_paragraphs(paragraphs))
    assert table.tolist() == [
        [0.0, 0.0, 0.0, 30, 6, 2],
        [0.2, 0.0, 0.5, 30, 5, 3],
        [0.4, 0.0, 1.0, 30, 4, 6],
        [0.6, 0.5, 0.0, 30, 6, 4],
        [0.8, 1.0, 0.0, 30, 4, 5],
        [1.0, 1.0, 1.0, 30, 5, 1],
    ]


def test_one_sentence_and_none():
    assert sentence_features(bassui.split("It rained.")).tolist() == [[0, 0, 0, 10, 10, 0]]
    assert sentence_features(bassui.split("")).shape == (0, 6)


@pytest.mark.parametrize("line_end", ["\r\n", "\n\n", "\n　"])
def test_layout_between_paragraphs_changes_nothing(line_end):
    text = "雨が降った。道は川だ。\n明日の予定。\n雨がやむ。"
    expected = sentence_features(bassui.split(text))
    assert (sentence_features(bassui.split(text.replace("\n", line_end))) == expected).all()


def test_an_analysis_keeps_its_features():
    analysis = Analysis(bassui.split("雨が降った。"))
    assert analysis.features is analysis.features
