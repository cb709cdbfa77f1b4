"""The searches beside `transformers.generate`, and with their trees. CPU seconds, one thread."""

from functools import partial

import torch

from benchmarks.translation import SENTENCE, seconds
from nlpviz import hub
from nlpviz.decoding.figures.results import side_by_side
from nlpviz.decoding.figures.tree import search_tree
from nlpviz.decoding.searching import compare_decoders, decode

GPT2, PROMPT, TOKENS = "openai-community/gpt2", "The old lighthouse keeper opened the door and", 12


def main() -> None:
    torch.set_num_threads(1)
    print("| Job | nlpviz | transformers | Ratio |\n|---|---|---|---|")
    alone = {
        "Translator, beam 5, with its tree drawn": lambda: search_tree(decode(SENTENCE)),
        "Translator, beam 50, with its tree drawn": lambda: search_tree(decode(SENTENCE, width=50)),
        "Translator, all four searches, drawn": lambda: side_by_side(compare_decoders(SENTENCE)),
    }
    for job, work in alone.items():
        print(f"| {job} | {seconds(work, 5):.3f} s | | |")
    model, tokenizer = hub.load(GPT2, "AutoModelForCausalLM")
    generate = partial(model.generate, **tokenizer(PROMPT, return_tensors="pt"), max_new_tokens=TOKENS)
    for width in (1, 5):
        ours = seconds(partial(decode, PROMPT, GPT2, width=width, max_length=TOKENS), 3)
        theirs = seconds(partial(generate, num_beams=width, do_sample=False), 3)
        print(
            f"| GPT-2, {TOKENS} tokens, beam {width} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}x |"
        )


if __name__ == "__main__":
    main()
