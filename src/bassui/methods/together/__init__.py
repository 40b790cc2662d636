"""One summary of many texts. docs/together.md describes it."""
