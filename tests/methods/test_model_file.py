import copy
import json
import math

import pytest

import bassui

# Files as version 1 defines them. Every later release must open these.
HEADER = {"format": "bassui-model", "version": 1, "options": {}, "training": None}
DECISION = HEADER | {
    "method": "dt",
    "tree": {
        "kind": "decision",
        "pruning": "mdl",
        "confidence": 0.25,
        "nodes": [
            {"counts": [12, 10], "feature": "LocSen", "threshold": 0.0},
            {"counts": [0, 6]},
            {"counts": [12, 4], "feature": "EndCue"},
            *[{"counts": c} for c in ([0, 0], [8, 0], [4, 4], [0, 0], [0, 0], [0, 0], [0, 0])],
        ],
    },
}
ALTERNATING = HEADER | {
    "method": "adtree",
    "tree": {
        "kind": "alternating",
        "rounds": 2,
        "root": -1.0,
        "rules": [
            {"parent": 0, "feature": "LocSen", "value": 0.1, "if_true": 2.0, "if_false": -0.5},
            {"parent": 2, "feature": "EndCue", "value": 2, "if_true": 1.0, "if_false": -0.25},
        ],
    },
}
TEXT = "雨が降った。風が吹く。川があふれた。明日の予定。"


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "model.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return bassui.load(path)

    return load


def changed(model, path, value):
    model = part = copy.deepcopy(model)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    return model


def paths_in(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield [key]
            yield from ([key, *rest] for rest in paths_in(value[key]))


def test_files_of_version_1_score_as_worked_by_hand(load):
    assert load(DECISION).summarize(TEXT).scores == pytest.approx([7 / 8, 1 / 10, 1 / 2, 5 / 18])
    assert load(ALTERNATING).summarize(TEXT).scores.tolist() == [1, -1.75, -0.5, -1.75]


def test_a_byte_order_mark_does_no_harm(load):
    assert str(load(json.dumps(DECISION).encode("utf-8-sig"))) == str(load(DECISION))


@pytest.mark.parametrize(
    ("model", "path", "value", "message"),
    [
        (DECISION, ["version"], 3, "upgrade bassui"),
        (DECISION, ["format"], "bassui-df", "its format is 'bassui-df'"),
        (DECISION, ["method"], "lead", "takes no model"),
        (DECISION, ["method"], "adtree", "AlternatingTree"),
        (DECISION, ["options"], {"tree": 1}, "no option 'tree'"),
        (DECISION, ["options"], {"candidates": 1}, "candidates must be"),
        (DECISION, ["tree", "nodes"], [], "one tree"),
        (DECISION, ["tree", "nodes"], DECISION["tree"]["nodes"][:-1], "one tree"),
        (DECISION, ["tree", "nodes"], DECISION["tree"]["nodes"][::-1], "one tree"),
        (DECISION, ["tree", "nodes", 0, "feature"], "Colour", "a feature must be"),
        (DECISION, ["tree", "nodes", 0, "threshold"], None, "needs a threshold"),
        (DECISION, ["tree", "nodes", 2, "threshold"], 1, "needs a threshold"),
        (DECISION, ["tree", "nodes", 1, "counts"], [0, 7], "not the sum"),
        (ALTERNATING, ["tree", "rules", 1, "parent"], 3, "no earlier rule"),
        (ALTERNATING, ["tree", "rules", 1, "value"], 7, "unknown value"),
        (ALTERNATING, ["tree", "rules", 0, "if_true"], 1e308, "too large"),
    ],
)
def test_a_faulty_model_names_its_fault(load, model, path, value, message):
    with pytest.raises(bassui.InputError, match=f"model.json.*{message}"):
        load(changed(model, path, value))


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b"{}", b"\x80\x04pickle", json.dumps(DECISION).encode()[:-9], b'{"a":' * 100_000],
    ids=["empty", "list", "foreign", "binary", "cut short", "deep"],
)
def test_other_files_are_refused(load, content):
    with pytest.raises(bassui.InputError, match="not a model, or is damaged"):
        load(content)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(bassui.InputError, match="cannot read the model"):
        bassui.load(tmp_path / "absent.json")


@pytest.mark.parametrize("model", [DECISION, ALTERNATING])
def test_any_one_change_is_refused_or_leaves_a_working_model(load, model):
    for path in paths_in(model):
        for value in (None, -1, 0, 5, 2**31 - 1, 2**70, 0.5, 1e308, "EndCue", "LenSen", [], {}):
            try:
                loaded = load(changed(model, path, value))
            except bassui.InputError:
                continue
            assert all(map(math.isfinite, loaded.summarize(TEXT).scores))
            assert "LocSen" in str(loaded)
