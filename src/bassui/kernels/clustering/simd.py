"""Which instruction set the clustering kernel runs on."""

import functools
import os

from bassui.errors import check_choice
from bassui.kernels.clustering._two_means import supported_instruction_sets

VARIABLE = "BASSUI_SIMD"


@functools.cache
def instruction_set() -> int:
    """The code of the set that BASSUI_SIMD names, or else of the fastest on this processor."""
    supported = supported_instruction_sets()
    name = os.environ.get(VARIABLE) or next(iter(supported))
    check_choice(f"on this processor, {VARIABLE}", name, supported)
    return supported[name]
