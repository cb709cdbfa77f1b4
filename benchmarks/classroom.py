"""A whole course on two copies behind nginx: `python -m benchmarks.classroom [SECONDS]`.

Each of 200 students types a new input every 10 to 30 seconds, on one of eight pages. A click's time runs from
the message until the page has run on the server.
"""

import asyncio
import random
import sys
import time

import numpy as np

from benchmarks.client import TYPED_PAGES, megabytes, visit, warm
from tests.hosting.cluster import cluster

STUDENTS, PAUSE = 200, (10, 30)


async def student(servers, page, seconds, pause):
    """The times of their clicks, and the errors that they met."""
    clicks, end = [], time.monotonic() + seconds
    await asyncio.sleep(random.uniform(0, pause[1]))
    async with visit(servers) as client:
        await client.open(page)
        while time.monotonic() + (wait := random.uniform(*pause)) < end:
            await asyncio.sleep(wait)
            clicks.append(await client.type_something())
            if not client.figures:
                client.errors.append(f"{page} has no figure.")
        await asyncio.sleep(end - time.monotonic())
        return clicks, client.errors


async def main(seconds):
    random.seed(0)
    with cluster(2) as servers:
        await warm(servers)
        alone = [await student(servers, page, 4, (0.2, 0.3)) for page in TYPED_PAGES]
        pages = [TYPED_PAGES[n % len(TYPED_PAGES)] for n in range(STUDENTS)]
        room = asyncio.gather(*(student(servers, page, seconds, PAUSE) for page in pages))
        memory = []
        for _ in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(" + ".join(f"{megabytes(copy):,.0f}" for copy in servers.copies))
        together = await room
        faults = sum(copy.log().count("Traceback") for copy in servers.copies)

    print("| | Clicks | Median, ms | 95th percentile, ms |\n|---|--:|--:|--:|")
    slow = []
    for name, visits in (("One student", alone), (f"{STUDENTS} students", together)):
        clicks = [seconds * 1e3 for times, _ in visits for seconds in times]
        slow.append(np.percentile(clicks, 95))
        print(f"| {name} | {len(clicks):,} | {np.median(clicks):.0f} | {slow[-1]:.0f} |")
    errors = [error for _, met in together for error in met]
    print(
        f"\nRatio of the 95th percentiles: {slow[1] / slow[0]:.1f}. Errors: {len(errors) + faults}.",
        *errors[:3],
    )
    print(f"The copies' memory after each fifth of {seconds} s: {', '.join(memory)} MB.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 300))
