"""The summarizers, each a scorer and a selector."""
