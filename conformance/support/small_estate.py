"""Small workspaces on the disk whose tables have something to clean up, and `pqax run` over them."""
import json
import os
import re
import time

import pyarrow as pa
from deltalake import write_deltalake

from support.tools import ours

SETTINGS = {"thresholds": {"reclaimableSize": 1, "smallFileCount": 3}, "prices": {"hot": 1000},
            "teams": {"North": "Retail", "South/Gold/orders": "Finance"}}


def table_of(workspace, name):
    return workspace / "Gold.Lakehouse" / "Tables" / name


def write_with_dead_files(table, rows):
    """A table of 10 rows, whose first version of `rows` rows left the retention long ago."""
    write_deltalake(table, pa.table({"id": range(rows)}))
    write_deltalake(table, pa.table({"id": range(10)}), mode="overwrite")
    last_year = int(time.time()) - 365 * 86400
    for file in table.rglob("*.*"):
        if file.suffix == ".json":
            file.write_text(re.sub(r'"deletionTimestamp":\d+', f'"deletionTimestamp":{last_year * 1000}', file.read_text()))
        os.utime(file, (last_year, last_year))


def size_of(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def night(out, *workspaces):
    """Runs one night into `out`, and returns the estate and its findings as the page has them."""
    out.mkdir(exist_ok=True)
    (out / "settings.json").write_text(json.dumps(SETTINGS))
    ours("run", *[word for workspace in workspaces for word in ("--local", workspace)], "--to", out,
         "--settings", out / "settings.json")
    return [json.loads((out / f"{name}.json").read_text()) for name in ("estate", "findings")]
