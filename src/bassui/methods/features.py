"""What the trees know of a sentence (section 3): where it is, how long, and how it ends."""

import numpy as np
from numpy.typing import NDArray

from bassui.methods._features import feature_table
from bassui.text.document import PARAGRAPH, Document
from bassui.words.endings import Ending, find_endings

# Saved models name these, so a feature's meaning may never change.
FEATURES = {
    "LocSen": "the sentence's place in the text, from 0 (first) to 1 (last)",
    "LocPar": "its paragraph's place in the text, from 0 to 1",
    "LocWithinPar": "its place in its paragraph, from 0 to 1",
    "LenText": "the characters in all of the text's sentences",
    "LenSen": "the characters in the sentence",
    "EndCue": "the form in which it ends",
}
END_CUE = list(FEATURES).index("EndCue")
NOMINAL = {END_CUE: len(Ending)}


def sentence_features(document: Document) -> NDArray[np.float64]:
    """A row for each sentence, with a column for each of `FEATURES`."""
    texts = document.texts
    return feature_table(texts, document.layout[PARAGRAPH], find_endings(texts))
