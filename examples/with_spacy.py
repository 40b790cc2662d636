"""A summary as spaCy spans. Needs the `spacy` extra."""

from pathlib import Path

import spacy

# "xx" needs no model and no dictionary. Any pipeline will do, such as spacy.blank("ja").
nlp = spacy.blank("xx")
nlp.add_pipe("bassui", config={"sentences": 2})

doc = nlp((Path(__file__).parent / "articles" / "bus.txt").read_text(encoding="utf-8"))
for span in doc._.summary:
    print(span.start_char, span.end_char, span.text)
