"""Each reader on a large upload: `python -m benchmarks.readers [--sizes 25 250] [NAME ...]`."""

import argparse
import csv
import io
import itertools
import json
import multiprocessing
import random
import tempfile
import threading
import time
import wave
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import psutil

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import read_table


@cache
def prose() -> str:
    return nlpviz.read_text(nlpviz.fetch("wikitext-2/train.txt.gz"))


def passages(least: int = 200, most: int = 900) -> Iterator[str]:
    """Endless stretches of Wikipedia, each on one line."""
    chance, text = random.Random(0), prose().replace("\n", " ")
    while True:
        start = chance.randrange(len(text) - most)
        yield text[start : start + chance.randint(least, most)].strip()


def filled(parts: Iterator[str], size: int, start: str = "") -> bytes:
    """As many parts as fit into `size` bytes."""
    out = io.BytesIO()
    out.write(start.encode())
    while out.tell() + len(part := next(parts).encode()) <= size:
        out.write(part)
    return out.getvalue()


def csv_row(*cells: object) -> str:
    csv.writer(out := io.StringIO()).writerow(cells)
    return out.getvalue()


def table(source: Any) -> Any:
    with Reader(source) as file:
        return read_table(file)


def text_file(size: int) -> bytes:
    return filled((f"{line}\n" for line in passages(50, 250)), size)


def csv_file(size: int) -> bytes:
    return filled(
        (csv_row(i, i % 5 + 1, text) for i, text in enumerate(passages())), size, "id,rating,review\n"
    )


def json_lines_file(size: int) -> bytes:
    return filled(
        (json.dumps({"text": text, "label": i % 2}) + "\n" for i, text in enumerate(passages())), size
    )


def outputs_file(size: int) -> bytes:
    lines = passages(50, 250)
    return filled((f"{x}\t{next(lines)}\t{next(lines)}\n" for x in lines), size, "source\treference\tmine\n")


def segments_file(size: int) -> bytes:
    return filled((f'<seg id="{i}">{text}</seg>\n' for i, text in enumerate(passages(50, 250))), size)


def parquet_file(size: int) -> bytes:
    return pd.read_csv(io.BytesIO(csv_file(size))).to_parquet()


def workbook_file(size: int) -> bytes:
    pd.read_csv(io.BytesIO(csv_file(size))).to_excel(out := io.BytesIO(), index=False)
    return out.getvalue()


def sound_file(size: int, form: str, codec: str, bit_rate: int = 320_000, **options: str) -> bytes:
    """Stereo speech at 48 kHz: one clip, coded once and repeated."""
    import av

    samples = nlpviz.read_audio(nlpviz.example("speech/commands.opus"), 48_000).samples
    frame = av.AudioFrame.from_ndarray(samples.repeat(2)[None], "flt", "stereo")
    frame.rate = 48_000
    with av.open(out := io.BytesIO(), "w", format=form, options=options) as container:
        stream: Any = container.add_stream(codec, 48_000, bit_rate=bit_rate)
        container.mux([*stream.encode(frame), *stream.encode(None)])
    return out.getvalue() * (size // out.tell())


def wav_file(size: int) -> bytes:
    with wave.open(out := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, 48_000, 0, "NONE", ""))
        file.writeframes(sound_file(size, "s16le", "pcm_s16le"))
    return out.getvalue()


def mp3_file(size: int) -> bytes:
    return sound_file(size, "mp3", "libmp3lame", write_xing="0", id3v2_version="0")


def repeated(name: str, size: int) -> bytes:
    """The sentences of a public file, over and over."""
    sentences = nlpviz.read_text(nlpviz.fetch(name)).strip().split("\n\n")
    return filled((f"{sentence}\n\n" for sentence in itertools.cycle(sentences)), size)


def treebank_file(size: int) -> bytes:
    return repeated("ud-english-ewt/en_ewt-ud-train.conllu.gz", size)


def entities_file(size: int) -> bytes:
    return repeated("uner-english-ewt/en_ewt-ud-test.iob2.gz", size)


def vectors_file(size: int, separator: str) -> bytes:
    """As GloVe's 100 dimensions are written."""
    rows = [
        separator.join(f"{x:.5f}" for x in row) for row in np.random.default_rng(0).normal(size=(999, 100))
    ]
    return filled((f"wörd{i}{separator}{rows[i % 999]}\n" for i in range(size)), size)


