"""What each classic improvement to the encoder-decoder is worth."""

from nlpviz import ui


def improvements() -> None:
    ablations = ui.model("translator-ablations")
    ui.show(ablations, key="improvements")
    ui.note(ablations.verdict)
    seconds = [variant.seconds for variant in ablations.variants]
    ui.note(
        f"Small models, each trained once on the same batches of Tatoeba ({min(seconds):.0f} to "
        f"{max(seconds):.0f} seconds) and scored on {sum(ablations.sentences):,} held-out sentences. "
        "Each bar keeps the changes above it, except that additive attention replaces general. Longer training, "
        "or longer sentences, could change the order."
    )
