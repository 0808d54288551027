"""`tables` and `diff` print what the reference prints, byte for byte."""
import copy
import json
import random
import shutil
import zipfile

import pyarrow as pa
import pytest
from deltalake import DeltaTable, write_deltalake

from support.tools import ours, reference

DETAILS = ("partitions", "files", "commits")


def assert_same(*arguments):
    expected, actual = reference(*arguments), ours(*arguments)
    assert actual.stdout.splitlines(keepends=True) == expected.stdout.splitlines(keepends=True)
    assert actual.stderr == expected.stderr
    return actual


def rows(count, first=0):
    ids = range(first, first + count)
    return pa.table({"id": list(ids), "day": [f"d{n % 3}" for n in ids], "note": [f"n{n}" if n % 4 else None for n in ids]})


@pytest.fixture(scope="module")
def nights(tmp_path_factory):
    """The reference's footprints of one lake on two nights, and of the second night at other depths."""
    folder = tmp_path_factory.mktemp("nights")
    tables = folder / "lake" / "Sales.Lakehouse" / "Tables"

    def collect(name, *options):
        reference("collect", "--local", folder / "lake", "--output", folder / name, *options)

    for size, name in enumerate(["same", "removed", "recreated", "before", "compacted", "compacted", "dbo/größe"], 1):
        write_deltalake(tables / name, rows(100 * size), mode="append")
    write_deltalake(tables / "grown", rows(3000), partition_by=["day"])
    write_deltalake(tables / "shrunk", rows(30), partition_by=["day"])
    collect("first.pqax")

    shutil.rmtree(tables / "removed")
    shutil.rmtree(tables / "recreated")
    (tables / "before").rename(tables / "after")
    write_deltalake(tables / "recreated", rows(7))
    write_deltalake(tables / "added", rows(50_000))
    write_deltalake(tables / "grown", rows(1).append_column("extra", pa.array([1.5])), mode="append", schema_mode="merge")
    DeltaTable(tables / "compacted").optimize.compact()
    collect("second.pqax")
    collect("summary.pqax", "--depth", "summary")
    collect("logs.pqax", "--level", "1")

    first_logged = json.loads((tables / "shrunk/_delta_log" / f"{0:020}.json").read_text().split('{"add":')[1][:-2])
    DeltaTable(tables / "shrunk").delete(f"day = '{first_logged['partitionValues']['day']}'")
    collect("third.pqax")
    with zipfile.ZipFile(folder / "second.pqax") as whole, zipfile.ZipFile(folder / "broken.pqax", "w") as broken:
        for name in whole.namelist():
            broken.writestr(name, whole.read(name)[:-9] if name in ("files.json", "partitions.json") else whole.read(name))
    with zipfile.ZipFile(folder / "model.vpax", "w") as package:
        package.write(folder / "first.pqax", "Footprint.pqax")
    return folder


@pytest.mark.parametrize("command", [
    "tables second.pqax",
    "tables second.pqax --json",
    "tables summary.pqax --wide --sort total",
    "tables logs.pqax --json --sort rows --top 3",
    "tables broken.pqax --sort name --top 2",
    "tables model.vpax --json --sort files",
    "diff first.pqax second.pqax",
    "diff first.pqax second.pqax --json",
    "diff first.pqax summary.pqax --json --sort waste --top 4",
    "diff logs.pqax model.vpax --sort rows",
    "diff first.pqax broken.pqax --json --sort name",
])
def test_collected_footprints(nights, command):
    assert_same(*[nights / word if "." in word else word for word in command.split()])


def test_a_dropped_partition_is_one_removed_file_although_the_masks_shift(nights):
    kept = json.loads(ours("diff", nights / "second.pqax", nights / "third.pqax", "--json").stdout)["kept"]
    files = next(table["files"] for table in kept if table["newer"]["name"] == "shrunk")
    assert (files["added"], files["removed"], files["kept"], files["changed"]) == (0, 1, 2, 0)


