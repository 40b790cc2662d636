"""Clustering and trees on plain arrays. Importing this loads no tokenizer."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
