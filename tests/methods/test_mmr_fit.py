"""Training the default method, its native scoring, and its model files."""

import json
import random
import subprocess
import sys

import numpy as np
import pytest

import bassui
from bassui import MMR, InputError
from bassui.methods.analysis import Analysis
from bassui.methods.learned.training import Example
from bassui.methods.mmr.scorer import BUNDLED_PATH, Scorer
from support import EXAMPLES, generate_articles

RECORDS = list(bassui.read(EXAMPLES / "votes.jsonl"))


@pytest.fixture(scope="module")
def model():
    return MMR.fit(RECORDS, threshold=2)


def marked(seed, n, opening="要は"):
    """Texts whose summary is the one sentence with this opening, which stands anywhere."""
    rng, records = random.Random(seed), []
    pool = [text for article in generate_articles(60) for text in bassui.split(article).texts]
    for _ in range(n):
        sentences, at = rng.sample(pool, 8), rng.randrange(8)
        sentences[at] = opening + sentences[at]
        votes = [int(i == at) for i in range(8)]
        records.append({"paragraphs": [sentences], "summary": sentences[at], "votes": votes})
    return records


def share_found(method, records):
    return np.mean([one["votes"][method.summarize(one, sentences=1).picks[0]] for one in records])


@pytest.mark.parametrize("unused", ["votes", "summary"])
def test_a_hundred_documents_teach_a_new_kind_of_text(unused):
    fitted = MMR.fit([one | {unused: None} for one in marked(0, 100)])
    unseen = marked(1, 60)
    assert share_found(MMR(), unseen) < 0.4
    assert share_found(fitted, unseen) > 0.9


def test_scores_equal_the_formula(model):
    for record in RECORDS:
        _, measured = model.measure(Analysis(bassui.split(record)))
        hashes, sizes = measured.wording()
        expected = np.zeros(len(sizes))
        for stage in model.scorer.stages:
            experts = [expert for expert in stage.experts if expert.is_japanese]
            deviations = [(measured.trait_values() - e.centre) / e.spread for e in experts]
            roles = np.array([expert.role for expert in experts])
            likeness = np.exp(4 * (1.7 - np.mean(np.square(deviations), axis=1)))
            shares = np.where(roles == "genre", likeness, roles == "general")
            shares /= shares.sum()
            if "workplace" in roles:
                shares += measured.workplace * ((roles == "workplace") - shares)

            entries = np.frombuffer(stage.wording, "<u2")[hashes >> 16]
            levels = entries.astype(np.int8) * (entries >> 8 == (hashes >> 8) % 256) / 128
            parts = np.split(levels, sizes.cumsum()[:-1])
            wording = np.reshape([part.sum() for part in parts], (-1, 2))
            wording[:, 1] *= np.sqrt(20 / (sizes[:, 1] + 20))
            signals = np.column_stack([measured.signal_table(), wording, expected])
            expected = signals @ (shares @ [expert.weights for expert in experts])
        np.testing.assert_allclose(model.scorer.judge(measured)[0], expected, atol=1e-4)


def test_examples_serve_as_records_do(model):
    examples = [Example.of(record, Analysis(bassui.split(record)), 2) for record in RECORDS]
    assert MMR.fit(examples, 2) == model
    with pytest.raises(InputError, match=r"Example\.of"):
        MMR.fit([Example(one.features, one.labels) for one in examples])


@pytest.mark.parametrize("n", [1, 2, 3])
def test_a_few_documents_keep_what_the_bundled_model_knows(n):
    analysis = Analysis(bassui.split(RECORDS[-1]))
    logs = [np.log(method.score(analysis)) for method in (MMR.fit(RECORDS[:n]), MMR())]
    assert np.corrcoef(logs)[0, 1] > 0.7


def test_another_language_is_left_as_it_was(model):
    text = "The bus starts in April. It will link the hills to the station. Fares are low."
    assert model.summarize(text, sentences=1) == MMR().summarize(text, sentences=1)


def test_evaluate_cross_validates_fit_and_takes_the_default_as_it_is():
    result = bassui.evaluate(marked(0, 40), {"own": MMR.fit, "mmr": "mmr"}, sentences=1, folds=2)
    assert (result.setup.cross_validated, result.notes) == (["own"], [])
    assert result.score("own", metric="f1").mean > result.score("mmr", metric="f1").mean


def test_a_saved_model_opens_as_it_was_and_needs_no_extra(model, tmp_path):
    path = tmp_path / "model.json"
    model.with_options(query="雪").save(path)
    assert bassui.load(path) == model.with_options(query="雪")
    script = "import bassui, sys; bassui.summarize('雪だ。', sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script, path], text=True).split()
    assert not {"scipy", "sklearn"} & set(modules)


def _expert(content):
    return content["scorer"]["stages"][-1]["experts"][0]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content.update(version=3), "upgrade bassui"),
        (lambda content: content.pop("scorer"), "has no scorer"),
        (lambda content: content.update(method="dt", options={}), "has no tree"),
        (lambda content: content["scorer"]["signals"].reverse(), "not those of this version"),
        (lambda content: content["scorer"]["stages"][0].update(wording="AAAA"), "131,072 bytes"),
        (lambda content: _expert(content)["weights"].pop(), "a weight for each signal"),
        (lambda content: _expert(content)["weights"].insert(0, 1e300), "<= 10000"),
        (lambda content: _expert(content)["spread"].insert(0, 0), ">= 0.0001"),
        (lambda content: _expert(content).update(role="genre"), "one general expert"),
    ],
)
def test_a_damaged_file_is_refused(model, tmp_path, damage, message):
    content = json.loads(model.to_bytes())
    damage(content)
    (tmp_path / "model.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        bassui.load(tmp_path / "model.json")


def test_the_bundled_model_is_small_and_says_what_it_relies_on():
    assert BUNDLED_PATH.stat().st_size <= 1_000_000
    assert "news (Japanese) relies on" in str(Scorer.bundled())
