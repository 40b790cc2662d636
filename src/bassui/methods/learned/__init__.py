"""The methods that learn from labelled documents, and their model files."""
