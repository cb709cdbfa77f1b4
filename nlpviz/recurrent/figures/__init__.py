"""Pictures of gates, cells and gradients."""

from nlpviz.recurrent.figures import cliff, gates, gradients, training, units, unrolled
