"""Processor time for the contextual page's calls, on usual and long inputs."""

import torch

from benchmarks.recurrent import STORY, milliseconds
from nlpviz import elmo, fill_blank, senses, spelling
from nlpviz.core import places

BANK = (places.ASSETS / "examples" / "contextual" / "bank.txt").read_text(encoding="utf-8")
BOOK = STORY * 4000
CALLS = {
    "`elmo`, 12 words": lambda: elmo("The president of the United States signed the treaty in 1919."),
    "`elmo`, 10,000 characters": lambda: elmo(BOOK[:10_000]),
    "`spelling`": lambda: spelling("goverment"),
    "`fill_blank`": lambda: fill_blank("He moved to the United ___ and found work."),
    "`senses`, 10 sentences": lambda: senses("bank", BANK),
    "`senses`, a rare word in 9 MB of text": lambda: senses("bank", BOOK + BANK, running=True),
}

if __name__ == "__main__":
    torch.set_num_threads(1)
    print("| Call | ms |\n|---|---|")
    for name, call in CALLS.items():
        print(f"| {name} | {milliseconds(call)} |")
