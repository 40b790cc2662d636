from bassui.kernels.clustering.unit_rows import UnitRows

def supported_instruction_sets() -> dict[str, int]: ...

class Bisector:
    n_rows: int
    n_columns: int
    def __init__(
        self, matrix: UnitRows, per_size: bool, restarts: int, seed: int, instruction_set: int
    ) -> None: ...
