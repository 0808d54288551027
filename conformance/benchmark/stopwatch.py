"""Runs a command and prints its exit code, seconds, CPU seconds and peak megabytes. Its output goes to stderr.

A child's peak memory is never below its parent's, so the parent is this small process and not the benchmark.
"""
import os
import sys
import time

began = time.monotonic()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=[(os.POSIX_SPAWN_DUP2, 2, 1)])
_, status, usage = os.wait4(child, 0)
print(os.waitstatus_to_exitcode(status), time.monotonic() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
