"""A small footprint that uses every table, and ways to break it."""
import copy
import io
import json
import random
import struct
import zipfile

TIME = "2026-10-05T08:15:30.000Z"
SIZES = {"count": 2, "sum": 300, "minimum": 100, "firstQuartile": 100, "median": 200, "thirdQuartile": 200, "maximum": 200}
SUMMARY = {
    "sources": {"id": [1], "kind": ["Storage folder"], "name": ["lake"], "identifiers": [{"itemId": "x"}]},
    "tables": {
        "id": [1, 2], "source": [1, 1], "namespace": [["dbo"], []], "name": ["orders", "größen"],
        "format": ["Delta", "Iceberg"], "createdAt": [TIME, None], "properties": [{"delta.appendOnly": "true"}, {}],
        "delta": [{"minReaderVersion": 3, "readerFeatures": ["deletionVectors"]}, None],
        "iceberg": [None, {"formatVersion": 2}], "clusteringColumns": [[1], None],
        "detailDepth": ["Column chunks", "Files"], "fileCount": [2, 1], "fileSize": [300, 50], "rowCount": [20, 5],
        "rowGroupCount": [2, 1], "compressedSize": [100, 40], "fileSizes": [SIZES, None]},
    "columns": {"id": [1, 2, 3], "table": [1, 1, 2], "name": ["a", "b", "c"], "dataType": ["long", "string", "int"],
                "isNullable": [True, False, None], "compressedSize": [40, 60, 40], "codecs": [["ZSTD"], ["ZSTD"], None]},
    "partitionSpecs": {"id": [1], "table": [2], "isDefault": [True]},
    "partitionFields": {"partitionSpec": [1], "position": [0], "sourceColumns": [[3]], "transform": ["identity"]},
    "sortOrders": {"id": [1], "table": [2]},
    "sortFields": {"sortOrder": [1], "position": [0], "sourceColumn": [3], "direction": ["asc"]},
    "physicalSchemas": {"id": [1], "table": [1], "fileCount": [2]},
    "physicalColumns": {"id": [1, 2], "physicalSchema": [1, 1], "ordinal": [0, 1], "path": [["a"], ["b"]],
                        "physicalType": ["INT64", "BYTE_ARRAY"], "column": [1, 2]},
    "writers": {"id": [1], "table": [1], "createdBy": ["parquet-mr"]},
    "operations": {"table": [1], "name": ["WRITE"], "lastAt": [TIME]},
    "issues": {"table": [None], "code": ["TableNotRead"]},
    "modelBindings": {"id": [1], "modelName": ["model"]},
    "tableBindings": {"id": [1], "modelBinding": [1], "modelTable": ["Orders"], "table": [1]},
    "columnBindings": {"tableBinding": [1], "modelColumn": ["A"], "column": [1]},
}
DETAILS = {
    "partitions.json": {"partitions": {"id": [1], "table": [2], "partitionSpec": [1], "values": [["x", None]]}},
    "files.json": {"files": {"id": [1, 2, 3], "table": [1, 1, 2], "path": ["p", "q", "r"], "fileSize": [100, 200, 50],
                             "modifiedAt": [TIME] * 3, "partition": [None, None, 1], "writer": [1, 1, None]}},
    "rowGroups.json": {"rowGroups": {"id": [1, 2], "file": [1, 2], "ordinal": [0, 0], "rowCount": [10, 10]}},
    **{f"columnChunks.{group}.json": {"columnChunks": {
        "rowGroup": [group, group], "physicalColumn": [1, 2], "encodings": [["PLAIN"], ["PLAIN", "RLE"]],
        "compressedSize": [20, 30], "uncompressedSize": [25, 35], "hasDictionaryPage": [False, True]}} for group in (1, 2)},
    "deleteFiles.json": {"deleteFiles": {"id": [1], "table": [2], "kind": ["Equality deletes"], "referencedFile": [3],
                                         "equalityColumns": [[3]]}},
    "commits.json": {"commits": {"table": [1], "commitId": ["0"], "timestamp": [TIME], "metrics": [{"numFiles": "2"}]}},
}
ODD_VALUES = [None, 0, 1, 2, 3, -1, 99, 1.5, 2.0, 2**53, -2**53, 2**53 - 1, 10**30, True, "", "x", "Summary", "Files",
              "Row groups", "Column chunks", "0.9", "1.0", "summary.json", "files.json", TIME, "2026-10-05T08:15:30Z",
              "2026-13-45T08:15:30.000Z", [], [None], [1], [99], ["x"], [1.5], {}, {"a": 1}, {"a": None}, {"a": "b"}]


def documents() -> dict:
    """The entries of a valid footprint, as JSON values."""
    parts = copy.deepcopy({"summary.json": SUMMARY, **DETAILS})
    listed = [{"name": name, "tables": {table: len(next(iter(fields.values()))) for table, fields in part.items()}}
              for name, part in parts.items()]
    collection = {"collectorApp": "test", "startedAt": TIME, "level": 2, "includesPartitionValues": True}
    return {"manifest.json": {"format": "pqax", "formatVersion": "0.2", "collection": collection, "parts": listed}, **parts}


def archive(entries: dict, method=zipfile.ZIP_DEFLATED) -> bytes:
    """Zips JSON values, and bytes as they are."""
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as target:
        for name, content in entries.items():
            target.writestr(name, content if isinstance(content, bytes) else _text(content))
    return out.getvalue()


