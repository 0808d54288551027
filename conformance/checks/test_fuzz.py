"""Fuzzes each of our parsers with Jazzer in a 256 MB heap, for PQAX_FUZZ_SECONDS (300) each.

A target starts from its kept inputs in src/test/resources/fuzz, which `mvn verify` replays, and from the sample's files.
Once a finding is mended, add its input to them.
"""
import os
import re
import shutil
import subprocess

import pytest

from support import java
from support.tools import ROOT, SAMPLE, TOOLS

TARGETS = {
    "parquet": ("shared", "io.pqax.table.internal.parquet.ParquetFuzz"),
    "vortex": ("shared", "io.pqax.table.internal.vortex.VortexFuzz"),
    "commit": ("shared", "io.pqax.table.internal.delta.CommitFuzz"),
    "checkpoint": ("shared", "io.pqax.table.internal.delta.CheckpointFuzz"),
    "iceberg": ("shared", "io.pqax.table.internal.iceberg.IcebergFuzz"),
    "commit-file": ("shared", "io.pqax.table.internal.folder.CommitFileFuzz"),
    "sharing": ("shared", "io.pqax.table.internal.sharing.SharingFuzz"),
    "listing": ("shared", "io.pqax.storage.internal.azure.ListingFuzz"),
    "model": ("shared", "io.pqax.fabric.internal.model.ModelFuzz"),
    "fabric": ("shared", "io.pqax.fabric.internal.api.FabricAnswersFuzz"),
    "collection": ("shared", "io.pqax.collect.CollectionFuzz"),
    "footprint": ("shared", "io.pqax.format.FootprintFuzz"),
    "settings": ("functions", "io.pqax.functions.settings.SettingsFuzz"),
    "request": ("functions", "io.pqax.functions.settings.RequestFuzz"),
}


def footer_of(file: bytes) -> bytes:
    return file[-8 - int.from_bytes(file[-8:-4], "little"):-8]


def more_seeds(name) -> list[bytes]:
    folder, pattern = {
        "parquet": (SAMPLE, "*.parquet"),
        "vortex": (ROOT / "shared/src/test/resources", "*.vortex"),
        "commit": (SAMPLE, "*0[0-2].json"),
        "checkpoint": (SAMPLE, "*.checkpoint.parquet"),
    }.get(name, (None, None))
    files = [path.read_bytes() for path in sorted(folder.rglob(pattern))] if folder else []
    return [footer_of(file) for file in files] if name == "parquet" else files


@pytest.mark.full
@pytest.mark.parametrize("name", TARGETS)
def test_any_input_gives_a_result_or_a_stated_error(name, tmp_path, capsys):
    module, target = TARGETS[name]
    corpus = shutil.copytree(ROOT / module / "src/test/resources/fuzz" / name, tmp_path / "corpus")
    for number, seed in enumerate(more_seeds(name)):
        (corpus / f"sample-{number}").write_bytes(seed)

    log = tmp_path / "jazzer.log"
    with log.open("w") as output:
        done = subprocess.run(
            ["java", "-Xmx256m", "-XX:+UseSerialGC", "-XX:-OmitStackTraceInFastThrow", "-XX:TieredStopAtLevel=1",
             f"-Djava.io.tmpdir={tmp_path}", "-cp", f"{TOOLS / 'jazzer/*'}{os.pathsep}{java.classpath(module)}",
             "com.code_intelligence.jazzer.Jazzer", f"--target_class={target}", "--keep_going=20",
             "--instrumentation_includes=io.pqax.**", "--custom_hook_includes=io.pqax.**", "-timeout=180",
             f"-max_total_time={os.environ.get('PQAX_FUZZ_SECONDS', 300)}", "-print_final_stats=1", corpus],
            cwd=tmp_path, stdout=output, stderr=output)

    findings = [path for kind in ("crash", "timeout", "oom") for path in tmp_path.glob(f"{kind}-*")]
    assert not findings and done.returncode == 0, f"{findings}: see {log}"
    executions = int(re.search(r"number_of_executed_units: (\d+)", log.read_text(errors="replace")).group(1))
    with capsys.disabled():
        print(f"\n{name}: {executions:,} executions")
