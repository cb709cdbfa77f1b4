"""The address to which a page sends a figure's SVG, and from which it gets the PDF."""

import asyncio

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from nlpviz.core import limits
from nlpviz.core.apart import run_apart
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.pdf import svg_to_pdf
from nlpviz.ui.scheduler import SCHEDULER, Lane
from nlpviz.ui.visitors import VISITORS, Visitor

_served: set[Visitor] = set()  # those whose PDF is being made


async def pdf(request: Request) -> Response:
    visitor = VISITORS.get(request.state.visitor)
    if visitor is None:
        return PlainTextResponse("Only an open page of the app can ask for a PDF.", 403)
    if visitor in _served:
        return PlainTextResponse("Your last PDF is still being made.", 429)
    _served.add(visitor)
    try:
        made = await asyncio.to_thread(_in_turn, await request.body(), visitor)
        return Response(made, media_type="application/pdf")
    except InputError as error:
        return PlainTextResponse(str(error), 422)
    finally:
        _served.discard(visitor)


def _in_turn(svg: bytes, visitor: Visitor) -> bytes:
    turn = visitor.turn(Lane.SLOW)

    def report(progress: Progress) -> None:
        if turn.seconds > limits.GUEST_PDF_SECONDS:  # the lecturer's turns are not timed
            raise InputError("This figure takes too long to make into a PDF on a shared app.")

    with SCHEDULER.taking(turn, check=lambda: None):
        return run_apart(svg_to_pdf, svg, report=report, progress=Progress(0))
