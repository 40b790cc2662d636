"""bassui summarize --together, and --group-by"""

from collections.abc import Iterator
from itertools import islice

from bassui.bulk.run import Run
from bassui.errors import OptionError
from bassui.methods.base import Summarizer
from bassui.methods.length import Length
from bassui.methods.mmr.summarizer import MMR
from bassui.methods.summary import Summary
from bassui.methods.together.bundle import gather
from bassui.methods.together.summarize import summarize_bundle
from bassui.records.record import Failure

GROUPS_PER_CHUNK = 100


def summarize_groups(
    run: Run, summarizer: Summarizer, length: Length, by_group: bool
) -> Iterator[list[Summary | Failure]]:
    """A summary of the whole run or of each group, in chunks."""
    if not isinstance(summarizer, MMR):
        raise OptionError(
            "--together and --group-by have a method of their own, which builds on mmr; "
            f"they cannot use {summarizer.name}"
        )
    run.pool.size = 1  # all the sentences are needed here, and cost more to send than to find
    summaries = (summarize_bundle(summarizer, length, bundle) for bundle in gather(run, by_group))
    return iter(lambda: list(islice(summaries, GROUPS_PER_CHUNK)), [])
