"""What we call reclaimable is what Spark's VACUUM DRY RUN lists, less the files that a shallow clone uses."""
import json
import os
import time
from pathlib import Path

import pytest

from support import footprint
from support.spark import remove_checksum_files, session
from support.tools import ours

pytestmark = pytest.mark.full

DAY = 86_400
VECTORS = "'delta.enableDeletionVectors' = 'true'"

# Each table: how it is declared, what happened a month ago, and what happened just now.
TABLES = {
    "updates": ("PARTITIONED BY (kind)",
                ["UPDATE {t} SET amount = 0 WHERE id < 5"], ["DELETE FROM {t} WHERE id = 7"]),
    "vectors": (f"TBLPROPERTIES ({VECTORS})",
                ["DELETE FROM {t} WHERE id = 1", "DELETE FROM {t} WHERE id = 2"], ["DELETE FROM {t} WHERE id = 3"]),
    "change_feed": ("TBLPROPERTIES ('delta.enableChangeDataFeed' = 'true')",
                    ["UPDATE {t} SET amount = 0 WHERE id = 1"], ["UPDATE {t} SET amount = 0 WHERE id = 2"]),
    "checkpointed": ("TBLPROPERTIES ('delta.checkpointInterval' = '3', 'delta.columnMapping.mode' = 'name')",
                     ["DELETE FROM {t} WHERE id = 1"], ["DELETE FROM {t} WHERE id = 2"]),
    "no_retention": ("TBLPROPERTIES ('delta.deletedFileRetentionDuration' = 'interval 0 hours')",
                     [], ["DELETE FROM {t} WHERE id = 1"]),
    "strays": ("PARTITIONED BY (_kind)", [], []),
    "source": (f"TBLPROPERTIES ({VECTORS})",
               ["DELETE FROM {t} WHERE id = 1", "DELETE FROM {t} WHERE id = 2",
                "CREATE TABLE {clone} SHALLOW CLONE {t}", "INSERT OVERWRITE {t} VALUES (0, 0, 'a', 'b')"], []),
}
STRAYS = ["aborted.parquet", "_kind=k0/aborted.parquet", "notes.txt", "metadata/v1.metadata.json", "_delta_index/bloom",
          "nested/part.parquet", "nested/_delta_log/00000000000000000000.json", ".hidden.parquet", "_temporary/0/part.parquet",
          "_kind=k0/_started_1"]


def age(root: Path, days: int):
    """Moves the times of all files and tombstones into the past."""
    remove_checksum_files(root)
    for checksum in root.glob("*/_delta_log/*.crc"):
        checksum.unlink()
    for commit in root.glob("*/_delta_log/*.json"):
        actions = [json.loads(line) for line in commit.read_text().splitlines()]
        for action in actions:
            if "remove" in action:
                action["remove"]["deletionTimestamp"] -= days * DAY * 1000
        commit.write_text("\n".join(map(json.dumps, actions)))
    then = time.time() - days * DAY
    for file in root.rglob("*"):
        os.utime(file, (then, then))


def write_stray(file: Path):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(b"x")


def give_unique_sizes(folder: Path):
    """Makes each file outside the log another power of two in size, so that a total names its files. They are sparse."""
    files = sorted(file for file in folder.rglob("*") if file.is_file() and folder / "_delta_log" not in file.parents)
    for power, file in enumerate(files):
        before = file.stat()
        os.truncate(file, 1 << power)
        os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))


def files_used_by(clone: Path, source: Path) -> set[Path]:
    adds = [action["add"] for line in (clone / "_delta_log" / f"{0:020}.json").read_text().splitlines()
            if "add" in (action := json.loads(line))]
    places = [add["path"] for add in adds] + [add["deletionVector"]["pathOrInlineDv"] for add in adds]
    return {source / place.rpartition("/")[2] for place in places}


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """The folder of the tables, and the files that VACUUM would delete from each."""
    root = tmp_path_factory.mktemp("vacuum") / "Lake.Lakehouse" / "Tables"
    with session() as spark:
        def run(name, statement):
            return spark.sql(statement.format(t=f"delta.`{root / name}`", clone=f"delta.`{root / 'clone'}`")).collect()

        for name, (declaration, earlier, _) in TABLES.items():
            run(name, "CREATE TABLE {t} USING delta " + declaration + " AS SELECT id, id * 2 AS amount, "
                "concat('a b%+:', id % 2) AS kind, concat('k', id % 2) AS _kind FROM range(20)")
            for statement in earlier:
                run(name, statement)
        for stray in STRAYS:
            write_stray(root / "strays" / stray)
        age(root, days=30)
        spark._jvm.org.apache.spark.sql.delta.DeltaLog.clearCache()
        run("checkpointed", "INSERT INTO {t} VALUES (99, 0, 'a', 'b')")
        for name, (_, _, later) in TABLES.items():
            for statement in later:
                run(name, statement)
        write_stray(root / "strays" / "in-flight.parquet")
        remove_checksum_files(root)
        doomed = {}
        for name in [*TABLES, "clone"]:
            listed = [Path(row.path.removeprefix("file:")) for row in run(name, "VACUUM {t} DRY RUN")]
            assert all(path.exists() for path in listed)
            doomed[name] = {path for path in listed if path.is_file()}
    for name in doomed:
        give_unique_sizes(root / name)
    return root, doomed


@pytest.fixture(scope="module")
def collected(lake, tmp_path_factory):
    output = tmp_path_factory.mktemp("footprint") / "lake.pqax"
    ours("collect", "--mount", lake[0].parent, "--level", 1, "--output", output)
    return {table["name"]: table for table in footprint.read(output)["tables"]}


@pytest.mark.parametrize("name", [*TABLES, "clone"])
def test_reclaimable_files_are_those_of_vacuum(lake, collected, name):
    root, doomed = lake
    expected = doomed[name] - files_used_by(root / "clone", root / "source")

    assert expected or name == "clone"
    assert collected[name]["pqaz_reclaimableFileCount"] == len(expected)
    assert collected[name]["pqaz_reclaimableSize"] == sum(file.stat().st_size for file in expected)


def test_the_clone_keeps_a_data_file_and_a_vector_that_vacuum_would_take(lake, collected):
    root, doomed = lake
    endangered = doomed["source"] & files_used_by(root / "clone", root / "source")

    assert sorted(file.suffix for file in endangered) == [".bin", ".parquet"]
    assert collected["source"]["pqaz_clonedSize"] == sum(file.stat().st_size for file in endangered)


@pytest.mark.parametrize("name", ["updates", "vectors", "change_feed", "checkpointed", "strays"])
def test_young_dead_files_are_kept_for_time_travel(collected, name):
    assert collected[name]["pqaz_timeTravelFileCount"] > 0
