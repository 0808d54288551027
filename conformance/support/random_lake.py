"""Seeded lakes of tables that depend on each other's files, and the deletions of Delta and Iceberg done by hand."""
import json
import os
import random
import shutil
import time
import uuid
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
from pyiceberg.table import StaticTable

from support import by_hand

DAY = 86_400
ROWS = pa.table({"id": pa.array([1, 2, 3], pa.int64())})
PARQUET = by_hand.parquet(ROWS)


def put(file: Path, content, at: float) -> Path:
    os.utime(by_hand.put(file, content), (at, at))
    return file


@dataclass
class Delta:
    """A Delta table that remembers the files of each version."""
    folder: Path
    chance: random.Random
    retention_days: int = 7
    properties: dict = field(default_factory=dict)
    versions: list[tuple[float, set[Path]]] = field(default_factory=list)

    def live(self) -> set[Path]:
        return self.versions[-1][1] if self.versions else set()

    def new_file(self, at) -> Path:
        return put(self.folder / f"part-{self.chance.getrandbits(64):016x}.parquet", PARQUET, at)

    def commit(self, at, files: set[Path]):
        def path(file):
            return file.name if file.parent == self.folder else file.as_uri()

        actions = [{"commitInfo": {"timestamp": int(at * 1000), "operation": "WRITE"}}]
        if not self.versions:
            retention = {"delta.deletedFileRetentionDuration": f"interval {self.retention_days} days"}
            actions += [{"protocol": {"minReaderVersion": 1, "minWriterVersion": 2}},
                        by_hand.metadata(by_hand.field("id", "long"), configuration=retention | self.properties,
                                         id=str(uuid.UUID(int=self.chance.getrandbits(128))))]
        actions += [by_hand.add(path(file), len(PARQUET), dataChange=True) for file in sorted(files - self.live())]
        actions += [{"remove": {"path": path(file), "deletionTimestamp": int(at * 1000), "dataChange": True}}
                    for file in sorted(self.live() - files)]
        os.utime(by_hand.log_file(self.folder, len(self.versions), *actions), (at, at))
        self.versions.append((at, files))

    def churn(self, start, end):
        for at in sorted(self.chance.uniform(start, end) for _ in range(self.chance.randint(1, 4))):
            self.commit(at, {file for file in sorted(self.live()) if self.chance.random() < 0.4} | {self.new_file(at)})

    def retained(self, now) -> set[Path]:
        """The files of the current version, and of each that was current at some time within the retention."""
        ends = [at for at, _ in self.versions[1:]] + [now]
        return set().union(*(files for (_, files), end in zip(self.versions, ends) if end >= now - self.retention_days * DAY))

    def doomed(self, now) -> set[Path]:
        """What VACUUM deletes: every old file that is not hidden and that this table's own log does not retain."""
        return old_files(self.folder, now - self.retention_days * DAY) - self.retained(now)


@dataclass
class Iceberg:
    """A table that PyIceberg wrote. Only its current snapshot is within its maximum age."""
    folder: Path

    def table(self):
        return StaticTable.from_metadata(str(by_hand.iceberg_metadata(self.folder)))

    def files(self, wanted) -> set[Path]:
        table = self.table()
        return {local(task.file.file_path) for snapshot in table.snapshots() if wanted(snapshot, table)
                for task in table.scan(snapshot_id=snapshot.snapshot_id).plan_files()}

    def retained(self, _now) -> set[Path]:
        return self.files(lambda snapshot, table: snapshot == table.current_snapshot())

    def expired(self, older_than) -> set[Path]:
        kept = self.files(lambda snapshot, table: snapshot == table.current_snapshot() or snapshot.timestamp_ms >= older_than * 1000)
        return self.files(lambda *_: True) - kept

    def orphans(self, older_than) -> set[Path]:
        """As the procedure does, this looks in the location that the metadata records."""
        return old_files(local(self.table().location()) / "data", older_than) - self.files(lambda *_: True)


def local(uri: str) -> Path:
    return Path(uri.removeprefix("file://"))


def old_files(folder: Path, cutoff) -> set[Path]:
    return {file for file in folder.rglob("*") if file.is_file() and file.stat().st_mtime < cutoff
            and not any(name[0] in "._" for name in file.relative_to(folder).parts)}


