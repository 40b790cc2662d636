"""A sumy program with bassui's parts. Needs the `sumy` extra."""

from pathlib import Path

from sumy.summarizers.lex_rank import LexRankSummarizer

from bassui.integrations.sumy import PlaintextParser, Summarizer, Tokenizer

parser = PlaintextParser.from_file(Path(__file__).parent / "articles" / "bus.txt", Tokenizer())
for name, summarizer in {"bassui": Summarizer(), "LexRank": LexRankSummarizer()}.items():
    for sentence in summarizer(parser.document, 2):
        print(f"{name}: {sentence}")
