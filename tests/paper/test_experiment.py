import json
import sys
from html.parser import HTMLParser

import numpy as np
import pytest
from statsmodels.stats.inter_rater import fleiss_kappa

import bassui
from bassui.methods.registry import METHODS
from corpora import anywhere, corpus, document, ending, opening


@pytest.fixture(scope="module")
def records():
    """News with its point at the start, and longer essays with theirs at the end."""
    essays = corpus(20, ending, start=100, genre="essay", n_sentences=20)
    return corpus(30, opening, genre="news") + essays


@pytest.fixture(scope="module")
def study(records):
    return bassui.experiment(records)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.elements, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    def values(self, *names):
        return [found[name] for _, found in self.elements for name in names if name in found]


def prose(study):
    return " ".join(Page(study.to_html()).text.split())


def test_every_method_is_scored_at_every_threshold_ratio_and_genre(study):
    cells = {(one.method, one.genre, one.threshold, one.ratio) for one in study.scores}
    methods = {*METHODS, "dbs-paper", "random"}
    assert {cell[0] for cell in cells} == methods
    assert len(cells) == len(study.scores) == len(methods) * 3 * 3 * 5


def test_scores_are_those_of_evaluate(study, records):
    result = bassui.evaluate(records, ["dt", "dbs-paper"], threshold=2, ratio=0.3)
    for score in result.scores:
        same = study.score(score.method, score.genre, threshold=2, ratio=0.3)
        assert (same.mean, *same.interval) == pytest.approx((score.mean, *score.interval))


def test_agreement_counts_votes_under_the_threshold_as_not_cast(study, records):
    votes = np.array(
        [
            sum(index in judge for judge in record["judges"])
            for record in records
            for index in range(len(record["paragraphs"][0]))
        ]
    )
    assert [row.positives for row in study.agreement] == [150, 100, 50]
    for row in study.agreement:
        cast = np.where(votes >= row.threshold, votes, 0)
        assert row.negatives == 700 - row.positives
        assert row.kappa == pytest.approx(fleiss_kappa(np.column_stack([cast, 3 - cast])))


def test_the_tree_as_a_classifier():
    # Two judges mark the last two sentences; the third's stray vote cannot be learnt.
    study = bassui.experiment(corpus(40, ending), [], threshold=[1, 2])
    errors = {row.classifier: row.error for row in study.error_rates}
    assert list(errors) == ["c45-100", "c45-25", "mdl", "all-negative", "all-positive"]
    assert [errors[name] for name in list(errors)[2:]] == pytest.approx([0.1, 0.3, 0.7])
    found = [(row.true_positives, row.classed_positive, row.precision) for row in study.precisions]
    assert found == [(80, 80, 1), (80, 80, 1)]


def test_precision_is_undefined_where_the_tree_finds_nothing():
    rare = corpus(40, lambda draw, sentences: [[draw.randrange(len(sentences))]])
    assert [row.precision for row in bassui.experiment(rare, []).precisions] == [None]


def test_vote_shares_worked_by_hand(study):
    shares = {(row.genre, row.threshold): row.shares for row in study.vote_shares}
    assert shares["news", 2] == pytest.approx([0.6, 0.4] + [0] * 8)
    assert shares["essay", 2] == pytest.approx([0] * 9 + [1])
    assert shares[None, 3] == pytest.approx([0.6] + [0] * 8 + [0.4])


def test_even_votes_give_even_shares_whatever_the_length():
    record = document(0, lambda _, sentences: [list(range(len(sentences)))], n_sentences=7)
    assert bassui.experiment([record], []).vote_shares[0].shares == pytest.approx([0.1] * 10)


def test_dropping_half_of_the_positives_halves_leads_hits():
    study = bassui.experiment(corpus(150, lambda *_: [list(range(8))]), [], ratio=0.5)
    whole, halved = (
        next(score for score in scores if score.method == "lead")
        for scores in (study.whole, study.halved)
    )
    assert (whole.ratio, whole.threshold, whole.mean) == (0.1, 1, 1)
    assert halved.mean == pytest.approx(0.5, abs=0.1)


def test_advice_follows_the_genre():
    # Of one length, the genres look alike to a tree: it learns the endings of the larger one.
    records = corpus(60, ending, genre="essay") + corpus(12, opening, start=100, genre="news")
    study = bassui.experiment(records + corpus(3, opening, start=200, genre="memo"), [], ratio=0.2)
    advice = {row.genre: (row.use, row.verdict) for row in study.advice}
    assert advice == {
        None: ("dt", "clear"),
        "essay": ("dt", "clear"),
        "news": ("lead", "clear"),
        "memo": ("dt", "few"),
    }
    assert [row.rivals for row in study.advice[:2]] == [[], []]
    text = prose(study)
    assert "Use dt." in text
    assert "better for news (lead)" in text
    assert "bassui train VOTES --method dt --threshold 2" in text


def test_advice_names_the_methods_that_are_as_good():
    study = bassui.experiment(corpus(20, ending), "adtree", ratio=0.2)
    assert (study.advice[0].use, study.advice[0].rivals) == ("dt", ["adtree"])
    assert "Too close to dt to tell apart: adtree." in prose(study)


def test_random_votes_seldom_earn_a_recommendation():
    corpora = [corpus(15, anywhere, start=15 * number) for number in range(20)]
    studies = [bassui.experiment(records, threshold=1, ratio=0.3) for records in corpora]
    at_chance = [study for study in studies if study.advice[0].verdict == "chance"]
    assert len(at_chance) >= 17  # one in twenty is expected to mislead
    assert "No method is shown to beat chance" in prose(at_chance[0])


