"""Four nights of a small estate, through the command line and through the app."""
import json
import os
import re
import shutil
import subprocess
import time
from collections import Counter

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support import fabric, servers
from support.app import CONTAINERS, running_app
from support.tools import OURS, SAMPLE, ours

ADVICE = {"thresholds": {"reclaimableSize": 1}, "teams": {"North*": "Retail", "South": "Finance"}}
TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?Z?)?|(?<=pqax_guard_)\d+")


def write_workspace(folder, rows):
    """Every workspace has the same names inside, and dead files in `orders`."""
    item = folder / "Gold.Lakehouse"
    for table, mode, count in [("orders", "error", 9 * rows), ("orders", "overwrite", rows), ("stores", "error", 10)]:
        write_deltalake(item / "Tables" / table, pa.table({"id": range(count)}), mode=mode)
    last_year = time.time() - 365 * 86400
    for file in (item / "Tables" / "orders").rglob("*.*"):
        if file.suffix == ".json":
            file.write_text(re.sub(r'"deletionTimestamp":\d+', f'"deletionTimestamp":{int(last_year * 1000)}', file.read_text()))
        os.utime(file, (last_year, last_year))
    (item / "Files").mkdir()
    (item / "Files" / "upload.csv").write_text("id\n" * rows)


def tenant(names):
    """`names` gives each workspace's name of tonight by its first one, from which its ids are made."""
    return {"workspaces": [{"name": name, "id": fabric.id_of(first),
                            "items": [{"name": "Gold", "type": "Lakehouse", "id": fabric.id_of(f"{first}/Gold")}]}
                           for first, name in names.items()]}


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def timeless(answer):
    """The hosts collect at different moments."""
    return TIME.sub("TIME", json.dumps(answer, indent=0)).splitlines()


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    root, out = tmp_path_factory.mktemp("lake"), tmp_path_factory.mktemp("out")
    names = {name: name for name in ("North", "South", "West #1")}
    for number, name in enumerate(names):
        write_workspace(root / name, 1000 * (number + 1))

    requests = []
    with fabric.fabric_server(root, tenant(names)) as lake, servers.azurite(*CONTAINERS, log=requests) as account:
        targets = [{"name": "all", "workspace": "*", "endpoint": lake.onelake, "fabricApi": lake.api.endpoint}]
        (out / "targets.json").write_text(json.dumps(targets))
        (out / "settings.json").write_text(json.dumps(ADVICE))
        with running_app(account.endpoint, targets, settings={"PQAX_ADVICE": json.dumps(ADVICE)}) as app:
            def night(exit_code=0):
                requests.clear()
                event = app.night()
                own_requests = list(requests)
                ours("run", "--targets", out / "targets.json", "--settings", out / "settings.json", "--to", out,
                     "--access-token-env", "PQAX_TOKEN", "--fabric-token-env", "PQAX_FABRIC_TOKEN",
                     env=fabric.client_env(), expect=exit_code)
                return {"app": {"estate": app.get("estate"), "findings": app.get("estate/findings")},
                        "cli": {part: json.loads((out / f"{part}.json").read_text()) for part in ("estate", "findings")},
                        "event": event, "requests": own_requests,
                        "sizes": {name: size_of(root / name) for name in names.values()}}

            first = night()
            assert first["event"]["data"]["totals"] == first["app"]["estate"]["totals"]

            names["North"] = "Northern Europe"
            (root / "North").rename(root / names["North"])
            lake.hold(tenant(names))
            renamed = night()
            renamed["history"] = app.get("targets/all.Northern%20Europe/footprints")["footprints"]

            DeltaTable(root / "South" / "Gold.Lakehouse" / "Tables" / "orders").vacuum(dry_run=False, full=True)
            lake.set(deny=".*West.*orders.*")
            cleaned = night()

            lake.set(deny=".*South.*")
            failed = night(exit_code=2)

            account.download("export", out / "app-export", prefix="pqaz_targets/")
            failed["exported"] = DeltaTable(out / "app-export" / "pqaz_targets").to_pyarrow_table()["target"].to_pylist()
            yield [first, renamed, cleaned, failed]


def test_the_command_line_and_the_app_give_the_same_estate_every_night(nights):
    for night in nights:
        for part in ("estate", "findings"):
            assert timeless(night["app"][part]) == timeless(night["cli"][part])


def test_the_total_is_that_of_the_files_and_the_teams_add_up_to_it(nights):
    for night in nights[:2]:
        estate = night["cli"]["estate"]
        assert {each["workspace"]: each["totals"]["storedSize"] for each in estate["workspaces"]} == night["sizes"]
        assert {each["team"] for each in estate["teams"]} == {"Retail", "Finance", "unassigned"}
        assert estate["totals"]["storedSize"] == sum(night["sizes"].values()) \
            == sum(each["totals"]["storedSize"] for each in estate["teams"])


