"""Why a gradient vanishes or explodes on its way back through time, and what helps."""

from nlpviz import ui
from nlpviz.pages.gradients import tabs as gradients

VIEWS = {
    "Through time": gradients.through_time,
    "Jacobians": gradients.jacobians,
    "Trained models": gradients.trained,
    "Clipping": gradients.clipping,
    "Race": gradients.race,
}

VIEWS[ui.tabs(list(VIEWS))]()
