import pickle
import shutil
import subprocess
import sys
from bisect import bisect

import numpy as np
import pytest
import spacy
from spacy.tokens import Doc, DocBin, Span

import bassui
from bassui import DocumentFrequencies, OptionError
from support import EXAMPLES, generate_articles

WRAPPED = (
    "　市は新しい図書館を来年の四月に駅の北側で開くと発\n"
    "表した。蔵書は二十万冊で、閲覧席は三百に増える見込\nみだ。"
)
ENGLISH = "The ferry runs again.  It was laid up (for repairs).\nFares stay the same. Nobody minds."
TEXTS = [*generate_articles(3), WRAPPED, ENGLISH, "", " \n", "題\n\n雨だ。 風だ！😀晴れた。"]


def pipeline(language="xx", **config):
    nlp = spacy.blank(language)
    nlp.add_pipe("bassui", config=config)
    return nlp


def assert_matches(doc, summary):
    expected = [(s.start, s.end, doc.text[s.start : s.end]) for s in summary.sentences]
    assert doc.text == summary.document.text
    assert all(isinstance(span, Span) for span in doc._.summary)
    assert [(span.start_char, span.end_char, span.text) for span in doc._.summary] == expected
    assert doc.spans["summary"].attrs["text"] == str(summary)
    assert list(doc.spans["summary"].attrs["scores"]) == [s.score for s in summary.sentences]


@pytest.mark.parametrize("language", ["ja", "xx", "en"])
@pytest.mark.parametrize("length", [{}, {"ratio": 1.0}, {"chars": 80}])
def test_spans_are_the_sentences_whatever_the_tokens(language, length):
    nlp = pipeline(language, **length)
    for text in TEXTS:
        assert_matches(nlp(text), bassui.summarize(text, **length))


def test_processes_and_serialised_docs_keep_the_summary():
    nlp = pipeline("ja", method="dbs", options={"seed": 3})
    docs = list(nlp.pipe(TEXTS, n_process=2, batch_size=2))
    unbinned = DocBin().from_bytes(DocBin(docs=docs).to_bytes()).get_docs(spacy.blank("xx").vocab)
    for text, doc, from_bin in zip(TEXTS, docs, unbinned, strict=True):
        for copy in (doc, from_bin, doc.copy(), Doc(nlp.vocab).from_bytes(doc.to_bytes())):
            assert_matches(copy, bassui.summarize(text, "dbs", seed=3))


@pytest.mark.parametrize("trained", [False, True])
def test_a_saved_pipeline_carries_its_model_and_table(tmp_path, trained):
    method = bassui.DBSDT.fit(bassui.read(EXAMPLES / "votes.jsonl")) if trained else bassui.DBS()
    method = method.with_options(frequencies=DocumentFrequencies.count(TEXTS), restarts=1, seed=5)
    nlp = pipeline(sentences=5)
    nlp.get_pipe("bassui").summarizer = method
    nlp.to_disk(tmp_path / "saved")
    moved = shutil.move(tmp_path / "saved", tmp_path / "moved")
    from_bytes = pipeline(sentences=5).from_bytes(nlp.to_bytes())
    for loaded in (spacy.load(moved), from_bytes, pickle.loads(pickle.dumps(nlp))):
        assert_matches(loaded(TEXTS[0]), method.summarize(TEXTS[0], sentences=5))


def test_a_summarizer_that_cannot_be_loaded_is_not_saved():
    class Mine(bassui.Lead):
        pass

    nlp = pipeline()
    nlp.get_pipe("bassui").summarizer = Mine()
    with pytest.raises(OptionError, match="Mine"):
        nlp.to_bytes()


