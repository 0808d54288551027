"""The peers of the sources that the reference cannot read. `source_peers.py OUTPUT PEER ARGUMENT...` writes a table's totals.

Each imports only what it needs, and spreads its work over a process for each core, since Python's threads share one.
"""
import json
import multiprocessing
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

TAIL = 16 * 1024
REQUESTS_PER_PROCESS = 8


def iceberg(folder, level):
    from pyiceberg.table import StaticTable
    table = StaticTable.from_metadata(str(max(Path(folder).glob("metadata/*.metadata.json"))))

    def totals_of(manifests):
        totals = Counter()
        for manifest in manifests:
            for entry in manifest.fetch_manifest_entry(table.io):
                file = entry.data_file
                totals.update(fileCount=1, fileSize=file.file_size_in_bytes)
                if level == "1":
                    totals["rowCount"] += file.record_count
                    for field, size in file.column_sizes.items():
                        totals[names[field]] += size
                else:
                    _add_footer(totals, file.file_path.removeprefix("file://"))
        return totals

    names = {field.field_id: f"{field.name}.compressedSize" for field in table.schema().fields}
    return _on_every_core(totals_of, table.current_snapshot().manifests(table.io))


def hive(folder):
    import pyarrow.dataset

    def totals_of(paths):
        totals = Counter(fileCount=len(paths), fileSize=sum(map(os.path.getsize, paths)))
        for path in paths:
            _add_footer(totals, path)
        return totals

    return _on_every_core(totals_of, pyarrow.dataset.dataset(folder, partitioning="hive").files)


def vortex(folder):
    """The package does not give the sizes of columns."""
    import vortex

    def totals_of(paths):
        return Counter(fileCount=len(paths), fileSize=sum(map(os.path.getsize, paths)),
                       rowCount=sum(len(vortex.open(path)) for path in paths))

    return _on_every_core(totals_of, [str(path) for path in Path(folder).glob("*.vortex")])


def blob(container_url, prefix):
    from azure.core.credentials import AccessToken
    from azure.storage.blob import ContainerClient

    class Credential:
        def get_token(self, *scopes, **options):
            return AccessToken(os.environ["PQAX_TOKEN"], 2 ** 40)

    def connect():
        client = ContainerClient.from_container_url(container_url, Credential())
        return lambda name, start, length: client.download_blob(name, start, length).readall()

    listed = ContainerClient.from_container_url(container_url, Credential()).list_blobs(prefix)
    return _on_every_core(partial(_remote_totals, connect), [(file.name, file.size) for file in listed])


def share(profile):
    import urllib3
    from delta_sharing.protocol import DeltaSharingProfile
    from delta_sharing.rest_client import DataSharingRestClient
    from delta_sharing import SharingClient

    def connect():
        pool = urllib3.PoolManager(maxsize=REQUESTS_PER_PROCESS)
        return lambda url, start, length: pool.request("GET", url, headers={"Range": f"bytes={start}-{start + length - 1}"}).data

    client = SharingClient(profile)
    [table] = [table for one in client.list_shares() for schema in client.list_schemas(one) for table in client.list_tables(schema)]
    files = DataSharingRestClient(DeltaSharingProfile.read_from_file(profile)).list_files_in_table(table).add_files
    return _on_every_core(partial(_remote_totals, connect), [(file.url, file.size) for file in files])


def _remote_totals(connect, files):
    """One request for each file: the tail holds every footer of the benchmark's tables."""
    import pyarrow
    read, totals = connect(), Counter(fileCount=len(files), fileSize=sum(size for _, size in files))
    with ThreadPoolExecutor(REQUESTS_PER_PROCESS) as threads:
        for tail in threads.map(lambda file: read(file[0], max(0, file[1] - TAIL), min(TAIL, file[1])), files):
            _add_footer(totals, pyarrow.BufferReader(tail))
    return totals


def _add_footer(totals, source):
    import pyarrow.parquet
    footer = pyarrow.parquet.read_metadata(source)
    totals["rowCount"] += footer.num_rows
    for group in map(footer.row_group, range(footer.num_row_groups)):
        for chunk in map(group.column, range(group.num_columns)):
            name = chunk.path_in_schema
            totals[f"{name}.compressedSize"] += chunk.total_compressed_size
            totals[f"{name}.uncompressedSize"] += chunk.total_uncompressed_size
            totals[f"{name}.valueCount"] += chunk.num_values


def _on_every_core(totals_of, items):
    forking, cores = multiprocessing.get_context("fork"), os.cpu_count()
    results = forking.SimpleQueue()

    def work(core):
        totals = None
        try:
            totals = totals_of(items[core::cores])
        finally:
            results.put(totals)  # After a failure the sum fails too, and does not wait.

    workers = [forking.Process(target=work, args=[core]) for core in range(cores)]
    for worker in workers:
        worker.start()
    parts = [results.get() for _ in workers]
    for worker in workers:
        worker.join()
    return sum(parts, Counter())


class _WithoutPandas:
    """PyArrow would spend time on loading pandas, just because it is installed."""

    @staticmethod
    def find_spec(name, *unused):
        if name == "pandas":
            raise ModuleNotFoundError(name)


if __name__ == "__main__":
    output, peer, *arguments = sys.argv[1:]
    if peer != "share":
        sys.meta_path.insert(0, _WithoutPandas)
    totals = {"iceberg": iceberg, "hive": hive, "vortex": vortex, "blob": blob, "share": share}[peer](*arguments)
    Path(output).write_text(json.dumps(totals))
