"""Markers planted wherever private values live show up in no output, unless an option asks for them."""
import contextlib
import gzip
import io
import json
import re
import socket
import threading
import zipfile
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import vortex
from deltalake import DeltaTable, write_deltalake
from pyiceberg.types import StringType

from support import footprint, java, servers, sharing
from support.app import CONTAINERS, running_app, wait_for
from support.by_hand import PROTOCOL, add, field, iceberg, iceberg_metadata, log_file, metadata, parquet, put
from support.tools import ours

TOKEN = "plantedToken"
MARKER = re.compile(rf"planted[a-z]*|{sharing.TOKEN}|{sharing.SIGNATURE}".encode(), re.IGNORECASE)
ROWS = pa.table({"name": ["plantedRow"]}).replace_schema_metadata({"plantedFooterKey": "plantedFooterValue"})
FILE = parquet(ROWS)
REGIONS = pa.table({"name": ["plantedRow"] * 2, "region": ["plantedPartition", "a b/plantedEscaped=%é"],
                    "city": ["plantedNested"] * 2})


def write_delta(lake, elsewhere):
    write_deltalake(lake / "written", REGIONS, partition_by=["region", "city"])
    written = DeltaTable(lake / "written")
    written.alter.add_constraint({"known": "name != 'plantedConstraint'"})
    written.create_checkpoint()
    written.delete("name = 'plantedParameter' or region = 'plantedPartition'")

    table = lake / "typed"
    stats = json.dumps({"numRecords": 1, "minValues": {"name": "plantedMin"}, "maxValues": {"name": "plantedMax"}})
    stored = {"region=plantedPartition/a.parquet": "plantedPartition", "plantedBare/a.parquet": "plantedBare",
              "region=a/plantedSlash/a.parquet": "a/plantedSlash"}
    absent = {"region=plantedMissing/a.parquet": "plantedMissing", "plantedBareMissing/a.parquet": "plantedBareMissing",
              "region%3DplantedEscaped/a.parquet": "plantedEscaped",
              "region=plantedBackslash\\a.parquet": "plantedBackslash",
              "/other/region=plantedAbsolute/a.parquet": "plantedAbsolute", "../plantedUp/a.parquet": "plantedUp",
              f"{elsewhere}/region=plantedUrl/a.parquet?sig=plantedSignature": "plantedUrl"}
    for path in [*stored, "region=plantedOrphan/a.parquet"]:
        put(table / path, FILE)
    vector = {"storageType": "p", "pathOrInlineDv": f"{elsewhere}/region=plantedVector/v.bin?sig=plantedSignature",
              "offset": 1, "sizeInBytes": 34, "cardinality": 1}
    log_file(
        table, 0, PROTOCOL,
        metadata(field("name", **{"CURRENT_DEFAULT": "'plantedDefault'", "delta.invariants": "plantedInvariant",
                                  "delta.generationExpression": "'plantedGenerated'"}),
                 field("region"), partitionColumns=["region"], configuration={"owner": "plantedProperty"}),
        {"commitInfo": {"operation": "MERGE", "userName": "plantedUser", "userId": "plantedUser",
                        "userMetadata": "plantedNote", "notebook": {"notebookId": "plantedNotebook"},
                        "job": {"jobName": "plantedJob"}, "clusterId": "plantedCluster", "tags": {"a": "plantedTag"}}},
        {"txn": {"appId": "plantedApplication", "version": 1}},
        {"domainMetadata": {"domain": "mine", "configuration": '{"a":"plantedDomain"}', "removed": False}},
        {"remove": {"path": "region=plantedRemoved/a.parquet", "deletionTimestamp": 0, "size": 1}},
        *(add(path, len(FILE), partitionValues={"region": value}, stats=stats, tags={"a": "plantedTag"})
          for path, value in stored.items()))
    log_file(
        lake / "absent", 0, PROTOCOL, metadata(field("name"), field("region"), partitionColumns=["region"]),
        *(add(path, len(FILE), partitionValues={"region": value}) for path, value in absent.items()),
        add("plantedTwice/a.parquet", 1, partitionValues={"region": "plantedTwice"}),
        add("stats.parquet", 1, stats="{plantedStats"),
        add("plantedTwice/a.parquet", 1, partitionValues={"region": "plantedTwice"}, deletionVector=vector))


