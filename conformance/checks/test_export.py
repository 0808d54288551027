"""`pqax export` against the reference's export, as PyArrow, delta-rs and Spark read both."""
import csv
import hashlib
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
from deltalake import DeltaTable, WriterProperties, write_deltalake

from support import broken_footprints as small
from support import servers, spark
from support.tools import OURS, SAMPLE, ours, reference

COMPACTED = ["tables", "tableMeasures", "footprints"]

pytestmark = pytest.mark.filterwarnings("ignore:The pyarrow engine")


@pytest.fixture(scope="module")
def footprints(tmp_path_factory):
    """The sample as the reference collects it, then three small footprints that use every table."""
    folder = tmp_path_factory.mktemp("footprints")
    reference("collect", "--local", SAMPLE, "--output", folder / "sample.pqax")
    for number, description in enumerate(['"two",\r\nlines 😀', "", "third"]):
        (folder / f"{number}.pqax").write_bytes(small.edited("summary.json/tables/description", [description, None]))
    return [folder / f"{name}.pqax" for name in ("sample", 0, 1, 2)]


@pytest.fixture(scope="module")
def expected(footprints, tmp_path_factory):
    """The reference's Parquet export of all four."""
    folder = tmp_path_factory.mktemp("expected")
    for footprint in footprints:
        theirs(footprint, folder, "parquet")
    return read(folder, "parquet")


def export(footprint, folder, form, *options, **settings):
    return ours("export", footprint, "--to", folder, "--format", form, *options, **settings)


def theirs(footprint, folder, form, *options):
    """After reading a Delta table the reference may abort as it exits, so its exit code says little."""
    return reference("export", footprint, "--to", folder, "--format", form, *options, expect=None)


def read(folder, form) -> dict[str, pa.Table]:
    reader = pq.read_table if form == "parquet" else lambda table: DeltaTable(table).to_pyarrow_table()
    return {table.name: reader(table) for table in folder.iterdir()}


def rows(table: pa.Table) -> list[dict]:
    """The sort is stable, so each footprint's rows must keep their order."""
    return sorted(table.to_pylist(), key=lambda row: row["footprintId"])


def assert_same(actual, wanted):
    assert actual.keys() == wanted.keys()
    for name, table in wanted.items():
        assert actual[name].schema == table.schema, name
        assert rows(actual[name]) == rows(table), name


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def column(file, name):
    with file.open(encoding="utf-8", newline="") as text:
        return [row[name] for row in csv.DictReader(text)]


def outcome(done, folder):
    return done.returncode, done.stdout.replace(str(folder), "DIR"), done.stderr.replace(str(folder), "DIR")


def test_csv_and_printed_lines_equal_the_references(footprints, tmp_path):
    entries = small.documents()
    del entries["manifest.json"]["collection"]["startedAt"]
    entries["summary.json"]["acme_notes"] = {"text": ["x"]}
    entries["manifest.json"]["parts"][0]["tables"]["acme_notes"] = 1
    package = tmp_path / "model.vpax"
    package.write_bytes(small.archive({"Footprint.pqax": small.archive(entries)}))
    mine, other = tmp_path / "mine", tmp_path / "other"

    for file, *options in [[footprints[0]], [footprints[1]], [footprints[2]], [package], [package],
                           [footprints[1], "--if-exists", "skip"]]:
        assert (outcome(export(file, mine, "csv", *options, expect=None), mine)
                == outcome(theirs(file, other, "csv", *options), other))
    assert contents(mine) == contents(other)


def test_a_folder_with_another_layout_is_refused_in_the_references_words(footprints, tmp_path):
    (tmp_path / "tables.csv").write_bytes(b"a,b\r\n")
    assert (outcome(export(footprints[1], tmp_path, "csv", expect=2), tmp_path)
            == outcome(theirs(footprints[1], tmp_path, "csv"), tmp_path))
    assert contents(tmp_path) == {"tables.csv": b"a,b\r\n"}


@pytest.mark.parametrize("form", ["parquet", "delta"])
def test_each_tool_appends_to_the_others_export_and_knows_its_footprints(form, footprints, expected, tmp_path):
    export(footprints[0], tmp_path, form)  # Creates most tables; the reference creates the rest.
    theirs(footprints[1], tmp_path, form)
    export(footprints[2], tmp_path, form)
    theirs(footprints[3], tmp_path, form)

    assert "is already in" in export(footprints[1], tmp_path, form, expect=1).stderr
    assert "is already in" in theirs(footprints[2], tmp_path, form).stderr
    assert_same(read(tmp_path, form), expected)
    if form == "delta":
        protocol = DeltaTable(tmp_path / "tables").protocol()
        assert (protocol.min_reader_version, protocol.min_writer_version) == (1, 2)


def test_our_options_add_tables_and_leave_details_out(footprints, tmp_path):
    export(footprints[0], tmp_path, "delta", "--target", "sales", "--findings", "--no-details")

    tables = read(tmp_path, "delta")
    assert not {"files", "rowGroups", "columnChunks"} & tables.keys()
    assert tables["pqaz_targets"].select(["footprintId", "target"]).to_pylist() == [
        {"footprintId": hashlib.sha256(footprints[0].read_bytes()).hexdigest(), "target": "sales"}]
    assert set(tables["pqaz_findings"]["table"].to_pylist()) <= set(tables["tables"]["id"].to_pylist())


