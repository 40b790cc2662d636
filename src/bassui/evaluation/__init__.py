"""Scoring methods against votes or reference summaries."""
