"""Taking a step over many documents, on every core."""
