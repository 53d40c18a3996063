"""The long run: python -m tests.faults --faults 100 --seed 1"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.faults import checks, harness

parser = argparse.ArgumentParser(prog="python -m tests.faults", description="Plays 20 tables while faults strike.")
parser.add_argument("--faults", type=int, default=100)
parser.add_argument("--seed", type=int, default=1)
given = parser.parse_args()

folder = Path(tempfile.mkdtemp(prefix="followthrough-faults-"))
print(f"The logs are in {folder}.", flush=True)
began = time.monotonic()
evidence = harness.run(folder, given.faults, given.seed)
for name, count in checks.figures(evidence).items():
    print(f"{count:8} {name}")
print(f"{time.monotonic() - began:8.0f} seconds")
problems = checks.problems(evidence)
for name, found in problems.items():
    print(f"FAILED {name}: {len(found)}", *found[:5], sep="\n    ")
print("Something was lost or doubled." if problems else "Every check holds.")
raise SystemExit(bool(problems))