def test_contrasts_find_what_was_planted(study):
    found = {(one.claim, one.method, one.threshold): one for one in study.contrasts}
    assert found["clustering", "dbs", 2].interval[1] < 0
    assert found["clustering", "dbs", 2].first == pytest.approx(
        np.mean(
            [
                one.mean
                for one in study.scores
                if (one.method, one.genre, one.threshold) == ("dt", None, 2)
            ]
        )
    )
    assert found["agreement", "dt", 2].interval[0] > 0


def test_structure_tells_early_votes_from_late_ones():
    study = bassui.experiment(corpus(10, opening) + corpus(10, ending, start=10), [], ratio=0.2)
    (lead,) = [one for one in study.contrasts if (one.claim, one.method) == ("structure", "lead")]
    assert (lead.first, lead.second) == pytest.approx((0 - 0.2, 1 - 0.2))


def test_samples_come_from_each_genre_in_turn(study):
    assert [sample.genre for sample in study.samples] == ["news", "essay", "news"]
    first = study.samples[0]
    assert (first.votes[:2], first.picks["lead"], first.f1["lead"]) == ([3, 2], [0, 1], 1)


def test_no_text_leaves_without_samples(records, tmp_path):
    bassui.experiment(records[:3], [], n_samples=0).save(tmp_path)
    written = "".join(path.read_text("utf-8") for path in tmp_path.iterdir())
    assert not any(text in written for record in records for text in record["paragraphs"][0])


@pytest.mark.parametrize(
    ("records", "arguments", "said"),
    [
        (corpus(12, lambda *_: [[0, 5]]), {}, "two judges or more"),
        (corpus(12, opening, genre="only"), {}, "on 12 documents, after"),
        (corpus(3, opening), {}, "Too few documents to choose by"),
        (corpus(1, opening), {}, "cross-validation needs two documents"),
        (corpus(3, opening), {"threshold": [1, 9]}, "no sentence reaches K = 9"),
        (corpus(3, lambda *_: [[0], [1], [2]]), {}, "no sentence reaches K = 3"),
        (corpus(3, lambda *_: [[0]], n_sentences=1), {}, "no negative example"),
        (corpus(3, lambda *_: None, votes=[2, 1] + [0] * 8), {}, "left out of κ: 3"),
        ([*corpus(3, opening), {"text": "文。", "summary": "文"}], {}, "no votes are left out: 1"),
        (
            [document(n, opening, genre=f"g{n}" if n else None) for n in range(26)],
            {"methods": [], "threshold": 1},
            "The 23 largest genres are drawn",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_thin_data_gives_a_report_that_says_so(records, arguments, said):
    study = bassui.experiment(records, **arguments)
    text = prose(study)
    assert said in text
    assert not {"nan", "None", "inf"} & set(text.split())
    assert json.loads(study.to_json())["format"] == "bassui-study"


def test_summaries_alone_are_sent_to_evaluate():
    with pytest.raises(bassui.InputError, match="use evaluate"):
        bassui.experiment([{"text": "文。", "summary": "文"}])


def test_users_text_stays_text_and_nothing_is_loaded():
    markup = '"></td></svg><script>{{ 7 * 7 }}</script><img src=x.png> $\\bad{$ 表'
    records = corpus(3, opening, genre="plain") + corpus(3, opening, start=5, genre=f"g{markup}")
    for record in records:
        record |= {"id": f"i{markup}", "title": f"t{markup}"}
        record["paragraphs"][0][:2] = [f"s{markup}", "مرحبا بالعالم."]
    page = Page(bassui.experiment(records, {f"m{markup}": bassui.DBS()}).to_html())
    for opening_letter in "gitsm":
        assert opening_letter + markup in page.text
    tags = {tag for tag, _ in page.elements}
    assert "svg" in tags
    assert not tags & {"script", "img", "link", "iframe", "object"}
    ids = page.values("id")
    assert len(set(ids)) == len(ids)
    assert {link.removeprefix("#") for link in page.values("href", "xlink:href", "src")} <= set(ids)
    assert not any(word in page.text for word in ("url(", "@import"))
    sentences = [found for _, found in page.elements if found.get("class") == "sentence"]
    assert {(found["dir"], found["lang"]) for found in sentences} == {("auto", "ja")}


def test_the_report_is_the_same_each_time_and_leaves_matplotlib_as_it_was(study):
    import matplotlib

    first = study.to_html()
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}):
        assert study.to_html() == first
        assert matplotlib.rcParams["font.size"] == 30


def test_neither_file_is_replaced_unless_both_can_be(study, tmp_path):
    (tmp_path / "results.json").write_text("older")
    (tmp_path / "report.html").mkdir()
    with pytest.raises(OSError, match=r"report\.html"):
        study.save(tmp_path)
    assert (tmp_path / "results.json").read_text() == "older"
    assert len(list(tmp_path.iterdir())) == 2


def test_a_missing_extra_gives_the_fix(study, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(bassui.BassuiError, match="pip install jinja2 matplotlib"):
        study.to_html()


@pytest.mark.parametrize(("name", "published"), [("easc", 0.19), ("bc3", 0.50)])
def test_the_public_corpora_have_their_known_agreement(shared, name, published):
    study = bassui.experiment(shared / "data" / f"votes-{name}.jsonl", [], threshold=1, ratio=0.1)
    assert study.agreement[0].kappa == pytest.approx(published, abs=0.01)
    assert not study.notes
