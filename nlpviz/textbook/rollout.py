"""Attention rollout (Abnar and Zuidema, 2020): which input tokens each position draws on.

After one layer, a position holds a mix of tokens. The next layer's weights are on those mixes, and no
longer on the tokens. Multiplying the layers' matrices follows the weights back to the input.
"""

import numpy as np
from numpy.typing import NDArray


def roll_out(alpha: NDArray[np.float32]) -> NDArray[np.float32]:
    """From α as (layer, head, query, key), R_l after each layer as (layer, position, input token)."""
    identity = np.eye(alpha.shape[-1], dtype=np.float32)
    # A_l = ½ (the mean of the heads + I), where I is the residual stream, which keeps each token in place.
    A = (alpha.mean(1) + identity) / 2
    R = [A[0]]
    for A_l in A[1:]:
        R.append(A_l @ R[-1])  # R_l = A_l R_{l-1}
    return np.stack(R)
