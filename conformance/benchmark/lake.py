"""The benchmark's own lake, written by delta-rs: two large partitioned tables and thirty small ones."""
import random
from pathlib import Path

import pyarrow as pa
from deltalake import DeltaTable, write_deltalake

ROWS_PER_FILE = 50


def make(folder: Path, seed: int):
    chance = random.Random(seed)
    for number in range(32):
        item = "Finance.Warehouse/Tables/dbo" if number % 4 == 3 else "Sales.Lakehouse/Tables"
        table, is_large = folder / item / f"table_{number:02}", number < 2
        columns = 40 if is_large else chance.randint(3, 12)
        for commit in range(12 if is_large else chance.randint(1, 14)):
            _append(table, columns, range(80 * commit, 80 * (commit + 1)) if is_large else None, chance)
            if commit == 10:
                DeltaTable(table).create_checkpoint()


def age(folder: Path, seed: int):
    """One night, on which every eighth table gets a commit."""
    chance = random.Random(-seed)
    for log in sorted(folder.glob("*/Tables/**/_delta_log"))[::8]:
        table = DeltaTable(log.parent)
        days = range(10_000, 10_020) if table.metadata().partition_columns else None
        _append(log.parent, len(table.schema().fields) - bool(days), days, chance)


def _append(table, columns, days, chance):
    rows = ROWS_PER_FILE * len(days or [0])
    values = {f"column_{index}": [(str if index % 3 == 0 else int)(chance.randrange(10 ** (1 + index % 5))) for _ in range(rows)]
              for index in range(columns)}
    partitions = {"day": list(days) * ROWS_PER_FILE} if days else {}
    write_deltalake(table, pa.table(values | partitions), mode="append", partition_by=list(partitions) or None)