def at_once(files, work):
    with ThreadPoolExecutor(len(files)) as pool:
        return list(pool.map(work, files))


def test_four_processes_at_once_append_each_footprint_to_csv_once(footprints, tmp_path):
    done = at_once(footprints[1:3] * 2, lambda file: export(file, tmp_path, "csv", expect=None))

    assert sorted(one.returncode for one in done) == [0, 0, 1, 1]
    assert column(tmp_path / "files.csv", "id") == ["1", "2", "3"] * 2
    assert sorted(column(tmp_path / "footprints.csv", "file")) == ["0.pqax", "1.pqax"]


@pytest.mark.full
def test_a_csv_export_that_is_killed_while_it_appends_is_undone_by_the_next(footprints, tmp_path):
    count = 200_000
    chunks = {"rowGroup": [1] * count, "physicalColumn": [1] * count, "compressedSize": [1] * count}
    large, folder = tmp_path / "large.pqax", tmp_path / "out"
    large.write_bytes(small.edited("columnChunks.1.json/columnChunks", chunks))
    env = os.environ | {"PQAX_JAVA_OPTS": f"-Djava.io.tmpdir={tmp_path}"}
    with subprocess.Popen([OURS, "export", large, "--to", folder], stdout=subprocess.DEVNULL, env=env) as process:
        while process.poll() is None and not (folder / "tables.csv").exists():
            time.sleep(0.001)
        process.kill()

    export(footprints[1], folder, "csv")
    export(large, folder, "csv", "--if-exists", "skip")

    assert len(column(folder / "tables.csv", "id")) == 2 + 2
    assert len(column(folder / "columnChunks.csv", "rowGroup")) == 4 + count + 2
    assert sorted(column(folder / "footprints.csv", "file")) == ["0.pqax", "large.pqax"]


@pytest.mark.parametrize("form", ["delta", pytest.param("parquet", marks=pytest.mark.full)])
def test_four_exports_at_a_time_into_azurite_add_each_footprint_once(form, footprints, expected, tmp_path):
    with servers.azurite("lake") as azurite:
        at_once(footprints[1:3] * 2, lambda file: export(
            file, f"{azurite.endpoint}/lake/out", form, "--if-exists", "skip", "--access-token-env", "PQAX_TOKEN",
            env=servers.client_env()))
        azurite.download("lake", tmp_path)

    ids = pa.array(hashlib.sha256(file.read_bytes()).hexdigest() for file in footprints[1:3])
    wanted = {name: table.filter(pc.is_in(table["footprintId"], ids)) for name, table in expected.items()}
    assert_same(read(tmp_path / "out", form), wanted)


@pytest.fixture(scope="module")
def compacted(footprints, expected, tmp_path_factory):
    """An export in which three tables were compacted, vacuumed and rid of their early log; and its expected rows."""
    folder = tmp_path_factory.mktemp("compacted")
    wanted = dict(expected)
    export(footprints[0], folder, "delta")
    export(footprints[1], folder, "delta")
    for name in COMPACTED:
        for night in range(14):
            copy = expected[name].slice(0, 1).set_column(0, "footprintId", pa.array([f"night {night}"]))
            write_deltalake(folder / name, copy, mode="append", writer_properties=WriterProperties(compression="ZSTD"))
            wanted[name] = pa.concat_tables([wanted[name], copy])
        DeltaTable(folder / name).create_checkpoint()
        DeltaTable(folder / name).alter.set_table_properties({
            "delta.checkpointInterval": "1", "delta.deletedFileRetentionDuration": "interval 0 seconds"})
    for footprint in footprints[2:]:
        long_ago = time.time() - 31 * 86400
        for file in folder.rglob("*"):
            os.utime(file, (long_ago, long_ago))
        assert export(footprint, folder, "delta").stderr == ""
    return folder, wanted


def test_delta_rs_and_the_reference_read_tables_after_compaction_and_clean_up(compacted, footprints):
    folder, wanted = compacted

    assert_same(read(folder, "delta"), wanted)
    for name in COMPACTED:
        assert len(list((folder / name).glob("*.parquet"))) == len(DeltaTable(folder / name).file_uris()) == 3
        assert not (folder / name / "_delta_log" / f"{0:020}.json").exists()
    assert "is already in" in theirs(footprints[0], folder, "delta").stderr


def from_spark(session, table) -> pa.Table:
    return session.read.format("delta").load(str(table)).toArrow()


@pytest.mark.full
def test_spark_reads_every_table_also_after_compaction_and_we_compact_what_it_wrote(compacted, footprints, tmp_path):
    folder, wanted = compacted
    with spark.session() as session:
        assert_same({name: from_spark(session, folder / name) for name in wanted}, wanted)

        export(footprints[1], tmp_path, "delta")
        table = tmp_path / "footprints"
        own = from_spark(session, table)
        session.sql(f"INSERT INTO delta.`{table}` SELECT * FROM delta.`{table}`")
        session.sql(f"ALTER TABLE delta.`{table}` SET TBLPROPERTIES ('delta.checkpointInterval' = '1')")
        for _ in range(14):
            write_deltalake(table, own, mode="append")
        assert export(footprints[2], tmp_path, "delta").stderr == ""

        assert len(DeltaTable(table).file_uris()) == 2
        after = from_spark(session, table)
        assert after.num_rows == 17
        assert after.filter(pc.equal(after["file"], "0.pqax")).to_pylist() == own.to_pylist() * 16
