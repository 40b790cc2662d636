"""Fast extractive summarization of Japanese text."""
