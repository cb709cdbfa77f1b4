"""How a gradient goes back through time, why it vanishes or explodes, and what helps."""

from nlpviz import ui
from nlpviz.pages.gradients import clipping, links, race, through_time, unrolled

VIEWS = {
    "Unrolled": unrolled.unrolled,
    "Through time": through_time.through_time,
    "Jacobians": through_time.jacobians,
    "Trained models": through_time.trained_models,
    "Clipping": clipping.clipping,
    "Race": race.race,
}

links.name_the_tab()
VIEWS[ui.tabs(list(VIEWS))]()
