"""`python -m bench [chat|games|cost|views|slow|tournament|visitors|league|talk] [OPTIONS]`

By default, chat, games and tournament.
"""

import subprocess
import sys

BENCHMARKS = {
    "chat": "bench.chat",
    "games": "bench.games",
    "cost": "bench.cost",
    "views": "bench.views",
    "slow": "bench.slow",
    "tournament": "bench.computers.tournament",
    "visitors": "bench.visitors",
    "league": "bench.computers.league",
    "talk": "bench.computers.talk",
}

chosen, options = sys.argv[1:2], sys.argv[2:]
if chosen and chosen[0] not in BENCHMARKS:
    sys.exit(__doc__)
for name in chosen or ("chat", "games", "tournament"):
    # Each has its own process, since some pin it to a core.
    if status := subprocess.call([sys.executable, "-m", BENCHMARKS[name], *options]):
        sys.exit(status)
