"""What stands above a view that answers a student's prediction, or works out their exercise."""

from html import escape

from nlpviz.core.errors import InputError
from nlpviz.course.exercises import exercise
from nlpviz.course.guides import Guide
from nlpviz.course.prose import to_html
from nlpviz.ui.address import setting
from nlpviz.ui.links import link_to
from nlpviz.ui.prose import show_html


def of_experiment(guide: Guide) -> tuple[str, str] | None:
    """The question and the answer of the experiment that the address names."""
    if not 0 < (number := setting("try", 0)) <= len(guide.experiments):
        return None
    experiment, guess = guide.experiments[number - 1], setting("guess", 0) - 1
    verdict = ""
    if 0 <= guess < len(experiment.predictions):
        outcome = "and that is right" if guess == experiment.right else "but no"
        verdict = f"You predicted “{experiment.predictions[guess]}”, {outcome}. "
    return experiment.question, verdict + experiment.answer


def show_exercise() -> None:
    """The exercise that the address names as `kind:seed`, with its answer and its working."""
    kind, _, seed = setting("exercise", "").partition(":")
    try:
        problem = exercise(kind, int(seed))
    except (InputError, ValueError):
        return
    given = setting("answered", "")
    verdict = f"You answered {given[:60]}, but the answer is" if given else "The answer is"
    another = link_to("exercises", {"kind": kind, "seed": problem.seed + 1}, "Try another")
    show_html(
        f"""<section class="nlpviz-solution nlpviz-prose">
        <p role="status"><strong>{escape(f"{verdict} {problem.answer_text}.")}</strong>
        The view below works it out. {another}</p>
        <details><summary>The question and its working</summary>
        {to_html(problem.question)}<hr>{to_html(problem.working)}</details></section>""",
        key="solution",
    )
