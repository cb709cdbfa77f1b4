"""Why a gradient vanishes or explodes on its way back through time, and what helps."""

from nlpviz import ui
from nlpviz.pages.gradients import clipping, race, through_time

VIEWS = {
    "Through time": through_time.through_time,
    "Jacobians": through_time.jacobians,
    "Trained models": through_time.trained_models,
    "Clipping": clipping.clipping,
    "Race": race.race,
}

VIEWS[ui.tabs(list(VIEWS))]()
