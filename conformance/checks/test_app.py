"""The function app from end to end: real functions, on the Durable Task engine, with Azurite and the DFS server."""
import hashlib
import json
import shutil
import ssl
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pytest
from deltalake import DeltaTable

from support import footprint, servers
from support.app import CONTAINERS, running_app, wait_for
from support.sharing import sharing_server
from support.tools import SAMPLE, ours, reference


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    root = tmp_path_factory.mktemp("lake")
    shutil.copytree(SAMPLE, root / "Contoso Retail")
    (root / "Reports" / "Monthly.Report").mkdir(parents=True)
    with servers.dfs_server(root) as server:
        yield server


@pytest.fixture(scope="module")
def account():
    with servers.azurite(*CONTAINERS) as server:
        yield server


@pytest.fixture(scope="module")
def share():
    with sharing_server({("retail", "gold", "stores"): SAMPLE / "Sales.Lakehouse" / "Tables" / "stores"}) as server:
        yield server


@pytest.fixture(scope="module")
def app(lake, account, share, tmp_path_factory):
    profile = share.write_profile(tmp_path_factory.mktemp("share") / "partner.share").read_text()
    source = {"endpoint": lake.endpoint, "workspace": "Contoso Retail"}
    targets = [source | {"name": "sales"}, source | {"name": "sliced", "filesPerSlice": 3},
               source | {"name": "uncached", "filesPerSlice": 3},
               source | {"name": "all", "workspace": "*"}, {"name": "partner", "shareProfileSetting": "PARTNER"}]
    with running_app(account.endpoint, targets, settings={"PARTNER": profile}, managed_identity=True) as running:
        yield running


@pytest.fixture(autouse=True)
def calm(lake, app):
    yield
    lake.set(deny="", latency=0)
    app.topic.refusing = False


@pytest.fixture(scope="module")
def expected(lake, tmp_path_factory):
    """The command line's footprint."""
    path = tmp_path_factory.mktemp("expected") / "cli.pqax"
    ours("collect", "--workspace", "Contoso Retail", "--endpoint", lake.endpoint, "--access-token-env", "PQAX_TOKEN",
         "--output", path, env=servers.client_env())
    return path


@pytest.fixture(scope="module")
def first_night(app, lake, expected):
    lake.take_counts()
    return app.collect("sales") | {"served": lake.take_counts()}


def landed(account, state, folder):
    path = folder / f"{state['id']}.pqax"
    path.write_bytes(account.get(f"footprints/{state['target']}/{path.name}"))
    return path


def changes(summary) -> set:
    totals = dict(summary["change"]["totals"])
    return {*totals.pop("classes").values(), *totals.values()}


def exported(account, folder, table, footprint_id):
    account.download("export", folder, prefix=f"{table}/")
    rows = DeltaTable(folder / table).to_pyarrow_table().to_pylist()
    return [row for row in rows if row["footprintId"] == footprint_id]


def test_a_post_lands_a_footprint_with_the_command_lines_values(first_night, account, expected, tmp_path):
    path = landed(account, first_night, tmp_path)
    reference("check", path)
    assert footprint.differences(path, expected) == []
    assert footprint.read(path)["collection"][0]["requestCount"] == first_night["served"]["requests"]
    wait_for(lambda: not account.names("work"), "removal of the work files")


def test_a_blob_delivered_twice_gives_its_delta_rows_once_and_events_with_one_id(app, first_night, account, tmp_path):
    run_id, path = first_night["id"], landed(account, first_night, tmp_path)
    digest, tables = hashlib.sha256(path.read_bytes()).hexdigest(), footprint.read(path)["tables"]
    for count in (1, 2):
        app.deliver(f"sales/{run_id}.pqax")
        wait_for(lambda: len(app.topic.received("export.completed", run_id)) == count, "export event")

    assert sorted(row["name"] for row in exported(account, tmp_path, "tableMeasures", digest)) \
        == sorted(table["name"] for table in tables)
    assert [row["target"] for row in exported(account, tmp_path, "pqaz_targets", digest)] == ["sales"]
    findings = app.get(f"targets/sales/footprints/{run_id}/advice")["findings"]
    assert len(exported(account, tmp_path, "pqaz_findings", digest)) == len(findings) > 0
    assert not account.names("export", "columnChunks/")

    assert len({event["id"] for event in app.topic.received("export.completed", run_id)}) == 1
    [event] = wait_for(lambda: app.topic.received("footprint.landed", run_id), "landed event")
    assert (event["specversion"], event["subject"], event["data"]["footprintId"]) == ("1.0", "targets/sales", digest)
    assert event["data"]["totals"]["liveSize"] == sum(table["fileSize"] for table in tables)
    assert event["data"]["topFindings"] == [
        {key: value for key, value in finding.items() if key not in ("sql", "staleAt")} for finding in findings[:5]
    ]
    assert event["data"]["url"] == f"{account.endpoint}/footprints/sales/{run_id}.pqax"


def test_the_file_and_the_report_are_handed_over_by_links_that_need_no_token(app, first_night):
    wait_for(lambda: app.topic.received("footprint.landed", first_night["id"]), "landed event")
    file, report = (app.request("GET", f"{first_night['footprintUrl']}/{route}") for route in ("file", "report"))
    assert (file.status, file.text, report.status, report.text) == (307, "", 307, "")
    trust = ssl.create_default_context(cafile=servers.certificate() / "cert.pem")
    with urllib.request.urlopen(file.headers["Location"], context=trust) as blob:
        assert hashlib.sha256(blob.read()).hexdigest() == first_night["footprint"]["footprintId"]
    with urllib.request.urlopen(report.headers["Location"], context=trust) as page:
        assert page.headers["Content-Type"] == "text/html; charset=utf-8" and b"web_events" in page.read()
    direct = app.request("GET", f"{first_night['footprintUrl']}/report", headers={"x-functions-key": "key"})
    assert (direct.status, direct.headers["Location"]) == (200, None) and "web_events" in direct.text


