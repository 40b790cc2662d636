"""MMR, the default method: signals, and a greedy choice that avoids overlap."""
