"""bassui train"""

import math
from functools import partial
from typing import Any

import click

from bassui.cli.inputs import Inputs, with_inputs, workers_option
from bassui.cli.messages import say
from bassui.cli.method_options import options_in_effect, segmenter_option
from bassui.cli.options import count_option
from bassui.evaluation.compared import LEAD, Fit
from bassui.evaluation.evaluate import evaluate
from bassui.kernels.trees.alternating import MAX_ROUNDS
from bassui.kernels.trees.decision import PRUNINGS
from bassui.methods.learned.adtree import ADTree
from bassui.methods.learned.dbs_dt import DBSDT
from bassui.methods.learned.dt import DT
from bassui.methods.learned.trained import TreeSummarizer
from bassui.methods.learned.training import as_examples
from bassui.methods.mmr.summarizer import MMR
from bassui.records.record import Record
from bassui.writers.output import open_output

TRAINABLE: dict[str, Any] = {kind.name: kind for kind in (DT, DBSDT, ADTree, MMR)}

N_FOLDS = 5
FEWEST_COMPARED, MOST_COMPARED = 10, 2000  # documents


@click.command()
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="Where to save the model, or -."
)
@click.option("--method", type=click.Choice(list(TRAINABLE)), default="dt", show_default=True)
@count_option(
    "--threshold", default=1, metavar="K", help="The votes that make a sentence important."
)
@click.option("--pruning", type=click.Choice(PRUNINGS), help="dt and dbs-dt.  [default: mdl]")
@click.option(
    "--confidence",
    type=click.FloatRange(0, 1, min_open=True),
    metavar="CF",
    help="For --pruning c45: lower prunes more.  [default: 0.25]",
)
@count_option("--rounds", most=MAX_ROUNDS, help="adtree: the number of tests.  [default: 10]")
@segmenter_option()
@workers_option
@with_inputs(annotations=True)
def train(
    inputs: Inputs, output: str, method: str, threshold: int, workers: int | None, **options: Any
) -> None:
    """Learn which sentences to choose, for summarize --model FILE.

    Each record needs "judges" (per judge, the indices of the sentences chosen, from 0), "votes"
    (a total for each sentence) or "summary" (a reference summary). It ends with a cross-validated
    score beside those of the default and of lead. --method mmr usually scores best.

    \b
    bassui train tickets.jsonl --method mmr -o model.json
    bassui train votes.jsonl --threshold 2 -o model.json
    """
    kind = TRAINABLE[method]
    given = options_in_effect(options, [*kind.learner_options, *kind.own_options()], method)
    if "confidence" in given and given.get("pruning") != "c45":
        say("--confidence has no effect without --pruning c45")
    inputs.refuse_as_output(output)
    with inputs.running(workers, output) as run, open_output(output, compresses=False) as file:
        by_summary = inputs.options.summary_field is not None
        examples = as_examples(run, threshold, workers, run.max_chars, by_summary=by_summary)
        model = kind.fit(examples, threshold, **given)
        file.write(model.to_bytes())
        assert model.training is not None
        if n_left_out := len(examples) - model.training.documents:
            say(f"left out {n_left_out:,} of {len(examples):,} documents: no important sentence")
        say(f"trained {method} on {model.training}")
        if isinstance(model, TreeSummarizer) and model.tree.n_nodes == 1:
            say(
                "the tree found no pattern in these data, and scores all sentences alike; "
                "give it more documents"
            )
        records = [one.document.record for one in examples if one.document and one.document.record]
        _compare(records, partial(kind.fit, **given), threshold, workers, run.max_chars)


def _compare(
    records: list[Record], fit: Fit, threshold: int, workers: int | None, max_chars: int
) -> None:
    """Say how models that are trained like this one score on documents that they have not seen."""
    if len(records) < FEWEST_COMPARED:
        say(f"give it {FEWEST_COMPARED} documents or more to see whether training helps")
        return
    result = evaluate(
        records[:: math.ceil(len(records) / MOST_COMPARED)],
        {"trained": fit, "default": MMR()},
        threshold=threshold,
        frequencies="bundled",
        folds=N_FOLDS,
        workers=workers,
        max_chars=max_chars,
    )
    for metric, label in [("f1", "F1 at ratio 0.2"), ("rouge2", "ROUGE-2 F at 3 sentences")]:
        scores = {s.method: s for s in result.scores if s.metric == metric and s.genre is None}
        if "trained" in scores:
            means = [f"{name} {scores[name].mean:.3f}" for name in ("trained", "default", LEAD)]
            documents = scores[LEAD].documents
            say(f"{label}, cross-validated on {documents:,} documents: {', '.join(means)}")
            if scores["trained"].mean <= scores["default"].mean:
                say("training did not help here: the default scores as well or better")
            return
