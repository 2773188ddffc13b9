"""Print the speed tables: `python benchmarks/speed.py [PART ...]`. Run it on a quiet machine."""

import sys

import engine
import latency
from homework import roster_to_gradebook
from timing import HEADER

PARTS = {
    "growing": engine.growing,
    "forests": engine.forests,
    "boosting": engine.boosting,
    "predicting": engine.predicting,
    "pruning": engine.pruning,
    "drawing": engine.drawing,
    "importing": engine.importing,
    "keys": latency.key_presses,
    "sketches": latency.sketches,
    "jumps": latency.jumps,
}

if __name__ == "__main__":
    wanted = sys.argv[1:] or [*PARTS, "homework"]
    if strangers := set(wanted) - {*PARTS, "homework"}:
        sys.exit(f"No part {strangers.pop()!r}; choose from {', '.join(PARTS)} and homework.")
    print(HEADER)
    for part in (PARTS[name] for name in wanted if name in PARTS):
        for row in part():
            print(row, flush=True)
    if "homework" in wanted:
        print("\n| 300 students | Seconds |\n|---|--:|")
        for command, seconds in roster_to_gradebook().items():
            print(f"| `{command}` | {seconds:.1f} |")