def test_a_new_process_pays_for_bassui_only_when_it_loads_the_component(tmp_path):
    pipeline(method="lead", sentences=1).to_disk(tmp_path / "saved")
    code = """
import multiprocessing, spacy, sys
spacy.blank("en")
print(sorted(name for name in sys.modules if name.startswith(("bassui", "fugashi"))))
print(spacy.tokens.Doc.has_extension("summary"))
multiprocessing.set_start_method("spawn")
print(*next(spacy.load("saved").pipe(["It rains. It pours."], n_process=2))._.summary)
"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    imported = ["bassui", "bassui.integrations", "bassui.integrations.spacy"]
    assert output.splitlines() == [str(imported), "False", "It rains."]


def test_cutting_a_token_keeps_the_annotations_of_other_components():
    nlp = pipeline(ratio=1.0)
    doc = Doc(
        nlp.vocab,
        words=["雨", "だ。風", "だ。", "東京", "は晴れ。"],
        spaces=[False] * 5,
        tags=list("ABCDE"),
        heads=[1, 2, 2, 4, 4],
        deps=["nsubj", "advcl", "ROOT", "nsubj", "ROOT"],
        ents=["O", "O", "O", "B-GPE", "O"],
    )
    doc.spans["places"] = [Span(doc, 3, 4, label="GPE")]
    doc = nlp(doc)
    assert [span.text for span in doc._.summary] == ["雨だ。", "風だ。", "東京は晴れ。"]
    assert [(token.tag_, token.dep_, token.head.i, token.ent_type_) for token in doc] == [
        ("A", "nsubj", 1, ""),
        ("B", "advcl", 3, ""),
        ("B", "dep", 1, ""),
        ("C", "ROOT", 3, ""),
        ("D", "nsubj", 5, "GPE"),
        ("E", "ROOT", 5, ""),
    ]
    for spans in (doc.ents, doc.spans["places"]):
        assert [(span.text, span.label_) for span in spans] == [("東京", "GPE")]
    assert [sentence.text for sentence in doc.sents] == ["雨だ。風だ。", "東京は晴れ。"]


def test_a_sentencizer_before_and_a_merge_after():
    nlp = pipeline("en", ratio=1.0)
    nlp.add_pipe("sentencizer", first=True)
    doc = nlp("It rains. 雨だ。風だ。 New York is dry. So is Rome.")
    before = [span.text for span in doc._.summary]
    assert [sentence.text for sentence in doc.sents] == before
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[:2])
    assert [span.text for span in doc._.summary] == before


def test_docs_joined_into_one_keep_their_spans():
    docs = list(pipeline(sentences=1).pipe(TEXTS[:2]))
    expected = [span.text for doc in docs for span in doc._.summary]
    assert [span.text for span in Doc.from_docs(docs)._.summary] == expected


def test_two_summaries_in_one_pipeline():
    nlp = pipeline(sentences=4)
    nlp.add_pipe("bassui", "opening", config={"method": "lead", "spans_key": "opening"})
    doc = nlp(TEXTS[0])
    assert_matches(doc, bassui.summarize(TEXTS[0], sentences=4))
    assert [span.text for span in doc._.opening] == bassui.split(TEXTS[0]).texts[:3]
    assert nlp.make_doc("雨だ。")._.summary is None


def test_an_extension_of_the_users_is_not_overwritten():
    Doc.set_extension("mine", default=7)
    with pytest.raises(OptionError, match="spans_key"):
        pipeline(spans_key="mine")
    assert Doc.remove_extension("mine")[0] == 7


@pytest.mark.parametrize(
    "config",
    [{"ratio": 7.0}, {"sentences": 1, "ratio": 0.5}, {"method": "x"}, {"options": {"x": 1}}],
)
def test_a_bad_setting_fails_when_the_component_is_added(config):
    with pytest.raises(OptionError):
        pipeline(**config)


def test_each_piece_of_a_cut_token_keeps_its_row_of_the_tensor():
    nlp = spacy.blank("xx")
    doc = nlp("Go on. 雨だ。風だ。雪だ。 End.")
    before = [token.idx for token in doc]
    doc.tensor = np.arange(2.0 * len(doc), dtype="f").reshape(-1, 2)
    doc = nlp.add_pipe("bassui", config={"ratio": 1.0, "chars": 99, "truncate": True})(doc)
    assert len(doc) > len(before)
    assert doc.tensor[:, 0].tolist() == [2 * (bisect(before, token.idx) - 1) for token in doc]
