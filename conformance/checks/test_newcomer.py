"""The release archives unpacked elsewhere, and the library in another Maven project. They need `mvn verify` first."""
import json
import os
import shutil
import zipfile

import pytest
from deltalake import DeltaTable

from support.tools import ROOT, SAMPLE, reference, run


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    run(ROOT / ".ci" / "release", folder)
    return folder


def test_the_command_line_runs_from_its_archive_through_a_link_from_another_folder(archives, tmp_path, monkeypatch):
    run("unzip", "-q", next(archives.glob("pqax-[0-9]*.zip")), "-d", tmp_path / "my tools")
    (tmp_path / "pqax").symlink_to(next(tmp_path.glob("my tools/*/pqax")))
    monkeypatch.chdir(tmp_path)

    printed = run("./pqax", "run").stdout

    assert "This is a sample" in printed
    assert (tmp_path / "pqax-out" / "sample" / "estate.html").exists()
    assert next(tmp_path.glob("my tools/*/pqax.cmd")).read_bytes().startswith(b"@echo off")
    reference("check", next(tmp_path.glob("pqax-out/sample/latest/*.pqax")))


def test_the_function_zip_has_the_app_at_its_root_and_no_local_settings(archives):
    with zipfile.ZipFile(next(archives.glob("pqax-functions-*.zip"))) as package:
        names = package.namelist()
        functions = [json.loads(package.read(name)) for name in names if name.endswith("/function.json")]

    assert "host.json" in names and "local.settings.json" not in names
    assert functions and all(function["scriptFile"].removeprefix("../") in names for function in functions)


@pytest.mark.full  # It installs the library into the local Maven repository.
def test_another_maven_project_uses_the_library(tmp_path):
    project = shutil.copytree(ROOT / "conformance" / "library", tmp_path / "project")
    run("mvn", "-B", "-q", "-f", ROOT / "pom.xml", "-Dquick", "-DskipTests", "-pl", "shared", "-am", "install")
    run("mvn", "-B", "-q", "-f", project / "pom.xml", "compile", "dependency:build-classpath", "-Dmdep.outputFile=cp.txt")
    classpath = os.pathsep.join([str(project / "target" / "classes"), (project / "cp.txt").read_text()])

    printed = run("java", "-cp", classpath, "example.Findings", SAMPLE, tmp_path / "out").stdout

    assert "web_events: " in printed
    assert run("java", "-cp", classpath, "example.FrontDoor", SAMPLE, tmp_path / "short").stdout == printed
    assert DeltaTable(tmp_path / "out" / "export" / "tables").to_pyarrow_table().num_rows == 7