def test_a_second_night_reads_no_file_and_reports_no_change(app, first_night, lake, account, expected, tmp_path):
    lake.take_counts()
    second = app.collect("sales")
    assert lake.take_counts()["reads"] == 0 < first_night["served"]["reads"]
    assert footprint.differences(landed(account, second, tmp_path), expected) == []
    assert changes(second["footprint"]) == {0}
    assert app.get("targets/sales/footprints/latest")["id"] == second["id"]
    assert app.get(f"runs/{first_night['id']}")["footprint"] == first_night["footprint"]


def test_starts_at_the_same_time_give_one_run_whose_sliced_tables_have_the_same_values(
        app, lake, account, expected, tmp_path):
    lake.set(latency=200)
    with ThreadPoolExecutor(4) as callers:
        [run_id] = set(callers.map(app.start, ["sliced"] * 4))
    lake.set(latency=0)
    assert footprint.differences(landed(account, app.wait(run_id), tmp_path), expected) == []
    assert len(app.logged("step_completed", run=run_id, step="ReadSlice")) > 3
    assert len(app.get("targets/sliced/footprints")["footprints"]) == 1


def test_a_denied_table_is_an_issue_and_a_refusing_topic_loses_no_footprint(app, first_night, lake, account, tmp_path):
    lake.set(deny=".*/orders.*")
    app.topic.refusing = True
    state = app.collect("sales")
    assert state["footprint"]["issues"] == {"AccessDenied": 1}
    assert [table["name"] for table in footprint.read(landed(account, state, tmp_path))["tables"]
            if "fileCount" not in table] == ["orders"]
    assert changes(state["footprint"]) == {0}
    assert "EventGrid Data Sender" in wait_for(lambda: app.logged("event_not_published"), "log line")[0]["error"]
    app.topic.refusing = False
    wait_for(lambda: app.topic.received("footprint.landed", state["id"]), "event on a later try")


def test_the_tables_of_a_denied_item_do_not_count_as_removed(app, first_night, lake):
    lake.set(deny=".*Finance.*")
    summary = app.collect("sales")["footprint"]
    assert summary["totals"]["tables"] == 6
    assert changes(summary) == {0} and summary["change"]["tablesRemoved"] == 0


def test_a_denied_workspace_fails_the_run_with_the_command_lines_diagnosis(app, lake, first_night, tmp_path):
    latest = app.get("targets/sales/footprints/latest")
    lake.set(deny=".*")
    state = app.wait(app.start("sales"))
    refused = ours("collect", "--workspace", "Contoso Retail", "--endpoint", lake.endpoint, "--access-token-env",
                   "PQAX_TOKEN", "--output", tmp_path / "none.pqax", env=servers.client_env(), expect=2)
    assert state["status"] == "failed" and "Viewer" in state["error"] and state["error"] in refused.stderr
    [event] = wait_for(lambda: app.topic.received("run.failed", state["id"]), "event")
    assert event["data"]["error"] == state["error"]
    assert app.get("targets/sales/footprints/latest") == latest


@pytest.mark.parametrize("target", ["sales", "uncached"])
def test_a_cancelled_run_leaves_no_footprint_and_no_work_files(target, app, lake, account):
    """The first target is collected by one activity, and the second by many."""
    lake.set(latency=1000)
    lake.take_counts()
    run_id = app.start(target)
    if target == "sales":
        wait_for(lambda: lake.take_counts()["requests"], "a request")
    else:
        wait_for(lambda: app.get(f"runs/{run_id}").get("progress", {}).get("phase") == "collecting", "progress")
    assert app.request("DELETE", f"runs/{run_id}").json()["status"] == "cancelled"
    lake.set(latency=0)
    wait_for(lambda: app.logged("step_completed", run=run_id, step="EndRun"), "end of the run")
    assert account.names("work", run_id) == account.names("footprints", f"{target}/{run_id}") == []


def test_a_target_for_every_workspace_gives_each_its_own_run(app):
    runs = app.request("POST", "targets/all/runs").json()["runs"]
    assert {run["target"]: app.wait(run["id"])["status"] for run in runs} \
        == {"all.Contoso Retail": "completed", "all.Reports": "empty"}
    assert app.get("targets/all.Contoso%20Retail/footprints/latest")["totals"]["tables"] == 7
    assert app.request("POST", "targets/all.Unseen/runs").status == 404


def test_a_shared_table_is_collected_through_the_profile_in_its_setting(app, account, expected, tmp_path):
    [shared] = footprint.read(landed(account, app.collect("partner"), tmp_path))["tables"]
    [direct] = [table for table in footprint.read(expected)["tables"] if table["name"] == "stores"]
    assert (shared["rowCount"], shared["compressedSize"]) == (direct["rowCount"], direct["compressedSize"])


def test_the_references_footprint_is_exported_and_served_when_dropped(app, account, tmp_path):
    path = tmp_path / "theirs.pqax"
    reference("collect", "--local", SAMPLE, "--output", path)
    account.put("footprints/all.Elsewhere/theirs.pqax", path.read_bytes())
    app.deliver("all.Elsewhere/theirs.pqax")
    [event] = wait_for(lambda: app.topic.received("export.completed", "theirs"), "export event")
    assert len(exported(account, tmp_path, "tables", event["data"]["footprintId"])) == 7
    assert len(app.topic.received("footprint.landed", "theirs")) == 1
    assert app.get("targets/all.Elsewhere/footprints/latest/tables")["tables"] \
        == json.loads(reference("tables", path, "--json").stdout)["tables"]
