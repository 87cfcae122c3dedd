"""How well `extract` uses two workers, on a Dask cluster and on local cores, and a sizing estimate from it.

python -m benchmarks.workers [--documents 500]
"""

import argparse
import time

import msgspec
from distributed import LocalCluster

from benchmarks.extract import articles, raw
from relwhy import extract

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "worker_dashboard_address": "127.0.0.1:0"}
CORPUS = 100_000_000


def timed(documents, **options):
    start, cpu = time.perf_counter(), time.thread_time()
    facts = msgspec.json.encode(list(extract(documents, **options)))
    return time.perf_counter() - start, time.thread_time() - cpu, facts


def on_cluster(documents, workers):
    """The workers are up and have loaded the model before the clock starts."""
    with LocalCluster(n_workers=workers, threads_per_worker=1, **LOOPBACK) as cluster:
        timed(documents[:100], scheduler=cluster.scheduler_address)
        return timed(documents, scheduler=cluster.scheduler_address)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=500, help="Re-DocRED test articles, repeated if need be")
    count = parser.parse_args().documents
    documents = (raw(articles("test", count)) * (count // 500 + 1))[:count]

    one, _, facts = on_cluster(documents, 1)
    two, client, same = on_cluster(documents, 2)
    print(f"Dask, {count:,} articles: one worker {one:.1f} s, two {two:.1f} s, efficiency {one / two / 2:.0%}")
    alone, _, single = timed(documents, threads=1)
    both, _, pooled = timed(documents, threads=2)
    print(f"Local, start-up included: one core {alone:.1f} s, two {both:.1f} s, efficiency {alone / both / 2:.0%}")
    print(f"All four runs gave the same facts: {facts == same == single == pooled}")
    print(
        f"Estimate for {CORPUS:,} such articles: {2 * two / count * CORPUS / 3600:,.0f} core-hours on the workers, "
        f"{client / count * CORPUS / 3600:,.0f} hours on the client, "
        f"{len(facts) / count * CORPUS / 1e12:.1f} TB of facts"
    )


if __name__ == "__main__":
    main()
