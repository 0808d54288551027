"""Runs whole processes, and prints what they cost side by side."""
import os
import statistics
import subprocess
import sys
from dataclasses import dataclass, fields, replace
from pathlib import Path

# After it has read a Delta export, the reference often aborts while it exits, with its work done.
ABORTED = -6


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float | None = None
    megabytes: float | None = None
    requests: float | None = None


def measure(*command, env=None) -> Cost:
    timed = subprocess.run([sys.executable, "-S", Path(__file__).with_name("stopwatch.py"), *map(str, command)],
                           env=os.environ | (env or {}), capture_output=True, text=True, errors="replace")
    code, *figures = timed.stdout.split() or [1]
    if int(code) not in (0, ABORTED):
        raise SystemExit(f"{command} exited with {code}:\n{timed.stderr[-2000:]}")
    return Cost(*map(float, figures))


def median(costs: list[Cost]) -> Cost:
    columns = {field.name: [getattr(cost, field.name) for cost in costs] for field in fields(Cost)}
    return replace(costs[0], **{name: statistics.median(values) for name, values in columns.items() if None not in values})


@dataclass
class Race:
    """Runs the two sides in turn, so that a slow minute of the machine falls on both."""
    runs: int
    peer_runs: int

    def __call__(self, work: str, ours, peer, check=None, peer_name="reference") -> Cost:
        """`ours` and `peer` each do the work once and give its Cost; `peer` may be a Cost that is known already.

        `check` gives the differences between their results. Returns the peer's median.
        """
        our_costs, peer_costs = [], [peer] if isinstance(peer, Cost) else []
        for run in range(max(self.runs, self.peer_runs)):
            if run < self.peer_runs and callable(peer):
                peer_costs.append(peer())
            if run < self.runs:
                our_costs.append(ours())
        differences = check() if check else []
        if differences:
            raise SystemExit(f"{work}: {len(differences)} values differ, such as {differences[0]}")
        mine, theirs = median(our_costs), median(peer_costs)
        _print_row(work, "ours", mine, f"{theirs.seconds / mine.seconds:.1f}x" + (", values agree" if check else ""))
        _print_row("", peer_name, theirs, "")
        return theirs


def print_heading():
    print(f"{'Work':<34}{'Tool':<14}{'Wall s':>8}{'CPU s':>8}{'Peak MB':>9}{'Requests':>10}  Speed")


def _print_row(work, tool, cost, ratio):
    cells = zip((cost.seconds, cost.cpu, cost.megabytes, cost.requests), (8, 8, 9, 10), (2, 2, 0, 0))
    figures = "".join(f"{'-':>{width}}" if value is None else f"{value:>{width},.{digits}f}" for value, width, digits in cells)
    print(f"{work:<34}{tool:<14}{figures}  {ratio}", flush=True)