class RandomLake:
    """Each method whose name starts with `add_` adds one kind of table."""

    def __init__(self, root: Path, seed: int):
        self.chance = random.Random(seed)
        self.now = time.time()
        self.root = root
        self.tables: list[Delta | Iceberg] = []
        self.files_of_other_formats: set[Path] = set()
        self.hidden_commits: dict[Path, bytes] = {}
        self.add_plain()
        self.add_plain()
        kinds = [self.add_plain, self.add_clone, self.add_clone, self.add_clone, self.add_unreadable_clone, self.add_nested,
                 self.add_view, self.add_iceberg, self.add_copied_iceberg, self.add_importing_iceberg]
        for add in self.chance.choices(kinds, k=self.chance.randint(1, 4)):
            add()

    def needed(self, now) -> set[Path]:
        return self.files_of_other_formats.union(*(table.retained(now) for table in self.tables))

    def make_readable(self):
        for commit, content in self.hidden_commits.items():
            commit.write_bytes(content)

    def add_plain(self, parent=None) -> Delta:
        table = self.delta(parent)
        start = self.now - 60 * DAY
        table.commit(start, {table.new_file(start)})
        table.churn(start, self.now - 20 * DAY)
        table.churn(self.now - 12 * DAY, self.now - 60)
        table.new_file(start)  # A write that was never committed.
        return table

    def add_clone(self) -> Delta:
        source = self.chance.choice(self.tables)
        if isinstance(source, Iceberg):
            at, files = self.now - 30 * DAY, source.files(lambda *_: True)
        else:
            at, files = self.chance.choice(source.versions)
        clone = self.delta()
        clone.commit(at, files)
        if self.chance.random() < 0.6:
            clone.churn(max(at, self.now - 10 * DAY), self.now - 30)
        return clone

    def add_unreadable_clone(self):
        for commit in (self.add_clone().folder / "_delta_log").iterdir():
            self.hidden_commits[commit] = commit.read_bytes()
            commit.write_text("{ damaged")

    def add_nested(self):
        self.add_plain(self.chance.choice(self.tables).folder)

    def add_view(self):
        """Generated over a Hudi table, whose newest file it has not been told of yet."""
        view = self.delta(properties={"XTABLE_METADATA": json.dumps({"sourceTableFormat": "HUDI"})})
        put(view.folder / ".hoodie/hoodie.properties", "hoodie.table.name=t\n", self.now - 40 * DAY)
        view.commit(self.now - 40 * DAY, {view.new_file(self.now - 40 * DAY)})
        self.files_of_other_formats.add(view.new_file(self.now - 30 * DAY))

    def add_iceberg(self, imported=()):
        folder = self.next_folder()
        table = by_hand.iceberg(folder, ROWS.schema, **{"history.expire.max-snapshot-age-ms": "1"})
        table.append(ROWS)
        if imported:
            table.add_files([file.as_uri() for file in imported])
        table.overwrite(ROWS)
        put(folder / "data/orphan.parquet", PARQUET, self.now - 30 * DAY)
        self.tables.append(Iceberg(folder))
        return table

    def add_copied_iceberg(self):
        original = self.add_iceberg()
        copy = shutil.copytree(self.tables[-1].folder, self.next_folder())
        original.append(ROWS)
        for file in (self.tables[-1].folder / "data").iterdir():
            os.utime(file, (self.now - 10 * DAY,) * 2)
        self.tables.append(Iceberg(copy))

    def add_importing_iceberg(self):
        landed = put(self.root.parent / "landing" / f"{len(self.tables)}.parquet", PARQUET, self.now - 40 * DAY)
        self.files_of_other_formats.add(landed)
        self.add_iceberg([landed])

    def delta(self, parent=None, **options) -> Delta:
        self.tables.append(Delta(self.next_folder(parent), self.chance, self.chance.choice([7, 7, 14]), **options))
        return self.tables[-1]

    def next_folder(self, parent=None) -> Path:
        return (parent or self.root / self.chance.choice(["A.Lakehouse", "B.Lakehouse"]) / "Tables") / f"t{len(self.tables)}"