def binary_vectors_file(size: int) -> bytes:
    matrix = np.random.default_rng(0).standard_normal((size // 1212, 300), np.float32)
    return b"%d 300\n" % len(matrix) + b"".join(b"word%d %b" % (i, x.tobytes()) for i, x in enumerate(matrix))


def array_file(size: int) -> bytes:
    np.save(out := io.BytesIO(), np.random.default_rng(0).standard_normal((size // 1200, 300), np.float32))
    return out.getvalue()


def questions_file(size: int) -> bytes:
    """At most 190,000 analogies, ten times the standard test: the limit is near."""
    questions = nlpviz.read_text(nlpviz.fetch("word-eval/questions-words.txt.gz")).splitlines(keepends=True)
    return "".join((questions * 10)[:190_000]).encode()[:size]


def documents_weighed(source: Any) -> Any:
    return nlpviz.tfidf(nlpviz.read_documents(source))


# Each case: the reader, the upload's name, and a function that makes a file of about so many bytes unpacked.
CASES: dict[str, tuple[Callable[[Any], Any], str, Callable[[int], bytes]]] = {
    "read_text": (nlpviz.read_text, "a.txt", text_file),
    "read_segments": (nlpviz.read_segments, "a.txt", text_file),
    "CSV": (table, "a.csv", csv_file),
    "JSON Lines": (table, "a.jsonl", json_lines_file),
    "Parquet": (table, "a.parquet", parquet_file),
    "xlsx": (table, "a.xlsx", workbook_file),
    # Words
    "read_vectors, text": (nlpviz.read_vectors, "a.txt", lambda size: vectors_file(size, " ")),
    "read_vectors, CSV": (nlpviz.read_vectors, "a.csv", lambda size: vectors_file(size, ",")),
    "read_vectors, binary": (nlpviz.read_vectors, "a.bin", binary_vectors_file),
    "read_vectors, npy": (nlpviz.read_vectors, "a.npy", array_file),
    "read_corpus": (nlpviz.read_corpus, "a.txt", text_file),
    "read_corpus, CSV": (nlpviz.read_corpus, "a.csv", csv_file),
    "read_documents": (nlpviz.read_documents, "a.csv", csv_file),
    "read_documents and tfidf": (documents_weighed, "a.csv", csv_file),
    "read_questions": (nlpviz.read_questions, "a.txt", questions_file),
    # Networks and syntax
    "read_tokens": (nlpviz.read_tokens, "a.txt", text_file),
    "five-grams": (lambda file: nlpviz.train_ngrams(file, 5), "a.txt", text_file),
    "read_treebank": (nlpviz.read_treebank, "a.conllu", treebank_file),
    "read_entities": (nlpviz.read_entities, "a.iob2", entities_file),
    # Sentiment and translation
    "read_reviews": (nlpviz.read_reviews, "a.csv", csv_file),
    "read_pairs": (nlpviz.read_pairs, "a.tsv", outputs_file),
    "read_sentences": (nlpviz.read_sentences, "a.txt", text_file),
    "read_output_table": (nlpviz.read_output_table, "a.tsv", outputs_file),
    "read_test_set": (lambda file: nlpviz.read_test_set([file], [file]), "a.sgm", segments_file),
    # Speech
    "read_audio, WAV": (nlpviz.read_audio, "a.wav", wav_file),
    "read_audio, MP3": (nlpviz.read_audio, "a.mp3", mp3_file),
}


def measure(name: str, path: Path) -> str:
    """The CPU time, and the rise in resident memory beyond the upload itself."""
    reader, process, done = CASES[name][0], psutil.Process(), threading.Event()
    upload = Upload(path.name, path.read_bytes())
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not done.wait(0.01):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    start = time.process_time()
    try:
        _ = reader(upload)
        outcome = f"{time.process_time() - start:.2f}"
    except nlpviz.InputError:
        outcome = f"refused in {time.process_time() - start:.2f}"
    done.set()
    return f"{outcome} | {(max(*sizes, process.memory_info().rss) - sizes[0]) / 1e6:,.0f}"


def beside_pandas(path: Path) -> None:
    path.write_bytes(csv_file(100_000_000))
    data = path.read_bytes()
    ways = {
        "nlpviz, from a path": lambda: table(path),
        "pandas.read_csv, from a path": lambda: pd.read_csv(path),
        "nlpviz, from an upload": lambda: table(Upload("a.csv", data)),
        "pandas.read_csv, from bytes": lambda: pd.read_csv(io.BytesIO(data)),
    }
    times: dict[str, list[float]] = {name: [] for name in ways}
    for name, way in [*ways.items()] * 5:
        start = time.perf_counter()
        way()
        times[name].append(time.perf_counter() - start)
    print("\n| A CSV of 100 MB | Median of five, s |\n|---|--:|")
    print("\n".join(f"| {name} | {sorted(each)[2]:.2f} |" for name, each in times.items()))


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("names", nargs="*", default=[*CASES, "pandas"])
    parser.add_argument("--sizes", nargs="+", type=int, default=[25, 250], help="in MB")
    options = parser.parse_args()
    print(f"| Reader | {' | '.join(f'{size} MB, s | Peak, MB' for size in options.sizes)} |")
    print(f"|---|{'--:|--:|' * len(options.sizes)}")
    with tempfile.TemporaryDirectory() as folder:
        for name in (name for name in options.names if name != "pandas"):
            cells = []
            for size in options.sizes:
                (path := Path(folder, CASES[name][1])).write_bytes(CASES[name][2](size * 10**6))
                with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                    cells.append(fresh.submit(measure, name, path).result())
            print(f"| {name} | {' | '.join(cells)} |", flush=True)
        if "pandas" in options.names:
            beside_pandas(Path(folder, "a.csv"))


if __name__ == "__main__":
    main()
