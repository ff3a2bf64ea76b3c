"""`python -m bench [chat|games|tournament] [OPTIONS]`; with no name, all three."""

import subprocess
import sys

BENCHMARKS = ("chat", "games", "tournament")

chosen, options = sys.argv[1:2], sys.argv[2:]
if chosen and chosen[0] not in BENCHMARKS:
    sys.exit(__doc__)
for name in chosen or BENCHMARKS:
    # Each has its own process, since some pin it to a core.
    if status := subprocess.call([sys.executable, "-m", f"bench.{name}", *options]):
        sys.exit(status)