class Inventor:
    """Invents footprints in which any value may be missing, zero or huge, and names and ids collide."""

    TABLE_TOTALS = """fileCount fileSize rowCount deletedRowCount vOrderedFileCount partitionCount commitsRead
        nonLiveFileCount nonLiveFileSize unreferencedFileCount unreferencedFileSize metadataSize footerCount
        rowGroupCount compressedSize uncompressedSize footerSize staleColumnSize""".split()
    COLUMN_TOTALS = """compressedSize uncompressedSize valueCount nullCount chunkCount dictionaryChunkCount
        fallbackChunkCount unencodedByteArrayDataBytes fileCountWithoutColumn""".split()
    FIGURES = "count sum minimum firstQuartile median thirdQuartile maximum".split()

    def __init__(self, seed):
        self.random = random.Random(seed)

    def pick(self, *choices):
        return self.random.choice(choices)

    def number(self):
        return self.pick(None, 0, 1, 3, *[int(2 ** self.random.uniform(0, 40)) for _ in range(5)])

    def numbers(self, names):
        return {name: self.number() for name in names}

    def time(self):
        return self.pick(None, f"2026-0{self.random.randint(1, 9)}-1{self.random.randint(0, 9)}T0{self.random.randint(0, 9)}:15:30.250Z")

    def row(self, kind, number, tables):
        pick, owner = self.pick, {"id": number, "table": self.random.randint(1, tables)}
        if kind == "tables":
            times = ["snapshotTimestamp", "lastModifiedAt", "oldestCommitAt", "nonLiveOldestRemovedAt"]
            spreads = ["fileSizes", "rowGroupRowCounts", "partitionSizes"]
            return (self.numbers(self.TABLE_TOTALS) | {name: self.time() for name in times}
                    | {name: pick(None, self.numbers(self.FIGURES)) for name in spreads}
                    | dict(id=number, source=pick(None, 1, 2), namespace=pick([], ["dbo"]), format="Delta",
                           name=pick("é", "😀", "\uff21", 'a"\x1f', f"t{number}", f"t{number}"), snapshotId=pick("1", None),
                           tableId=pick(None, "shared", f"id{number}", f"id{self.random.randint(1, tables)}"),
                           detailDepth=pick("Summary", "Files", "Files", "Column chunks")))
        if kind == "columns":
            return owner | self.numbers(self.COLUMN_TOTALS) | dict(
                name=pick(*"abcd"), fieldId=pick(None, 1, 2, 3), dataType=pick("long", "string"),
                isNullable=pick(None, True, False), codecs=pick(None, ["SNAPPY"]))
        if kind == "operations":
            return dict(table=owner["table"], name=pick("WRITE", "Vacuum End", "OPTIMIZE"), lastAt=self.time())
        if kind == "files":
            return owner | self.numbers(["fileSize", "rowCount", "deletedRowCount"]) | dict(
                path=pick(None, *[f"f{number}"] * 30), isVOrdered=pick(None, True, False))
        if kind == "partitions":
            return owner | self.numbers(["fileSize", "fileCount"]) | dict(
                values=pick(None, [None, str(number)], *[[str(number)]] * 9), lastModifiedAt=self.time())
        return dict(table=owner["table"], commitId=str(number))

    def pair(self, tables):
        counts = dict(tables=1, columns=3, operations=1, files=2, partitions=1, commits=1)
        older = {kind: [self.row(kind, n + 1, tables) for n in range(each * tables)] for kind, each in counts.items()}
        newer = copy.deepcopy(older)
        for kind, kept in newer.items():
            for n in self.random.sample(range(len(kept)), len(kept) // 4):
                other = self.row(kind, n + 1, tables)
                kept[n].update(self.pick(other, dict(self.random.sample(sorted(other.items()), 2))))
        return older, newer


def write_footprint(path, tables):
    tables = {"sources": [dict(id=n, kind="Storage folder", name=f"s{n}") for n in (1, 2)]} | tables
    parts = {"summary.json": [name for name in tables if name not in DETAILS]} | {f"{name}.json": [name] for name in DETAILS}
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("manifest.json", json.dumps({
            "format": "pqax", "formatVersion": "0.2", "collection": {"level": 2, "startedAt": "2026-08-01T00:00:00.000Z"},
            "parts": [{"name": part, "tables": {name: len(tables[name]) for name in names}} for part, names in parts.items()]}))
        for part, names in parts.items():
            file.writestr(part, json.dumps(
                {name: {field: [row[field] for row in tables[name]] for field in tables[name][0]} for name in names}))
    return path


@pytest.mark.parametrize("command", ["tables --json", "tables --wide --sort files", "tables --sort name", "diff --json", "diff --sort rows"])
def test_invented_footprints(tmp_path, command):
    older, newer = Inventor(command).pair(300)
    files = [write_footprint(tmp_path / "older.pqax", older), write_footprint(tmp_path / "newer.pqax", newer)]
    assert_same(*command.split(), *files[command.startswith("tables"):])