def write_broken_delta(lake, elsewhere):
    for name, action in {"syntax": '{"add":{"path":plantedBroken}}', "cut": '{"add":{"stats":"plantedBroken',
                         "text": '"plantedBroken"', "type": add("a.parquet", "plantedBroken"),
                         "schema": metadata(schemaString='{"fields":[plantedBroken'),
                         "vector": add("a.parquet", 1, deletionVector={"storageType": "u",
                                                                       "pathOrInlineDv": "plantedBroken"})}.items():
        log_file(lake / f"broken_{name}", 0, PROTOCOL, metadata(field("name")))
        log_file(lake / f"broken_{name}", 1, action)
    log_file(lake / "broken_checkpoint", 1, "plantedBroken", suffix="checkpoint.parquet")
    put(lake / "broken_checkpoint/_delta_log/_last_checkpoint", "plantedBroken")
    log_file(lake / "broken_sidecar", 1, PROTOCOL, {"sidecar": {"path": f"{elsewhere}/s.parquet?sig=plantedSignature"}},
             suffix="checkpoint.80a083e8-7026-4e79-81be-64bd76c43a11.json")


def write_iceberg(lake, elsewhere):
    table = iceberg(lake / "iceberg", REGIONS.schema, owner="plantedUser", **{"write.summary.partition-limit": "9"})
    table.update_spec().add_identity("region").add_identity("city").commit()
    table.append(REGIONS, snapshot_properties={"user": "plantedUser"})
    table.update_schema().add_column("kind", StringType(), default_value="plantedDefault").commit()
    next((lake / "iceberg").glob("data/region=plantedPartition/*/*.parquet")).unlink()
    # Outside the workspace, where a folder of that name would be measured in its own right.
    table.add_files([put(lake.parents[2] / "plantedPartition/a.parquet", parquet(REGIONS[:1])).as_uri()])

    iceberg(lake / "iceberg_elsewhere", ROWS.schema).append(ROWS)
    file = iceberg_metadata(lake / "iceberg_elsewhere")
    file.write_text(re.sub(r'("manifest-list":")[^"]*', rf"\1{elsewhere}/l.avro?sig=plantedSignature", file.read_text()))
    put(lake / "iceberg_broken/metadata/v1.metadata.json", '{"format-version":"plantedBroken"}')


def write_folders(lake):
    for path in ("region=plantedPartition/city=plantedNested", f"region={quote('a/plantedEscaped', safe='')}",
                 "city=plantedOtherLayout"):
        put(lake / "hive" / path / "a.parquet", FILE)
    put(lake / "hive/region=plantedBroken/a.parquet", b"PAR1plantedBroken\x0d\0\0\0PAR1")
    put(lake / "hive/region=plantedOtherFormat/a.csv", "plantedRow")
    put(lake / "hive/region=a/plantedSlash/a.parquet", FILE)
    vortex.io.write(ROWS, str(put(lake / "vortex/region=plantedPartition/a.vortex", b"")))


