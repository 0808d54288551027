"""What can be read in some heap without the cache is read in that heap with it."""
import json

import pytest

from support import footprint
from support.tools import ours

FILES_PER_COMMIT = 5_000


def write_table(table, files):
    """The data files are empty, since level 1 opens none of them."""
    schema = {"type": "struct", "fields": [{"name": "a", "type": "long", "nullable": True, "metadata": {}}]}
    actions = [{"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}},
               {"metaData": {"id": "t", "schemaString": json.dumps(schema), "partitionColumns": [], "configuration": {}}}]
    (table / "_delta_log").mkdir(parents=True)
    for version in range(files // FILES_PER_COMMIT):
        (table / f"w{version}").mkdir()
        for number in range(FILES_PER_COMMIT):
            path = f"w{version}/part-{number:05}-{version:036}-c000.snappy.parquet"
            (table / path).touch()
            actions.append({"add": {"path": path, "size": 0, "modificationTime": number, "partitionValues": {},
                                    "dataChange": True, "stats": '{"numRecords":1}'}})
        (table / "_delta_log" / f"{version:020}.json").write_text("\n".join(map(json.dumps, actions)))
        actions = []


@pytest.mark.parametrize("files, heap", [(60_000, "56m"), pytest.param(1_000_000, "512m", marks=pytest.mark.full)])
def test_a_table_that_nearly_fills_the_heap_is_read_with_the_cache_too(files, heap, tmp_path):
    write_table(tmp_path / "lake" / "t", files)

    def collect(name, *options):
        ours("collect", "--folder", tmp_path / "lake", "--level", "1", "--depth", "summary", "--output", tmp_path / name,
             *options, env={"PQAX_JAVA_OPTS": f"-Xmx{heap}", "PQAX_CACHE_KEY": "k" * 32})
        return footprint.read(tmp_path / name)

    plain = collect("plain.pqax")
    assert plain["tables"][0]["fileCount"] == files and not plain["issues"]
    for night in ("cold", "unchanged"):
        assert footprint.differences(plain, collect(f"{night}.pqax", "--cache", tmp_path / "cache")) == []
    (tmp_path / "lake" / "t" / "stray").touch()
    [changed] = collect("changed.pqax", "--cache", tmp_path / "cache")["tables"]
    assert (changed["fileCount"], changed["pqaz_storedFileCount"]) == (files, plain["tables"][0]["pqaz_storedFileCount"] + 1)
