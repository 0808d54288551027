"""No advised deletion takes a file that any retained version of any table needs, however late its script is run."""
import json
import re
import time
from collections import Counter
from datetime import datetime
from pathlib import Path

import pytest

from support.random_lake import DAY, Delta, RandomLake, put
from support.spark import session
from support.tools import ours

# PyIceberg's tables have their current metadata file in a catalog, which the check stands in for.
SETTINGS = {"thresholds": {"reclaimableSize": 1}, "tables": {"*": {"vouch": ["current-metadata"]}}}
DELETIONS = ("reclaimable-bytes", "iceberg-expired-snapshots", "iceberg-orphan-files")


def advise(lake: RandomLake, *output):
    settings = lake.root.parent / "settings.json"
    settings.write_text(json.dumps(SETTINGS))
    return ours("advise", lake.root.parent / "lake.pqax", "--settings", settings, *output).stdout


def deletions(lake: RandomLake) -> list[dict]:
    ours("collect", "--local", lake.root, "--level", 1, "--output", lake.root.parent / "lake.pqax")
    return [finding for finding in json.loads(advise(lake, "--json"))["findings"] if finding["rule"] in DELETIONS]


def time_in(statement: str) -> float:
    return datetime.fromisoformat(re.search("TIMESTAMP '(.*?)'", statement)[1]).timestamp()


def deleted_by(statement: str, table, now) -> set[Path]:
    if statement.startswith("VACUUM"):
        assert statement == f"VACUUM delta.`{table.folder}`"
        return table.doomed(now)
    return table.expired(time_in(statement)) if "expire_snapshots" in statement else table.orphans(time_in(statement))


def follow_the_advice(lake: RandomLake) -> Counter:
    findings = deletions(lake)
    lake.make_readable()
    tables = {str(table.folder): table for table in lake.tables}
    for table in lake.tables:
        # The worst that can happen next: files that a clone shares die at once.
        if isinstance(table, Delta) and lake.chance.random() < 0.5:
            table.commit(time.time(), {table.new_file(time.time())})
    tally = Counter()
    for finding in findings:
        table = tables[finding["location"]]
        if finding["sql"]:
            last_moment = time_in(finding["sql"][0])
            deleted = deleted_by(finding["sql"][-1], table, last_moment)
            assert deleted, finding
            assert not deleted & lake.needed(last_moment), finding
            for file in deleted:
                file.unlink()
            tally[finding["rule"]] += 1
        elif isinstance(table, Delta) and table.doomed(lake.now + 3 * DAY) & lake.needed(lake.now + 3 * DAY):
            tally["losses prevented"] += 1
    assert all(file.exists() for file in lake.needed(lake.now + 3 * DAY))
    return tally


@pytest.mark.parametrize("seeds", [range(16), pytest.param(range(16, 300), marks=pytest.mark.full)])
def test_every_retained_version_is_whole_after_every_advised_deletion(seeds, tmp_path):
    tally = Counter()
    for seed in seeds:
        print("seed", seed)
        tally += follow_the_advice(RandomLake(tmp_path / str(seed) / "lake", seed))
    print(tally)
    assert set(tally) == {*DELETIONS, "losses prevented"}


def statements(script: str) -> list[str]:
    return [line.removesuffix(";") for line in script.splitlines() if line and not line.startswith("--")]


def test_sparks_vacuum_deletes_what_was_promised_and_a_stale_script_stops_itself(tmp_path):
    lake = RandomLake(tmp_path / "lake", seed=0)
    table = lake.add_plain()
    put(table.folder / "_temporary/0/part.parquet", "hidden from VACUUM", lake.now - 60 * DAY)
    finding = next(finding for finding in deletions(lake) if finding["location"] == str(table.folder))
    assert set(finding["sql"]) <= set(statements(advise(lake, "--sql")))
    stale_at = re.search("TIMESTAMP '(.*?)'", finding["sql"][0])[1]
    stored = {file: file.stat().st_size for file in lake.root.rglob("*") if file.is_file()}
    doomed = table.doomed(time.time())

    # The rows are never fetched, as in a notebook that loops over the statements.
    with session() as spark:
        with pytest.raises(Exception, match="is stale. Collect again"):
            for statement in finding["sql"]:
                spark.sql(statement.replace(stale_at, "2020-01-01T00:00:00Z"))
        assert all(file.exists() for file in stored)

        for statement in finding["sql"]:
            spark.sql(statement)
    assert {file for file in stored if not file.exists()} == doomed
    assert sum(stored[file] for file in doomed) == finding["gain"]["amount"]
