"""Footprints of a made-up estate of terabytes, as its nightly collections would write them."""
import json
import random
import zipfile
from datetime import datetime, timedelta, timezone

MIB = 1 << 20
FIRST_NIGHT = datetime(2026, 9, 1, 2, tzinfo=timezone.utc)
SOURCES = ["Sales", "Telemetry", "Supply", "Finance"]
SUBJECTS = ["orders", "shipments", "page_views", "invoices", "customers", "readings", "returns", "payments", "stock"]
STAGES = ["bronze", "silver", "gold"]
COLUMNS = [("id", "long"), ("created_at", "timestamp"), ("payload", "string"), ("amount", "decimal(18,2)"), ("status", "string")]


def write_nights(folder, tables, nights, columns=30):
    """Tables grow each night. On the last but one, the first table with dead files has been vacuumed."""
    return [write(folder / f"night-{night}.pqax", night, _summary(tables, columns, night, night >= max(1, nights - 2)))
            for night in range(nights)]


def write(path, night, summary):
    """A footprint of the rows of `summary`, by table."""
    at = (FIRST_NIGHT + timedelta(days=night)).strftime("%Y-%m-%dT%H:%M:%S.000Z")
    manifest = {"format": "pqax", "formatVersion": "0.2", "collection": {"startedAt": at, "completedAt": at, "level": 2},
                "parts": [{"name": "summary.json", "tables": {name: len(rows) for name, rows in summary.items()}}]}
    by_field = {name: {field: [row.get(field) for row in rows] for field in dict.fromkeys(key for row in rows for key in row)}
                for name, rows in summary.items()}
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("manifest.json", json.dumps(manifest))
        package.writestr("summary.json", json.dumps(by_field))
    return path


def table(number, size, file_size=256 * MIB, dead=0, **more):
    """The row of a Delta table with `size` live bytes, and `dead` reclaimable ones."""
    files, rows = max(1, size // file_size), size // 90
    return {"id": number, "source": 1, "name": f"table_{number}", "format": "Delta", "detailDepth": "Summary",
            "fileCount": files, "fileSize": size, "rowCount": rows, "deletedRowCount": 0, "footerCount": files,
            "rowGroupCount": files, "compressedSize": size, "uncompressedSize": 3 * size,
            "fileSizes": _distribution(files, size), "rowGroupRowCounts": _distribution(files, rows),
            "nonLiveFileSize": dead, "unreferencedFileSize": dead, "pqaz_targetFileSize": 128 * MIB,
            "pqaz_retentionCutoff": "2026-08-01T00:00:00.000Z",
            "pqaz_neededFileCount": 0, "pqaz_isGeneratedView": False, "pqaz_foreignFileCount": 0, "pqaz_missingFileCount": 0,
            "pqaz_reclaimableSize": dead, "pqaz_reclaimableFileCount": dead // file_size + (dead > 0)} | more


def listed_table(number, size, dead=0, **more):
    """The same with the classes of a ledger."""
    log = size // 1024
    return table(number, size, dead=dead) | {
        "pqaz_storedSize": size + dead + log, "pqaz_storedLiveSize": size, "pqaz_logSize": log, "metadataSize": log,
        "pqaz_timeTravelSize": 0, "pqaz_otherSize": 0} | more


def _summary(table_count, column_count, night, is_vacuumed):
    chance = random.Random(1)
    tables, columns = [], []
    for number in range(1, table_count + 1):
        size = int(2 ** chance.gauss(31, 3.6) * (1 + night * chance.random() / 80))
        file_size = int(2 ** chance.choice([19.5, 22.5, 26, 27.5, 27.5, 28, 28, 28.5, 29.5]))
        dead = int(size * chance.choice([0] * 6 + [0.05, 0.4, 1.5]))
        if dead > 1 << 30 and is_vacuumed:
            dead, is_vacuumed = 0, False
        row = table(number, size, file_size, dead, source=chance.randint(1, len(SOURCES)), namespace=[chance.choice(STAGES)],
                    name=f"{chance.choice(SUBJECTS)}_{number}", metadataSize=size // 300, footerSize=0)
        row["nonLiveFileSize"] = row["unreferencedFileSize"] = dead + int(size * chance.random() / 4)
        row["deletedRowCount"] = int(row["rowCount"] * chance.choice([0, 0, 0, 0.04]))
        if file_size < 8 * MIB:
            row |= {"pqaz_mergeableFileCount": row["fileCount"], "pqaz_peakSmallFileCount": row["fileCount"],
                    "pqaz_mergeableSize": size, "pqaz_peakSmallSize": size, "pqaz_mergedFileCount": size // (128 * MIB) + 1}
        tables.append(row)
        weights = [chance.random() ** 5 for _ in range(column_count)]
        scale = size / sum(weights)
        for index, weight in enumerate(weights):
            name, kind = COLUMNS[index % len(COLUMNS)]
            columns.append({"id": len(columns) + 1, "table": number, "name": f"{name}_{index}", "dataType": kind,
                            "compressedSize": int(weight * scale), "uncompressedSize": int(3 * weight * scale),
                            "valueCount": row["rowCount"], "nullCount": row["rowCount"] * (index % 3) // 10})
    sources = [{"id": number, "name": name, "kind": "OneLake warehouse" if name == "Finance" else "OneLake lakehouse"}
               for number, name in enumerate(SOURCES, 1)]
    return {"sources": sources, "tables": tables, "columns": columns}


def _distribution(count, total):
    mean = total // count
    spread = [1] * 5 if count < 5 else [0.2, 0.8, 1, 1.2, 1.8]
    names = ["minimum", "firstQuartile", "median", "thirdQuartile", "maximum"]
    return {"count": count, "sum": total} | {name: int(mean * factor) for name, factor in zip(names, spread)}
