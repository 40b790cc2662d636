"""The native sentence splitter."""
