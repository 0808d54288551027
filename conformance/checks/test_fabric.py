"""Fabric's context and the doctor, from the command line and the app, on the stand-ins for OneLake and the API."""
import concurrent.futures
import json
import os
import re
import shutil
from urllib.parse import urlsplit

import pytest

from support import footprint, servers, sharing
from support.app import CONTAINERS, running_app, wait_for
from support.fabric import client_env, endpoint_of, fabric_server, id_of
from support.tools import SAMPLE, ours, reference

NAME = "Sales & Ops #1"
WORKSPACE, LAKEHOUSE = id_of(NAME), id_of(f"{NAME}/Sales")
LOCATIONS = ("sources.location", "tables.location")
LONG_AGO = 1_760_000_000  # VACUUM spares a file that is younger than the retention.
ADVICE = {"thresholds": {"reclaimableSize": 1, "unusedColumnSize": 1}}
MODEL = {"model": {
    "expressions": [{"name": "Lake", "expression": f'Sql.Database("host", "{endpoint_of(LAKEHOUSE)}")'}],
    "tables": [{"name": "Order Lines", "columns": [{"name": "Number", "sourceColumn": "order_id"}],
                "measures": [{"name": "Margin", "expression": "PLANTED_DAX()"}],
                "partitions": [{"mode": "directLake", "source": {
                    "type": "entity", "entityName": "orders", "schemaName": "dbo", "expressionSource": "Lake"}}]}]}}


def tenant(name=NAME, lakehouse="Sales", definition=True):
    model = {"name": "Revenue", "type": "SemanticModel", "reads": [endpoint_of(LAKEHOUSE)]}
    return {"capacities": [{"name": "Main", "sku": "F64"}, {"name": "Small", "sku": "F2"}], "workspaces": [
        {"name": name, "id": WORKSPACE, "capacity": "Main", "domain": "Commerce", "items": [
            {"name": lakehouse, "type": "Lakehouse", "id": LAKEHOUSE},
            {"name": "Finance", "type": "Warehouse", "id": id_of(f"{NAME}/Finance")}]},
        {"name": "Reports", "capacity": "Small", "items": [
            model | ({"definition": MODEL} if definition else {}), {"name": "Results", "type": "Lakehouse"}]}]}


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    root = tmp_path_factory.mktemp("onelake")
    shutil.copytree(SAMPLE, root / NAME)
    shutil.copytree(SAMPLE / "Sales.Lakehouse/Tables/stores", root / "Reports/Results.Lakehouse/Tables/stores")
    orders = root / NAME / "Sales.Lakehouse/Tables/orders"
    shutil.copy(next(orders.glob("*.parquet")), orders / "part-00009-never-committed.parquet")
    for file in root.rglob("*"):
        os.utime(file, (LONG_AGO, LONG_AGO))
    with fabric_server(root, tenant()) as server:
        server.root = root
        yield server


@pytest.fixture
def fabric(stand_ins):
    stand_ins.hold(tenant())
    stand_ins.set(refuse="", polls=-1)
    stand_ins.take_calls()
    return stand_ins


@pytest.fixture
def settings(tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(ADVICE))
    return tmp_path / "settings.json"


def collect(fabric, workspace, file, *more):
    return ours("collect", "--workspace", workspace, *fabric.options(), "--output", file, *more, env=client_env())


def night(fabric, workspace, folder, settings) -> list[dict]:
    """Runs once more into the folder, and gives the findings."""
    ours("run", "--workspace", workspace, "--workspace", "Reports", *fabric.options(), "--to", folder,
         "--settings", settings, env=client_env())
    answer = json.loads((folder / "findings.json").read_text())
    assert answer["resolved"] == []
    return answer["findings"]


def assert_vacuums_by_ids(findings):
    (vacuum,) = [finding for finding in findings if (finding["rule"], finding["table"]) == ("reclaimable-bytes", "orders")]
    assert "Revenue" in json.dumps(vacuum["cautions"])
    paths = re.findall(r"VACUUM delta\.`([^`]*)`", " ".join(vacuum["sql"]))
    assert paths
    for path in map(urlsplit, paths):
        assert (path.scheme, path.username, path.fragment) == ("abfss", WORKSPACE, "")
        assert path.path == f"/{LAKEHOUSE}/Tables/orders"


