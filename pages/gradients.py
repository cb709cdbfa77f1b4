"""How a gradient goes back through time, why it vanishes or explodes, and what helps."""

from nlpviz import ui
from nlpviz.pages.gradients import clipping, race, through_time, unrolled

VIEWS = {
    "Unrolled": unrolled.unrolled,
    "Through time": through_time.through_time,
    "Jacobians": through_time.jacobians,
    "Trained models": through_time.trained_models,
    "Clipping": clipping.clipping,
    "Race": race.race,
}

if not ui.setting("view", "") and any(ui.setting(key, "") for key in through_time.SETTINGS):
    ui.remember(view="Through time")  # a link that names no tab, with settings that the first tab lacks
VIEWS[ui.tabs()]()
