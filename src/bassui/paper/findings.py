"""All that the study found."""

from bassui.evaluation.results import Evaluation
from bassui.evaluation.scores import Score
from bassui.paper.advice import Advice
from bassui.paper.claims import Contrast
from bassui.paper.classifiers import ErrorRate, Precision
from bassui.paper.samples import Sample
from bassui.paper.votes import Agreement, VoteShares


class Findings(Evaluation, frozen=True):
    """The counterpart of each result in the paper. `scores` holds Tables 6 to 10."""

    averages: list[Score]
    """`scores`, averaged over the ratios."""
    advice: list[Advice]
    agreement: list[Agreement]
    """Table 3."""
    error_rates: list[ErrorRate]
    """Table 4."""
    precisions: list[Precision]
    """Table 5."""
    vote_shares: list[VoteShares]
    """Figures 2 to 4."""
    whole: list[Score]
    """Table 12, row B: K = 1 at a ratio of 0.1."""
    halved: list[Score]
    """Table 12, row A: the same with half of the positives dropped."""
    contrasts: list[Contrast]
    samples: list[Sample]
