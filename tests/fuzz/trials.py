"""Keeps count of what a fuzzer tried, and pins a failure to its input."""

import time
from collections import Counter
from contextlib import contextmanager


class Trials(Counter):
    """Counts inputs as `accepted` or `refused`. `slowest` is the most CPU seconds that one took, with that input."""

    slowest = (0.0, "")

    @contextmanager
    def of(self, given, refusal):
        """Only an exception of the kind `refusal` is clean, and it must have a short message that can be sent."""
        with self.aftermath(given):
            try:
                yield
                self["accepted"] += 1
            except refusal as clean:
                assert 0 < len(str(clean).encode()) < 10_000
                self["refused"] += 1

    @contextmanager
    def aftermath(self, given):
        """Work that must not fail at all."""
        began = time.process_time()
        try:
            yield
        except Exception as error:
            error.add_note(f"input: {given!r:.1500}")
            raise
        finally:
            self.slowest = max(self.slowest, (time.process_time() - began, f"{given!r:.300}"))
