import numpy as np
from numpy.typing import NDArray

from bassui.methods.together.bundle import Bundle

def find_content(bundle: Bundle) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]: ...
