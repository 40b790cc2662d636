"""X^M-means and spectral clustering of sentence vectors."""
