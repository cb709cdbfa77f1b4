"""Thirty guests upload large files at once, while the lecturer clicks: `python -m benchmarks.uploads [GUESTS]`.

One copy behind nginx. All guests send a treebank, then a novel, then a recording, and no two files are alike.
The lecturer types a new input twice a second, from a process of their own.
"""

import asyncio
import multiprocessing
import sys
import time
from functools import cache

import numpy as np

import nlpviz
from benchmarks.client import TYPED_PAGES, megabytes, visit, warm
from benchmarks.readers import sound_file, treebank_file
from tests.hosting.cluster import OWNER_KEY, cluster


def treebank(guest):
    return b"# guest = %d\n" % guest + whole_treebank()


@cache
def whole_treebank():
    return treebank_file(14_000_000)


def novel(guest):
    text = nlpviz.read_text(nlpviz.fetch("wikitext-2/train.txt.gz"))
    return text[guest * 100_000 :][:700_000].encode()


@cache
def whole_recording():
    return sound_file(45 * 60 * 8000, "mp3", "libmp3lame", 64_000, write_xing="0", id3v2_version="0")


def recording(guest):
    """At 48 kHz and 64 kbit/s a frame has 192 bytes, so each guest's is a frame shorter."""
    return whole_recording()[: -192 * (guest + 1)]


ROUNDS = {
    "14 MB treebank": ("parser", "treebank", "conllu", treebank),
    "0.7 MB novel": ("gates", "text-file", "txt", novel),
    "45-minute MP3": ("spectrogram", "clip", "mp3", recording),
}


def lecturer(servers, clicks):
    async def click():
        async with visit(servers, OWNER_KEY) as client:
            while True:
                for page in TYPED_PAGES:
                    await client.open(page)
                    for _ in range(2):
                        await asyncio.sleep(0.5)
                        clicks.put(await client.type_something())

    asyncio.run(click())


async def send(client, page, key, name, content):
    """The seconds until the guest has a figure of their file, or None."""
    start = time.monotonic()
    await client.open(page)
    await client.upload(key, name, content)
    await client.wait_for_jobs()
    has_result = client.figures and name in client.query and not client.errors
    return time.monotonic() - start if has_result else None


async def guest(servers, number, rounds, results):
    async with visit(servers) as client:
        for title, (page, key, ending, make) in ROUNDS.items():
            await rounds.wait()
            results[title].append(await send(client, page, key, f"guest-{number}.{ending}", make(number)))
            await rounds.wait()
        return client.errors


def row(title, waits, clicks, peak):
    times = [clicks.get() * 1e3 for _ in range(clicks.qsize())]
    served = [wait for wait in waits if wait is not None]
    guests = f"{len(served)} of {len(waits)} | {min(served):.0f} | {max(served):.0f}" if served else "| |"
    print(
        f"| {title} | {guests} | {np.median(times):.0f} | {np.percentile(times, 95):.0f} | {peak:,.0f} |",
        flush=True,
    )


async def main(count):
    processes = multiprocessing.get_context("fork")
    clicks = processes.Queue()
    with cluster(1) as servers:
        for *_, make in ROUNDS.values():
            make(0)
        await warm(servers)
        (process := processes.Process(target=lecturer, args=(servers, clicks), daemon=True)).start()
        print(
            "| Upload | Guests served | First, s | Last, s | Lecturer: median, ms | 95th percentile, ms | Peak MB |"
        )
        print("|---|--:|--:|--:|--:|--:|--:|")
        await asyncio.sleep(10)
        row("None", [], clicks, megabytes(servers.copies[0]))
        rounds, results = asyncio.Barrier(count + 1), {title: [] for title in ROUNDS}
        guests = asyncio.gather(*(guest(servers, number, rounds, results) for number in range(count)))
        for title, waits in results.items():
            await rounds.wait()
            peak, start = 0, time.monotonic()
            while (len(waits) < count or time.monotonic() < start + 10) and not guests.done():
                await asyncio.sleep(0.1)
                peak = max(peak, megabytes(servers.copies[0]))
            if guests.done():
                break
            row(title, waits, clicks, peak)
            await rounds.wait()
        errors = [error for met in await guests for error in met]
        process.terminate()
        print(f"\nErrors: {len(errors) + servers.copies[0].log().count('Traceback')}.", *errors[:3])


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 30))
