"""Count df over a corpus and summarize it, on a Dask cluster. Needs the `dask` extra."""

from pathlib import Path

import dask.bag
from distributed import Client, LocalCluster

import bassui
from bassui.integrations.dask import count_frequencies, summarize

if __name__ == "__main__":  # Dask's workers import this file
    files = [Path(__file__).parent / "votes.jsonl", Path(__file__).parent / "articles"]
    # Each worker reads its own files. MeCab holds the GIL, so each has one thread.
    records = dask.bag.from_sequence(files, partition_size=1).map(bassui.read).flatten()
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster):
        table = count_frequencies(records).compute()
        print(table)
        for summary in summarize(records, frequencies=table, sentences=2).map(str).compute():
            print(summary)