def test_name_and_id_give_one_footprint_that_the_reference_accepts(fabric, settings, tmp_path):
    files = [tmp_path / "by-name.pqax", tmp_path / "by-id.pqax"]
    for workspace, file in zip((NAME, WORKSPACE), files):
        collect(fabric, workspace, file)
        assert_vacuums_by_ids(json.loads(ours("advise", file, "--json", "--settings", settings).stdout)["findings"])
    assert footprint.differences(*files, ignore=LOCATIONS) == []
    assert not [call for call in fabric.take_calls() if "wrong token" in call]

    tables = footprint.read(files[0])
    assert [(model["modelName"], model["serverName"], model["pqaz_sku"]) for model in tables["modelBindings"]] == [
        ("Revenue", "Reports", "F2")]
    (bound,) = tables["columnBindings"]
    assert [column["name"] for column in tables["columns"] if column["id"] == bound["column"]] == ["order_id"]
    assert "PLANTED_DAX" not in json.dumps(tables)

    ours("obfuscate", files[0], "--output", tmp_path / "hidden.pqax", env={"PQAX_OBFUSCATION_KEY": "k" * 32})
    hidden = json.dumps(footprint.read(tmp_path / "hidden.pqax"))
    assert not [word for word in (WORKSPACE, LAKEHOUSE, "Ops", "Revenue", "Reports", "Commerce") if word in hidden]
    for file in (*files, tmp_path / "hidden.pqax"):
        reference("check", file)


def test_a_reader_supplies_the_model_as_files(fabric, tmp_path):
    fabric.hold(tenant(definition=False))
    done = collect(fabric, NAME, tmp_path / "without.pqax")
    assert "write permission" in done.stdout + done.stderr

    model = tmp_path / "git" / "Revenue.SemanticModel"
    model.mkdir(parents=True)
    (model / "model.bim").write_text(json.dumps(MODEL, indent=2), encoding="utf-16", newline="\r\n")
    collect(fabric, NAME, tmp_path / "with.pqax", "--model", tmp_path / "git")
    tables = footprint.read(tmp_path / "with.pqax")
    assert [binding["modelTable"] for binding in tables["tableBindings"]] == ["Order Lines"]
    assert not tables["pqaz_notes"]


def test_a_token_for_storage_never_goes_to_the_api(fabric, tmp_path):
    source = ["--workspace", WORKSPACE, "--endpoint", fabric.onelake, "--access-token-env", "PQAX_TOKEN"]
    refused = ours("collect", *source, "--fabric-api", fabric.api.endpoint, "--output", tmp_path / "no.pqax",
                   env=client_env(), expect=2)
    assert "--fabric-token-env" in refused.stderr
    ours("collect", *source, "--output", tmp_path / "a.pqax", env=client_env())
    assert not [call for call in fabric.take_calls() if call.startswith("api")]
    assert {item["name"] for item in footprint.read(tmp_path / "a.pqax")["sources"]} == {"Sales", "Finance"}


def test_findings_outlast_another_spelling_a_refusing_api_and_a_rename(fabric, settings, tmp_path):
    first = night(fabric, NAME, tmp_path / "out", settings)
    assert "unused-columns" in {finding["rule"] for finding in first}

    def assert_all_still_open(findings):
        assert {finding["id"]: finding["state"] for finding in findings} == {finding["id"]: "open" for finding in first}

    fabric.set(refuse="403 InsufficientPrivileges ^api")
    assert_all_still_open(night(fabric, WORKSPACE, tmp_path / "out", settings))

    fabric.set(refuse="")
    renamed = shutil.copytree(fabric.root / NAME, fabric.root / "Renamed")
    (renamed / "Sales.Lakehouse").rename(renamed / "Gold.Lakehouse")
    fabric.hold(tenant("Renamed", "Gold"))
    assert_all_still_open(night(fabric, "Renamed", tmp_path / "out", settings))


def test_an_estate_counts_a_shortcuts_bytes_once(tmp_path):
    orders = shutil.copytree(SAMPLE / "Sales.Lakehouse/Tables/orders", tmp_path / "lake" / NAME / "Sales.Lakehouse/Tables/orders")
    results = tmp_path / "lake/Reports/Results.Lakehouse/Tables"
    stores = shutil.copytree(SAMPLE / "Sales.Lakehouse/Tables/stores", results / "stores")
    (results / "linked").symlink_to(orders)
    linked = tenant()
    linked["workspaces"][1]["items"][1]["shortcuts"] = [{"path": "Tables", "name": "linked", "target": {
        "type": "OneLake", "oneLake": {"workspaceId": WORKSPACE, "itemId": LAKEHOUSE, "path": "Tables/orders"}}}]
    with fabric_server(tmp_path / "lake", linked) as fabric:
        fabric.set(shortcuts="linked$", polls=-1)
        ours("run", "--workspace", "*", *fabric.options(), "--to", tmp_path / "out", env=client_env())

    estate = json.loads((tmp_path / "out/estate.json").read_text())
    stored = sum(file.stat().st_size for table in (orders, stores) for file in table.rglob("*") if file.is_file())
    assert (estate["totals"]["storedSize"], estate["totals"]["rows"]) == (stored, 12_120)
    assert {group["capacity"] for group in estate["capacities"]} == {"Main (F64)", "Small (F2)"}


