"""The searches beside `transformers.generate`, and with their trees. CPU seconds, one thread."""

from functools import partial

import torch
import transformers

import nlpviz
from benchmarks.timing import seconds
from benchmarks.translation import SENTENCE
from nlpviz.io import hub
from nlpviz.pages.attention.guide import ENGLISH, GPT2

SHORT, LONG, TOKENS = (
    "The old lighthouse keeper opened the door and",
    " ".join([ENGLISH["A paragraph"]] * 2),
    12,
)


def main():
    torch.set_num_threads(1)
    print("| Job | nlpviz | transformers | Ratio |\n|---|---|---|---|")
    alone = {
        "Translator, beam 5, with its tree drawn": lambda: nlpviz.plot(nlpviz.decode(SENTENCE)),
        "Translator, beam 50, with its tree drawn": lambda: nlpviz.plot(nlpviz.decode(SENTENCE, width=50)),
        "Translator, all four searches, drawn": lambda: nlpviz.plot(nlpviz.compare_decoders(SENTENCE)),
    }
    for job, work in alone.items():
        print(f"| {job} | {seconds(work, repeats=5):.3f} s | | |")
    model = transformers.AutoModelForCausalLM.from_pretrained(hub.download(GPT2))  # as it comes
    tokenizer = transformers.AutoTokenizer.from_pretrained(hub.download(GPT2))
    for prompt, width in ((SHORT, 1), (SHORT, 5), (LONG, 1), (LONG, 5)):
        inputs = tokenizer(prompt, return_tensors="pt")
        generate = partial(model.generate, **inputs, max_new_tokens=TOKENS, num_beams=width, do_sample=False)
        ours = seconds(partial(nlpviz.decode, prompt, GPT2, width=width, max_length=TOKENS), repeats=3)
        theirs = seconds(generate, repeats=3)
        job = f"GPT-2, {TOKENS} tokens after {inputs.input_ids.shape[1]}, beam {width}"
        print(f"| {job} | {ours:.2f} s | {theirs:.2f} s | {theirs / ours:.1f}x |")


if __name__ == "__main__":
    main()
