"""The pages' scripts as modules: linted, formatted, and with imports and exports that match."""
import os
import re
import subprocess
from graphlib import TopologicalSorter

from support.tools import ROOT, TOOLS

SCRIPTS = ROOT / "shared/src/main/resources/io/pqax/report/internal/scripts"
PACKAGES = TOOLS / "lint" / "node_modules"


def passes(tool, *arguments):
    done = subprocess.run([PACKAGES / ".bin" / tool, *arguments, "."], cwd=SCRIPTS, capture_output=True, text=True,
                          env=os.environ | {"NODE_PATH": str(PACKAGES)}, timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr


def test_linter_finds_nothing():
    passes("eslint", "--config", ROOT / "conformance/support/eslint.config.cjs", "--max-warnings", "0")


def test_scripts_are_formatted():
    passes("prettier", "--print-width", "120", "--check")


def test_every_import_is_exported_every_export_is_used_and_no_module_needs_itself():
    sources = {file.stem: file.read_text("utf-8") for file in SCRIPTS.glob("*.js")}
    imports = {name: re.findall(r'^import \{([^}]*)\} from "\./(\w+)\.js";', source, re.M) for name, source in sources.items()}
    imported = {(module, name) for lines in imports.values() for names, module in lines for name in re.findall(r"\w+", names)}
    exported = {(module, name) for module, source in sources.items() for name in re.findall(r"^export \w+ (\w+)", source, re.M)}
    assert imported == exported
    order = TopologicalSorter({name: [module for _, module in lines] for name, lines in imports.items()}).static_order()
    assert set(order) == set(sources)
