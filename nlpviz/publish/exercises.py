"""The site's exercises: a list of their kinds, and a page for each problem, which `js/marking.js` marks."""

from html import escape

from nlpviz.course.exercises import Problem, kinds_of
from nlpviz.course.guides import chapter_of, guide
from nlpviz.pages.exercises.practice import question_html, right_html
from nlpviz.publish import layout
from nlpviz.publish.addresses import SEEDS, Addresses
from nlpviz.ui.links import link_to


def list_page(site: Addresses) -> str:
    main = layout.header("Exercises", f"Small enough to do by hand. There are {SEEDS} problems of each kind.")
    for page in site.pages:
        links = (link_to("exercises", {"kind": name}, kind.title) for name, kind in kinds_of(page).items())
        items = "".join(f"<li>{link}</li>" for link in links)
        title = f"{chapter_of(page)} · {guide(page).title}"
        main += f'<div><h2>{escape(title)}</h2><ul class="nlpviz-list">{items}</ul></div>'
    return layout.document(site, "Exercises", site.relink(main))


def problem_page(site: Addresses, problem: Problem) -> str:
    line = "Solve it on paper, with a calculator. A wrong answer opens the view that works it out."
    others = [
        link_to("exercises", {"kind": name}, kind.title)
        for name, kind in kinds_of(problem.page).items()
        if name != problem.kind
    ]
    path = {
        "Explained in": link_to(problem.page),
        "More exercises": ", ".join([*others, link_to("exercises", None, "All")]),
    }
    links = "".join(f"<p><small>{name}</small>{each}</p>" for name, each in path.items())
    main = f"""{layout.header("Exercises", line)}{question_html(problem)}{_form(problem)}
        <p class="nlpviz-error" role="alert" hidden></p><div hidden>{right_html(problem)}</div>
        <nav class="nlpviz-path" aria-label="The course">{links}</nav>"""
    side = f"<dl><dt>Problem</dt><dd>{problem.seed} of {SEEDS}</dd></dl>"
    content = {"problem": {"answer": problem.answer, "tolerance": problem.tolerance}}
    return layout.document(
        site, problem.title, site.relink(main), page=problem.page, side=side, content=content
    )


def _form(problem: Problem) -> str:
    if problem.choices:
        choices = "".join(
            f'<label><input type="radio" name="given" value="{escape(choice)}"> {escape(choice)}</label>'
            for choice in problem.choices
        )
        box = f"<fieldset><legend>Your answer</legend>{choices}</fieldset>"
    else:
        field = '<input type="text" name="given" maxlength="200" autocomplete="off" autocapitalize="off">'
        box = f"<label>Your answer. {problem.instruction}{field}</label>"
    shown = link_to(problem.page, problem.worked_view, "Show me")
    another = link_to("exercises", {"kind": problem.kind, "seed": problem.seed + 1}, "Another")
    return f"<form>{box}<button>Check</button>{shown}{another}</form>"
