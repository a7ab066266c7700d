"""A fault run of any length: `python -m tests.faults --store cluster --seed 7 --seconds 300`."""

import argparse
import asyncio
import shutil
import tempfile
from pathlib import Path

from tests.faults.loss import measure_loss
from tests.faults.run import fault_run
from tests.faults.stores import LAYOUTS, Sentinel


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--store", choices=LAYOUTS, default="redis")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument(
        "--loss",
        action="store_true",
        help="Instead, cut a replica off for --seconds, fail over, and count what is lost.",
    )
    asked = parser.parse_args()

    folder = Path(tempfile.mkdtemp(prefix="kabal-faults-"))
    print(f"If the run fails, its logs and data stay in {folder}", flush=True)
    work = measure_loss if asked.loss else fault_run
    with (
        Sentinel(folder, can_cut_off=True) if asked.loss else LAYOUTS[asked.store](folder) as store
    ):
        run = work(store, seed=asked.seed, seconds=asked.seconds, players=asked.players)
        figures = asyncio.run(run)
    shutil.rmtree(folder)
    for name, figure in figures.items():
        print(f"{figure:>10}  {name}")
    print("Every check held.")


if __name__ == "__main__":
    main()