def unpacked(content: bytes):
    yield content
    if content.startswith(b"PK\3\4"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    elif content.startswith(b"PAR1"):
        yield repr(pq.read_table(pa.BufferReader(content)).to_pylist()).encode()
    elif content.startswith(b"\x1f\x8b\x08\0"):
        yield from unpacked(gzip.decompress(content))


def files_in(folder) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def leaks(outputs: dict[str, bytes]) -> dict[str, str]:
    """Each marker in the outputs or their names, with one place where it is."""
    return {match.group().decode(): f"{name}: {part[max(0, match.start() - 60):match.end() + 20]}"
            for name, content in outputs.items() for part in (name.encode(), *unpacked(content))
            for match in MARKER.finditer(part)}


def assert_no_leak(outputs):
    found = leaks(outputs)
    assert not found, "\n".join(found.values())


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("storage")


@pytest.fixture(scope="module")
def storage(root):
    with servers.dfs_server(root, token=TOKEN) as server:
        yield server


@pytest.fixture(scope="module")
def lake(root, storage):
    tables = root / "lake/Sales.Lakehouse/Tables"
    for write in (write_delta, write_broken_delta, write_iceberg):
        write(tables, elsewhere=storage.endpoint.replace("://", "://user:plantedPassword@") + "/other")
    write_folders(tables)
    return tables


@pytest.fixture(scope="module")
def profile(lake, tmp_path_factory):
    with sharing.sharing_server({("share", "schema", name): lake / name for name in ("written", "typed")}) as server:
        yield server.write_profile(tmp_path_factory.mktemp("share") / "profile.json")


def run(folder, *arguments) -> dict[str, bytes]:
    done = ours("run", "--to", folder, "--details", "--verbose", *arguments,
                env=servers.client_env() | {"PQAX_TOKEN": TOKEN})
    return files_in(folder) | {"printed": (done.stdout + done.stderr).encode()}


def test_a_run_over_storage_shows_no_marker(storage, lake, tmp_path):
    outputs = run(tmp_path, "--adls", f"{storage.endpoint}/lake/Sales.Lakehouse/Tables", "--level", "3",
                  "--access-token-env", "PQAX_TOKEN")
    assert_no_leak(outputs)
    assert {"cache", "export"} <= {name.split("/")[0] for name in outputs}
    assert any(name.endswith(".html") for name in outputs)
    assert {issue["code"] for issue in footprint.read(next(tmp_path.rglob("*.pqax")))["issues"]} >= {
        "DeltaCommitNotRead", "DeltaCheckpointNotRead", "DeltaSchemaNotParsed", "DeltaStatsNotParsed",
        "FileOutsideTable", "FooterNotRead", "FooterInvalid", "IcebergMetadataNotRead", "IcebergManifestNotRead"}


def test_a_run_over_a_share_shows_no_marker(profile, tmp_path):
    assert_no_leak(run(tmp_path, "--share", profile, "--format", "csv"))
    assert all(table["footerCount"] for table in footprint.read(next(tmp_path.rglob("*.pqax")))["tables"])


def test_the_options_show_what_they_ask_for_and_no_secret(lake, tmp_path):
    """This is also the control: the search does find markers, in a footprint and in an export."""
    outputs = run(tmp_path, "--folder", lake, "--data-values", "--partition-values")
    for suffix in (".pqax", ".parquet"):
        assert leaks({name: content for name, content in outputs.items() if name.endswith(suffix)}).keys() >= {
            "plantedRow", "plantedConstraint", "plantedParameter", "plantedPartition", "plantedEscaped",
            "plantedNested", "plantedAbsolute", "plantedMissing"}
    assert not leaks(outputs).keys() & {"plantedSignature", "plantedPassword", "plantedDefault", "plantedGenerated",
                                        "plantedMin", "plantedFooterValue", "plantedNotebook", "plantedDomain"}


@pytest.fixture
def history(monkeypatch):
    """All that the app's worker sends to the Durable Task engine, which makes its histories of nothing else."""
    sent, listener, command = [], socket.create_server(("127.0.0.1", 0)), java.command

    def copy(source, target, record):
        with contextlib.suppress(OSError):
            while chunk := source.recv(1 << 16):
                record += chunk
                target.sendall(chunk)

    def relay(engine_port):
        with contextlib.suppress(OSError):
            while True:
                app, engine = listener.accept()[0], socket.create_connection(("127.0.0.1", engine_port))
                sent.append(bytearray())
                for arguments in ((app, engine, sent[-1]), (engine, app, bytearray())):
                    threading.Thread(target=copy, args=arguments, daemon=True).start()

    def through_relay(main_class, host_json, engine_port, *arguments, **options):
        threading.Thread(target=relay, args=[engine_port], daemon=True).start()
        return command(main_class, host_json, listener.getsockname()[1], *arguments, **options)

    monkeypatch.setattr(java, "command", through_relay)
    with listener:
        yield sent


def test_the_app_shows_no_marker(storage, profile, history, tmp_path, capfd):
    for container in CONTAINERS:
        (tmp_path / container).mkdir()
    targets = [{"name": "lake", "endpoint": storage.endpoint, "workspace": "lake", "filesPerSlice": 8},
               {"name": "share", "shareProfileSetting": "PROFILE"}]
    answers = []
    with running_app(str(tmp_path), targets, token=TOKEN,
                     settings={"PQAX_EXPORT_DETAILS": "true", "PROFILE": profile.read_text()}) as app:
        for target in ("lake", "share"):
            state = app.collect(target)
            app.deliver(f"{target}/{state['id']}.pqax")
            wait_for(lambda: app.topic.received("export.completed", state["id"]), "export")
            answers += [state, app.get("targets"), *(app.get(f"targets/{target}/footprints/latest{route}")
                                                     for route in ("", "/tables", "/advice"))]
        wait_for(lambda: not any(path.is_file() for path in (tmp_path / "work").rglob("*")), "removal of work files")
    outputs = files_in(tmp_path) | {"history": b"".join(history), "errors": capfd.readouterr().err.encode(),
                                    "messages": json.dumps([answers, app.log, app.topic.events]).encode()}
    assert_no_leak(outputs)
    assert b"broken_syntax" in outputs["history"] + outputs["messages"] and b"ExportFootprint" in outputs["history"]
    assert {"footprints", "runs", "cache", "export"} <= {name.split("/")[0] for name in outputs}