def edited(path: str, value) -> bytes:
    """The footprint with the value at `path`, such as "files.json/files/id/0", replaced; by `...`, removed."""
    entries = documents()
    *parents, last = (int(step) if step.isdigit() else step for step in path.split("/"))
    holder = entries
    for step in parents:
        holder = holder[step]
    if value is ...:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    return archive(entries)


def one_for_each_code() -> dict[str, bytes]:
    valid = archive(documents())
    with_extra = archive(documents() | {"x_note": b"note"}, zipfile.ZIP_STORED)
    last_header = with_extra.rindex(b"PK\1\2")
    return {
        "container.method": _patched(with_extra, last_header + 10, 12),
        "container.encrypted": _patched(with_extra, last_header + 8, 1),
        "container.zip64": _as_zip64(valid),
        "container.partName": edited("manifest.json/parts/1/name", "a b.json"),
        "container.caseCollision": edited("FILES.json", {}),
        "container.manifestMissing": edited("manifest.json", ...),
        "json.invalid": edited("files.json", b'{"files":{"id":[NaN]}}'),
        "json.topLevel": edited("files.json", []),
        "json.bom": edited("files.json", lambda part: b"\xef\xbb\xbf" + _text(part)),
        "json.duplicateMember": edited("files.json", lambda part: _text(part).replace(b'"path"', b'"id":[7],"id":[1,2,3],"path"')),
        "json.integer": edited("summary.json/tables/rowCount/0", 20.0),
        "json.integerRange": edited("summary.json/tables/rowCount/0", 2**53),
        "json.timestamp": edited("files.json/files/modifiedAt/1", "2026-10-05 08:15"),
        "json.type": edited("summary.json/columns/codecs/0", [None]),
        "manifest.required": edited("manifest.json/collection/level", ...),
        "manifest.format": edited("manifest.json/format", "vpax"),
        "manifest.versionUnknown": edited("manifest.json/formatVersion", "1.0"),
        "manifest.formatVersion": edited("manifest.json/formatVersion", "0.2.2"),
        "manifest.firstPart": edited("manifest.json/parts", lambda parts: parts[::-1]),
        "manifest.duplicatePart": edited("manifest.json/parts", lambda parts: parts + parts[-1:]),
        "manifest.partMissing": edited("commits.json", ...),
        "part.tables": edited("summary.json/issues", ...),
        "part.kind": edited("summary.json/commits", DETAILS["commits.json"]["commits"]),
        "part.singleTable": edited("commits.json/x_more", {"a": [1]}),
        "part.tooLarge": edited("manifest.json/parts/7/tables/commits", 250_001),
        "part.rowCount": edited("files.json/files/path/2", ...),
        "table.required": edited("summary.json/columns/dataType/1", None),
        "table.idUnique": edited("deleteFiles.json/deleteFiles/id/0", 0),
        "table.reference": edited("files.json/files/writer/0", 9),
        "depth.files": edited("summary.json/tables/detailDepth/1", "Summary"),
        "depth.rowGroups": edited("summary.json/tables/detailDepth/0", "Files"),
        "depth.columnChunks": edited("summary.json/tables/detailDepth/0", "Row groups"),
        "totals.fileCount": edited("summary.json/tables/fileCount/0", 3),
        "totals.fileSize": edited("files.json/files/fileSize/2", 51),
        "totals.rowGroupCount": edited("summary.json/tables/rowGroupCount/0", 1),
        "totals.compressedSize": edited("summary.json/tables/compressedSize/0", 99),
        "totals.columnCompressedSize": edited("summary.json/columns/compressedSize/0", 41),
    }


def mutation(seed: int) -> tuple[str, bytes]:
    """A footprint with one to three random changes, and what they were."""
    chance = random.Random(seed)
    entries, changes = documents(), []
    for _ in range(chance.choice([1, 1, 2, 3])):
        places = list(_places(entries, ""))
        path, holder, key = chance.choice(places)
        kind = chance.choice(["replace"] * 6 + ["remove", "repeat", "bytes"])
        name = path.split("/")[1]
        if kind == "replace":
            holder[key] = copy.deepcopy(chance.choice(ODD_VALUES))
            path += f" = {holder[key]!r}"
        elif kind == "remove":
            del holder[key]
        elif kind == "repeat" and isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        elif not isinstance(entries[name], bytes):
            text = _text(entries[name])
            at = chance.randrange(len(text))
            entries[name] = _patched(text, at, chance.choice(b'0159-.e",:[]{} x\\\n\xff'))
            kind, path = "bytes", f"{name}: {entries[name][max(0, at - 30):at + 10]}"
        changes.append(f"{kind} {path}")
    return "; ".join(changes), archive(entries)


def _places(holder, path):
    keys = holder if isinstance(holder, dict) else range(len(holder)) if isinstance(holder, list) else []
    for key in keys:
        yield f"{path}/{key}", holder, key
        yield from _places(holder[key], f"{path}/{key}")


def _text(value) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _patched(content: bytes, at: int, byte: int) -> bytes:
    return content[:at] + bytes([byte]) + content[at + 1:]


def _as_zip64(content: bytes) -> bytes:
    count, size, start = struct.unpack("<HII", content[-12:-2])
    record = struct.pack("<4sQHHIIQQQQ", b"PK\6\6", 44, 45, 45, 0, 0, count, count, size, start)
    locator = struct.pack("<4sIQI", b"PK\6\7", 0, start + size, 1)
    return content[:-22] + record + locator + content[-22:]
