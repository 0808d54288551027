"""Where the product and the other implementations are, and how to run them."""
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "conformance" / "sample" / "workspace"
TOOLS = Path(os.environ.get("PQAX_TOOLS", ROOT / "conformance" / ".tools"))
OURS = Path(os.environ.get("PQAX_COMMAND", ROOT / "pqax"))
REFERENCE = TOOLS / "venv" / "bin" / "pqax"


def run(*command, expect=0, env=None) -> subprocess.CompletedProcess:
    """Runs a program to its end. `expect` is its exit code, or None for any."""
    done = subprocess.run([str(word) for word in command], capture_output=True, encoding="utf-8",
                          env=os.environ | (env or {}), timeout=900)
    assert expect in (None, done.returncode), f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}"
    return done


def ours(*arguments, **options) -> subprocess.CompletedProcess:
    return run(OURS, *arguments, **options)


def reference(*arguments, **options) -> subprocess.CompletedProcess:
    return run(REFERENCE, *arguments, **options)
