"""Reading `/metrics` as Prometheus would."""

import asyncio
import urllib.request

from prometheus_client.parser import text_string_to_metric_families


async def fetch(port, path):
    def get():
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}{path}", timeout=20) as response:
            return response.headers["Content-Type"], response.read().decode()

    return await asyncio.to_thread(get)


async def scrape(port):
    """Each sample's value, by its name without `slugfest_` and then its labels' values."""
    kind, text = await fetch(port, "/metrics")
    assert kind.startswith("text/plain; version=0.0.4") and text.endswith("\n")
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return {" ".join([it.name.removeprefix("slugfest_"), *it.labels.values()]): it.value for it in samples}
