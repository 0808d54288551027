"""`source_lakes.py KIND FOLDER SEED` makes a table with that kind's own writer.

It is a process of its own, because the size of a parent counts in the peak memory of each process that it starts.
"""
import random
import shutil
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset as ds
import vortex
from deltalake import DeltaTable, write_deltalake
from pyiceberg.catalog.sql import SqlCatalog

COMMITS, DAYS_PER_COMMIT, COLUMNS, ROWS_PER_FILE = 15, 200, 30, 100


def _commits(seed):
    chance, rows = random.Random(seed), DAYS_PER_COMMIT * ROWS_PER_FILE
    for commit in range(COMMITS):
        numbers = [pa.array(chance.choices(range(10 ** (1 + index % 5)), k=rows)) for index in range(COLUMNS)]
        values = {f"column_{index}": column if index % 3 else column.cast(pa.string()) for index, column in enumerate(numbers)}
        yield pa.table(values | {"day": [commit * DAYS_PER_COMMIT + row // ROWS_PER_FILE for row in range(rows)]})


def _iceberg(folder, commits):
    catalog = SqlCatalog("bench", uri="sqlite:///:memory:")
    catalog.create_namespace("sales")
    first = next(commits)
    events = catalog.create_table("sales.events", first.schema, location=folder.as_uri())
    events.update_spec().add_identity("day").commit()
    for rows in (first, *commits):
        events.append(rows)


def _hive(folder, commits):
    for rows in commits:
        ds.write_dataset(rows, folder, format="parquet", partitioning=["day"], partitioning_flavor="hive",
                         existing_data_behavior="overwrite_or_ignore", preserve_order=True)


def _vortex(folder, commits):
    """Its writer is slow to choose encodings, so it writes one file of each commit, and the others are copies."""
    for commit, rows in enumerate(commits):
        first = folder / f"part-{commit}-0.vortex"
        vortex.io.write(rows.slice(0, ROWS_PER_FILE + commit), str(first))
        for day in range(1, DAYS_PER_COMMIT):
            shutil.copy(first, folder / f"part-{commit}-{day}.vortex")


def _delta(folder, commits):
    for commit, rows in enumerate(commits):
        write_deltalake(folder, rows, mode="append", partition_by=["day"])
        if commit == 10:
            DeltaTable(folder).create_checkpoint()


if __name__ == "__main__":
    kind, folder, seed = sys.argv[1:]
    {"iceberg": _iceberg, "hive": _hive, "vortex": _vortex, "delta": _delta}[kind](Path(folder), _commits(int(seed)))
