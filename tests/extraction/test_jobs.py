import os
import signal
from pathlib import Path

import pytest

from relwhy.errors import InputError
from relwhy.extraction import jobs
from relwhy.extraction.jobs import Recipe, observe_all
from relwhy.records import Document

DOCUMENTS = [Document(str(n), f"Ada King founded Acme in {n}. Bob Ray did not buy Beta.") for n in range(60)]


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(jobs, "BATCH", 100)


@pytest.fixture(scope="module")
def cluster():
    from distributed import LocalCluster

    local = "127.0.0.1:0"
    settings = {"host": "127.0.0.1", "dashboard_address": local, "worker_dashboard_address": local}
    with LocalCluster(n_workers=2, threads_per_worker=1, processes=True, **settings) as cluster:
        yield cluster


def test_local_workers_give_what_one_process_gives(terms):
    recipe = Recipe(entities=terms)
    assert list(observe_all(DOCUMENTS, recipe, threads=2)) == list(observe_all(DOCUMENTS, recipe, threads=1))


def test_a_small_input_starts_no_workers(terms, monkeypatch):
    monkeypatch.setattr(jobs, "local_cores", None)
    assert [len(seen) for _, seen in observe_all(DOCUMENTS[:3], Recipe(entities=terms))] == [2, 2, 2]
    with pytest.raises(TypeError):
        list(observe_all(DOCUMENTS, Recipe(entities=terms), threads=2))


def test_an_edited_term_list_is_read_again(terms):
    recipe = Recipe(entities=terms)
    assert len(next(observe_all(DOCUMENTS[:1], recipe))[1]) == 2
    Path(terms).write_text("name\nAcme\n")
    assert next(observe_all(DOCUMENTS[:1], recipe))[1] == []


def test_a_folder_of_documents_is_not_taken_for_the_model_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nominals").mkdir()
    assert Recipe("nominals").pinned().model == "nominals"


def test_the_cluster_listens_on_loopback_only(cluster):
    import psutil

    processes = [psutil.Process(), *(psutil.Process(nanny.pid) for nanny in cluster.workers.values())]
    sockets = [socket for process in processes for socket in process.net_connections() if socket.status == "LISTEN"]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_each_worker_loads_once(cluster, terms):
    list(observe_all(DOCUMENTS, Recipe(entities=terms), cluster.scheduler_address))
    with cluster.get_client() as client:
        loads = client.run(lambda: jobs._observer.cache_info().misses)
    assert list(loads.values()) == [1, 1]


def test_a_cluster_gives_the_same_when_a_worker_is_killed_midway(cluster, terms):
    recipe, results = Recipe(entities=terms), []
    for result in observe_all(DOCUMENTS, recipe, cluster.scheduler_address):
        results.append(result)
        if len(results) == 10:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert results == list(observe_all(DOCUMENTS, recipe, threads=1))


def test_a_bad_scheduler_address_is_bad_input():
    with pytest.raises(InputError, match="No Dask scheduler"):
        list(observe_all(DOCUMENTS, Recipe(), "tcp://127.0.0.1:port"))
