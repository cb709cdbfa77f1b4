"""Every benchmark in turn, each in a process of its own: `python -m benchmarks [NAME ...]`."""

import os
import subprocess
import sys
from pathlib import Path

SHARED = ("bare", "cases", "client", "timing")
NAMES = [path.stem for path in sorted(Path(__file__).parent.glob("[a-z]*.py")) if path.stem not in SHARED]
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "MKL", "OPENBLAS")}

failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}\n", flush=True)
    if subprocess.call([sys.executable, "-m", f"benchmarks.{name}"], env=os.environ | ONE_THREAD):
        failed.append(name)
sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)
