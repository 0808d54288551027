"""A lake that delta-rs wrote, in which each table makes one rule of the advice fire."""
import json
import os
import re
import time

import pyarrow as pa
from deltalake import DeltaTable, PostCommitHookProperties, WriterProperties, write_deltalake

from support.tools import ours

ODD_NAME = "it's `odd`; \"very\"\n-- odd"
# Thresholds that tiny tables can reach.
SETTINGS = {
    "sku": "F2",
    "thresholds": {"reclaimableSize": 1, "smallFileCount": 10, "rowGroupRows": 1000, "staleSize": 1, "uncompressedSize": 1},
    "tables": {
        "near_files": {"thresholds": {"guardrailShare": 0.01}, "silence": ["guardrail-row-groups", "small-files"]},
        "near_groups": {"thresholds": {"guardrailShare": 0.02}, "silence": ["small-row-groups"]},
        "long_log": {"thresholds": {"checkpointCommits": 20}, "silence": ["small-files"]},
        "old_log": {"thresholds": {"logSize": 0}},
        # Its lost commit could name another table's files, which would stop every VACUUM.
        "gap": {"vouch": ["no-clone"]},
    },
}
EXPECTED = {
    "dead": "reclaimable-bytes",
    ODD_NAME: "small-files",
    "near_files": "guardrail-files",
    "near_groups": "guardrail-row-groups",
    "thin_groups": "small-row-groups",
    "long_log": "missing-checkpoint",
    "old_log": "expired-log",
    "plain": "uncompressed-files",
}


def rows(count):
    return pa.table({"id": list(range(count)), "half-day": [n % 2 for n in range(count)],
                     "note": [f"order {n} was packed and sent to its buyer on time" for n in range(count)]})


def append(table, times, count=10, codec="SNAPPY", group_rows=None, **options):
    for _ in range(times):
        write_deltalake(table, rows(count), mode="append", **options,
                        writer_properties=WriterProperties(compression=codec, max_row_group_size=group_rows),
                        post_commithook_properties=PostCommitHookProperties(cleanup_expired_logs=False))


def backdate(table, days=60):
    """Makes all that has happened to a table so far look old."""
    then = time.time() - days * 86400
    for commit in table.glob("_delta_log/*.json"):
        commit.write_text(re.sub(r'("deletionTimestamp"|"timestamp"):\d+', rf"\1:{int(then * 1000)}", commit.read_text()))
    for offset, file in enumerate(sorted(table.rglob("*"))):
        os.utime(file, (then + offset, then + offset))


def write_tables(tables):
    append(tables / "dead", 3, 1000)
    write_deltalake(tables / "dead", rows(10), mode="overwrite")
    backdate(tables / "dead")
    append(tables / "odd", 10, partition_by=["half-day"])
    (tables / "odd").rename(tables / ODD_NAME)
    append(tables / "near_files", 12)
    append(tables / "near_groups", 1, 3000, group_rows=100)
    append(tables / "thin_groups", 1, 4000, group_rows=100, partition_by=["half-day"])
    append(tables / "long_log", 22)
    append(tables / "old_log", 8)
    backdate(tables / "old_log")
    append(tables / "old_log", 1)
    DeltaTable(tables / "old_log").create_checkpoint()
    append(tables / "plain", 1, 10_000, codec="UNCOMPRESSED")
    append(tables / "plain", 1, 10_000)
    append(tables / "nine_files", 9)
    append(tables / "one_file", 1)


def write_lake(tmp_path):
    write_tables(tmp_path / "lake/Sales.Lakehouse/Tables")
    append(tmp_path / "lake/Finance.Warehouse/Tables/dbo/ledger", 12)
    append(tmp_path / "lake/Sales.Lakehouse/Tables/gap", 12)
    (tmp_path / "lake/Sales.Lakehouse/Tables/gap/_delta_log" / f"{3:020}.json").unlink()
    (tmp_path / "settings.json").write_text(json.dumps(SETTINGS))
    return tmp_path / "lake"


def advise(lake, name, *options, collector=ours):
    footprint = lake.parent / f"{name}.pqax"
    collector("collect", "--local", lake, "--output", footprint, *options)
    return footprint, json.loads(ours("advise", footprint, "--json", "--settings", lake.parent / "settings.json").stdout)


def fired(advice):
    return sorted((finding["table"], finding["rule"]) for finding in advice["findings"])
