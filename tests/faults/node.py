"""What a node's process runs."""

import os
import sys
from multiprocessing import resource_tracker

from slugfest_clients.cli import main
from tests.faults.plants import PLANTS


def serve(environment, log_path, plant):
    os.environ.update(environment)
    with log_path.open("ab") as log:
        for stream in (1, 2):
            os.dup2(log.fileno(), stream)
    # A tracker of its own cleans up after this node when it is killed, and not only when the harness ends.
    resource_tracker._resource_tracker._fd = None
    if plant:
        PLANTS[plant]()
    sys.argv = ["slugfest", "serve"]
    main()