def test_a_renamed_workspace_keeps_its_history_and_its_findings(nights):
    first, renamed = (night["cli"]["findings"]["findings"] for night in nights[:2])
    assert len({each["id"] for each in first}) == len(first) >= 3
    assert {each["id"]: each["state"] for each in renamed} == {each["id"]: "open" for each in first}
    assert nights[1]["cli"]["estate"]["storedChange"] == 0
    assert len(nights[1]["history"]) == 2


def test_a_clean_up_is_measured_and_a_denial_is_neither_a_change_nor_a_cure(nights):
    before, night = nights[1:3]
    estate = night["cli"]["estate"]
    assert [each["workspace"] for each in night["cli"]["findings"]["resolved"]] == ["South"]
    assert estate["storedChange"] == night["sizes"]["South"] - before["sizes"]["South"] < 0
    assert estate["saved"]["size"] > 0 and estate["totals"]["isAtLeast"]


def test_a_failed_source_shows_its_last_figures_with_their_date(nights):
    before, night = ({each["workspace"]: each for each in night["cli"]["estate"]["workspaces"]} for night in nights[2:])
    assert [name for name, each in night.items() if "failure" in each] == ["South"]
    assert night["South"]["collectedAt"] == before["South"]["collectedAt"]
    assert nights[3]["cli"]["estate"]["totals"]["storedSize"] == sum(nights[3]["sizes"].values())


def test_a_night_makes_one_commit_a_table_and_a_bounded_number_of_requests_to_its_own_account(nights):
    requests = nights[2]["requests"]
    commits = Counter(match[1] for line in requests if (match := re.search(r"PUT \S+/export/(\w+)%2F_delta_log", line)))
    assert {"footprints", "tables", "pqaz_storage"} <= set(commits) and set(commits.values()) == {1}
    to_export = [line for line in requests if "/export/" in line or "/export?" in line]
    assert len(to_export) <= 8 * len(commits)
    assert len(requests) - len(to_export) <= 3 * 120


def test_without_any_blob_event_each_night_exports_its_footprints(nights):
    assert sorted(nights[3]["exported"]) == 4 * ["all.North"] + 3 * ["all.South"] + 4 * ["all.West #1"]


def test_a_history_goes_on_when_the_workspace_is_given_by_id(tmp_path):
    write_workspace(tmp_path / "lake" / "North", 100)
    with fabric.fabric_server(tmp_path / "lake", tenant({"North": "North"})) as lake:
        printed = [ours("run", "--workspace", spelling, *lake.options(), "--to", tmp_path / "out", "--format", "csv",
                        env=fabric.client_env()).stdout for spelling in ("North", fabric.id_of("North"))]
    assert ["since the run before" in text for text in printed] == [False, True]


def test_a_workspace_that_takes_over_the_name_of_a_renamed_one_starts_afresh(tmp_path):
    root, out = tmp_path / "lake", tmp_path / "out"
    write_workspace(root / "North", 100)
    with fabric.fabric_server(root, tenant({"North": "North"})) as lake:
        command = ["run", "--workspace", "*", *lake.options(), "--to", out]
        ours(*command, env=fabric.client_env())
        (root / "North").rename(root / "Old")
        write_workspace(root / "North", 5000)
        lake.hold(tenant({"North": "Old", "Newcomer": "North"}))
        ours(*command, env=fabric.client_env())

    workspaces = json.loads((out / "estate.json").read_text())["workspaces"]
    assert {each["workspace"]: each.get("storedChange") for each in workspaces} == {"Old": 0, "North": None}
    targets = DeltaTable(out / "export" / "pqaz_targets").to_pyarrow_table()["target"].to_pylist()
    [first] = [folder.name for folder in (out / "footprints").glob("North-*")]
    assert Counter(targets) == {first: 2, f"{first}@{fabric.id_of('Newcomer')}": 1}


def test_the_run_after_one_that_was_killed_in_its_export_finishes_it_and_clears_its_temporary_files(tmp_path):
    out, temporary = tmp_path / "out", tmp_path / "tmp"
    temporary.mkdir()
    command = [OURS, "run", "--local", shutil.copytree(SAMPLE, tmp_path / "lake"), "--to", out]
    env = {"PQAX_JAVA_OPTS": f"{os.environ.get('PQAX_JAVA_OPTS', '')} -Djava.io.tmpdir={temporary}"}
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.DEVNULL) as killed:
        while not any((out / "export").glob("*")):
            assert killed.poll() is None
            time.sleep(0.002)
        killed.kill()
    assert any(temporary.glob("pqax-*"))

    ours(*command[1:], env=env)

    assert DeltaTable(out / "export" / "footprints").to_pyarrow_table().num_rows == 2
    assert DeltaTable(out / "export" / "tables").to_pyarrow_table().num_rows == 2 * 7
    assert not any(temporary.glob("pqax-*"))