def test_the_doctor_exits_with_1_and_a_cure_that_is_safe_to_paste(fabric):
    def doctor(expect):
        return ours("doctor", "--workspace", NAME, *fabric.options(), env=client_env(), expect=expect).stdout

    assert "A collection would be whole." in doctor(0)
    assert len(fabric.take_calls()) <= 40
    fabric.set(refuse="403 Forbidden Sales.Lakehouse")
    text = doctor(1)
    assert "Cure (read-all)" in text
    assert not [word for word in ("Sales", "Finance", WORKSPACE, servers.TOKEN) if word in text]


def test_the_doctor_tells_whether_a_proxy_is_used(fabric):
    def doctor(expect, **variables):
        unset = {name: "" for name in ("HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy")}
        return ours("doctor", "--workspace", NAME, *fabric.options(), env=client_env() | unset | variables,
                    expect=expect).stdout

    assert "proxy: None is used." in doctor(0)
    text = doctor(1, HTTPS_PROXY="socks5://me:hunter2@127.0.0.1:1")
    assert "FAILED   proxy" in text and "hunter2" not in text


def test_the_doctor_tries_a_share(tmp_path):
    with sharing.sharing_server({("Sales", "main", "stores"): SAMPLE / "Sales.Lakehouse/Tables/stores"}) as server:
        profile = server.write_profile(tmp_path / "recipient.share")
        assert "The first was read" in ours("doctor", "--share", profile, env=client_env()).stdout
        profile.write_text(profile.read_text().replace(sharing.TOKEN, "revoked"))
        assert "Cure (share-profile)" in ours("doctor", "--share", profile, env=client_env(), expect=1).stdout


@pytest.fixture(scope="module")
def account():
    with servers.azurite(*CONTAINERS) as server:
        yield server


@pytest.fixture(scope="module")
def app(stand_ins, account):
    shared = {"endpoint": stand_ins.onelake, "fabricApi": stand_ins.api.endpoint}
    targets = [{"name": "by-name", "workspace": NAME} | shared, {"name": "by-id", "workspace": WORKSPACE} | shared]
    settings = {"PQAX_ADVICE": json.dumps(ADVICE),
                "PQAX_EXPORT_URL": f"{stand_ins.onelake}/Reports/Results.Lakehouse/Tables"}
    with running_app(account.endpoint, targets, settings=settings, jvm_options=("-Xmx512m", "-Dimpatient=true")) as app:
        yield app


def test_the_app_gives_the_command_lines_footprint_by_name_and_by_id(fabric, app, account, tmp_path):
    collect(fabric, NAME, tmp_path / "command.pqax")
    for target in ("by-name", "by-id"):
        run = app.collect(target)
        (tmp_path / "app.pqax").write_bytes(account.get(f"footprints/{target}/{run['id']}.pqax"))
        assert footprint.differences(tmp_path / "app.pqax", tmp_path / "command.pqax", ignore=LOCATIONS) == []
        assert_vacuums_by_ids(app.get(f"targets/{target}/footprints/latest/advice")["findings"])


def test_the_apps_doctor_checks_the_app_too(fabric, app, account):
    def probes():
        return [name for container in CONTAINERS for name in account.names(container, "_doctor")]

    with concurrent.futures.ThreadPoolExecutor() as threads:
        answer = threads.submit(app.request, "GET", "targets/by-name/doctor", headers={"Accept": "text/plain"})
        # Event Grid and the host would do this.
        app.deliver(wait_for(lambda: [name for name in account.names("footprints", "_doctor") if ".pqax" in name], "probe", 60)[0])
        assert answer.result().status == 200, answer.result().text
    assert "reached the trigger" in answer.result().text

    fabric.set(refuse="403 Forbidden PUT /Reports")
    app.topic.refusing = True
    answer = app.request("GET", "targets/by-name/doctor")
    app.topic.refusing = False
    assert answer.status == 424
    assert [check["cause"] for check in answer.json()["checks"] if check["outcome"] == "failed"] == [
        "export-role", "topic", "subscription"]
    assert not probes() and not list(fabric.root.rglob("_doctor*")) and not app.logged("export_failed")
