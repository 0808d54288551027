"""Runs of the app while workers die, activities come twice, and both the lake and the app's own storage misbehave."""
import hashlib
import os
import random
import re
import shutil
import subprocess
from collections import Counter

import pytest
from deltalake import DeltaTable

from support import footprint, servers
from support.app import CONTAINERS, running_app, wait_for
from support.tools import OURS, SAMPLE, ours

SEEDS = [seed if seed <= 3 else pytest.param(seed, marks=pytest.mark.full) for seed in range(1, 51)]
# Deletion vectors, dead files, a table to slice and a schema. More tables would add time, and no kind of step.
TABLES = ("Sales.Lakehouse/Tables/customers", "Sales.Lakehouse/Tables/inventory", "Finance.Warehouse/Tables/dbo")
CALM = {"faults": 0, "stalls": 0, "rate": 0, "empty_pages": False, "page": 5000}


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """One server holds the lake and the app's containers, so that its faults hit every request."""
    folder = tmp_path_factory.mktemp("storage")
    for table in TABLES:
        shutil.copytree(SAMPLE / table, folder / "lake" / table)
    for container in CONTAINERS:
        (folder / container).mkdir()
    return folder


@pytest.fixture(scope="module")
def storage(root):
    with servers.dfs_server(root) as server:
        yield server


@pytest.fixture(scope="module")
def quiet(storage, tmp_path_factory):
    path = tmp_path_factory.mktemp("quiet") / "quiet.pqax"
    ours("collect", "--workspace", "lake", "--endpoint", storage.endpoint, "--access-token-env", "PQAX_TOKEN",
         "--output", path, env=servers.client_env())
    return footprint.read(path)


@pytest.fixture(scope="module")
def app(storage, quiet):
    """A target for each seed, so that each run starts with an empty cache. A calm night loads the classes to archive."""
    source = {"endpoint": storage.endpoint, "workspace": "lake"}
    targets = [source | own for seed in range(51)
               for own in ({"name": f"seed-{seed}", "filesPerSlice": 2}, {"name": f"whole-{seed}"})]
    with running_app(storage.endpoint, targets, settings={"PQAX_EXPORT_DETAILS": "true"},
                     jvm_options=["-Xmx512m", "-Dtwice=true", "-Dimpatient=true"], archiving=True) as running:
        run_id = running.collect("seed-0")["id"]
        running.deliver(f"seed-0/{run_id}.pqax")
        wait_for(lambda: running.topic.received("export.completed", run_id), "export")
        running.archive_classes()
        yield running


@pytest.fixture(autouse=True)
def calm(storage):
    yield
    storage.set(**CALM)


def files_below(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def commits_in(export):
    return len(list(export.glob("*/_delta_log/*.json")))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_run_through_faults_ends_as_a_quiet_one(seed, app, storage, root, quiet):
    """An odd seed kills the worker after some step of the run, an even one after some commit of the export."""
    dice, target = random.Random(seed), f"seed-{seed}"
    storage.take_counts()
    storage.set(seed=seed, faults=0.1, stalls=0.002, rate=200, empty_pages=True, page=20)

    run_id = app.start(target)
    kill_after, expire_after = dice.randint(1, 12), dice.randint(1, 12)
    for steps in sorted({kill_after, expire_after}):
        wait_for(lambda: len(app.logged("step_completed", run=run_id)) >= steps, f"step {steps}")
        if steps == expire_after:
            app.set_token(f"token-{seed}")
            storage.set(token=f"token-{seed}")
        if steps == kill_after and seed % 2:
            app.restart()
    assert app.wait(run_id)["status"] == "completed"

    commits = commits_in(root / "export")
    app.deliver(f"{target}/{run_id}.pqax")
    if not seed % 2:
        wait_for(lambda: commits_in(root / "export") >= commits + kill_after, f"commit {kill_after}")
        app.restart()
    wait_for(lambda: app.topic.received("export.completed", run_id), "export")

    [path] = (root / "footprints" / target).glob("*.pqax")
    assert footprint.differences(path, quiet) == []
    digest = hashlib.sha256(path.read_bytes()).hexdigest()
    for table, rows in {"footprints": 1, "pqaz_targets": 1, "tableMeasures": len(quiet["tables"]),
                        **{name: len(quiet[name]) for name in ("tables", "columns", "files", "columnChunks")}}.items():
        ids = DeltaTable(root / "export" / table).to_pyarrow_table(columns=["footprintId"])["footprintId"]
        assert ids.to_pylist().count(digest) == rows, table
    events = wait_for(lambda: app.topic.received("footprint.landed", run_id), "landed event")
    assert len({event["id"] for event in events}) == 1
    wait_for(lambda: not files_below(root / "work"), "removal of the work files", seconds=60)
    assert storage.take_counts()["faults"] > 20


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 21))])
def test_a_source_that_one_activity_collects_ends_through_faults_as_a_quiet_one(seed, app, storage, root, quiet):
    """The worker is killed after some request, while that activity runs twice."""
    target, requests = f"whole-{seed}", Counter()
    storage.take_counts()
    storage.set(seed=seed, faults=0.1, stalls=0.002, rate=200, empty_pages=True, page=20)

    run_id = app.start(target)
    kill_after = random.Random(seed).randint(10, 80)
    wait_for(lambda: requests.update(storage.take_counts()) or requests["requests"] >= kill_after, f"request {kill_after}")
    app.restart()

    assert app.wait(run_id)["status"] == "completed"
    [path] = (root / "footprints" / target).glob("*.pqax")
    assert footprint.differences(path, quiet) == []
    wait_for(lambda: app.topic.received("footprint.landed", run_id), "landed event")
    wait_for(lambda: not files_below(root / "work"), "removal of the work files", seconds=60)


def test_faults_that_begin_mid_run_and_never_stop_end_the_run_with_their_reason(root):
    with (servers.dfs_server(root, latency=1000) as lake, servers.dfs_server(root) as own,
          running_app(own.endpoint, [{"name": "down", "endpoint": lake.endpoint, "workspace": "lake"}],
                      jvm_options=["-Dimpatient=true"]) as app):
        run_id = app.start("down")
        wait_for(lambda: lake.take_counts()["reads"], "a read of a table")
        lake.set(faults=1, latency=0)
        midway, from_the_start = app.wait(run_id, seconds=120), app.wait(app.start("down"), seconds=120)

        assert midway["status"] == "failed" and re.match("No table could be read|[1-3] of 3 tables could not be read", midway["error"])
        assert from_the_start["status"] == "failed" and "could not be listed" in from_the_start["error"]
        assert app.request("GET", "targets/down/footprints/latest").status == 404
        wait_for(lambda: not files_below(root / "work"), "removal of the work files", seconds=60)


@pytest.mark.full
def test_the_command_line_comes_back_after_an_outage_that_outlasts_its_retries(root, tmp_path):
    with servers.dfs_server(root, latency=300) as lake:
        source = ["collect", "--workspace", "lake", "--endpoint", lake.endpoint, "--access-token-env", "PQAX_TOKEN", "--output"]
        ours(*source, tmp_path / "calm.pqax", env=servers.client_env())
        with subprocess.Popen([OURS, *source, tmp_path / "troubled.pqax"], env=os.environ | servers.client_env(),
                              stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline().startswith("Found 3 tables")
            lake.set(faults=1)
            assert any(line.startswith("Storage is failing. Coming back in 5 s.") for line in process.stdout)
            lake.set(faults=0)
            assert "0 issues" in process.stdout.read()

    assert process.returncode == 0
    assert footprint.differences(tmp_path / "calm.pqax", tmp_path / "troubled.pqax") == []
