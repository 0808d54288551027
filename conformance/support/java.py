"""Runs the project's own Java test classes, such as its servers."""
import functools
import os
import shutil
import zipfile
from pathlib import Path

from support.tools import ROOT, run


@functools.cache
def classpath(module="shared") -> str:
    """A module's classes, test classes and libraries, built if they are absent or stale. PQAX_CLASSPATH overrides it."""
    if "PQAX_CLASSPATH" in os.environ:
        return os.environ["PQAX_CLASSPATH"]
    target = ROOT / module / "target"
    newest_source = max(file.stat().st_mtime for file in [*ROOT.glob("*/src/*/java/**/*.java"), *ROOT.glob("*/pom.xml")])
    if not (target / "cp.txt").exists() or (target / "cp.txt").stat().st_mtime < newest_source:
        (target / "cp.txt").unlink(missing_ok=True)
        run("mvn", "-B", "-q", "-f", ROOT / "pom.xml", "-Dquick", "-DskipTests", "-Dmaven.test.skip=false",
            "-pl", module, "-am", "package", "dependency:build-classpath", "-Dmdep.outputFile=target/cp.txt")
    libraries = (target / "cp.txt").read_text().strip()
    return os.pathsep.join([str(target / "test-classes"), str(target / "classes"), libraries])


def archivable_classpath(module, folder: Path) -> str:
    """The JVM archives no class from a folder or a signed jar, so those are copied into plain jars in `folder`."""
    def plain(number, entry):
        copy = folder / f"{number}.zip"
        if entry.is_dir():
            return shutil.make_archive(copy.with_suffix(""), "zip", entry)
        with zipfile.ZipFile(entry) as jar:
            signatures = [name for name in jar.namelist() if name.endswith((".SF", ".RSA"))]
            if not signatures:
                return str(entry)
            with zipfile.ZipFile(copy, "w") as unsigned:
                for name in set(jar.namelist()).difference(signatures):
                    unsigned.writestr(name, jar.read(name))
        return str(copy)

    entries = filter(Path.exists, map(Path, classpath(module).split(os.pathsep)))
    return os.pathsep.join(plain(*numbered) for numbered in enumerate(entries))


def command(main_class, *arguments, module="shared", options=()) -> list[str]:
    """The command line of a main class, under the C1 compiler as on a Functions host."""
    return ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *options, "-cp", classpath(module), main_class,
            *map(str, arguments)]
