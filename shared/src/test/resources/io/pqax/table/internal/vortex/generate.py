"""Writes the Vortex files of the unit tests beside itself, with Vortex's own Python package."""
import datetime
import decimal
import random
from pathlib import Path

import pyarrow as pa
import vortex

HERE = Path(__file__).parent


def write(name, data):
    vortex.io.write(data, str(HERE / f"{name}.vortex"))


def noise(count):
    """Values of 100 bytes that no encoding can shrink."""
    seeded = random.Random(7)
    return [seeded.randbytes(100) for _ in range(count)]


write("types", pa.table({
    "tiny": pa.array([1], pa.int8()),
    "unsigned": pa.array([1], pa.uint64()),
    "real": [1.5],
    "money": pa.array([decimal.Decimal("1.25")], pa.decimal128(18, 2)),
    "text": ["x"],
    "flag": [True],
    "day": [datetime.date(2020, 1, 1)],
    "instant": pa.array([1], pa.timestamp("us", "UTC")),
    "local": pa.array([1], pa.timestamp("ns")),
    "pair": pa.array([[1, 2]], pa.list_(pa.int32(), 2)),
    "records": [[{"a": 1}]],
    "lookup": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int64())),
    "nothing": pa.nulls(1),
}))
required_id = pa.field("id", pa.int64(), nullable=False)
write("noise", pa.table([range(50), noise(50)], schema=pa.schema([required_id, ("noise", pa.binary())])))
write("ids", pa.table([range(300_000)], schema=pa.schema([required_id])))
write("null-rows", vortex.array([None] + [{"noise": value, "id": 1} for value in noise(50)]))
write("numbers", vortex.array([1, 2]))
