"""How fast the tables play. Play that is far from any fault proves little, and takes the CPU that restarts need."""

import asyncio
import time

BRISK_SECONDS = 1.5
SHARE_IN_A_LULL = 0.1


class Pace:
    def __init__(self):
        self.quicken()

    def quicken(self):
        """Call it as a fault is set, strikes or ends."""
        self._brisk_until = time.monotonic() + BRISK_SECONDS

    async def think(self, rng):
        while True:
            await asyncio.sleep(rng.uniform(0.1, 0.4))
            if time.monotonic() < self._brisk_until or rng.random() < SHARE_IN_A_LULL:
                return
