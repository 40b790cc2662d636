"""The keywords of a text or of many. docs/together.md describes them."""
