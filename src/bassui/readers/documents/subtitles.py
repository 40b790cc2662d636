"""SubRip and WebVTT: cues joined into what each speaker says.

pysubs2 takes WebVTT's notes and cue names for speech, and webvtt-py merges the voices of a cue.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import groupby, pairwise

from bassui.errors import InputError
from bassui.readers.documents.paragraphs import (
    FINAL_STOP,
    MID_CLAUSE,
    Paragraph,
    document_batch,
    gap,
)
from bassui.readers.stream import Stream
from bassui.records.batch import Batch

_TIMING = r"[ \t]*+[\d:]++[.,]?+\d*+[ \t]*+-->.*+"
# A cue ends at a blank line, or where a careless file starts the next without one. YouTube's
# open with a line of one space.
_CUE = re.compile(
    rf"^({_TIMING})(?:\n $)?((?:\n(?!(?:\d++[ \t]*+\n)?{_TIMING})[ \t]*+.++)*+)", re.M
)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*+)?[ \t]([^<>]*+)>")
_MARKUP = re.compile(
    r"<rt>[^<]*+|</?(?:[bciuv]|font|lang|ruby|rt)(?:[. ][^<>]*+)?>|<[\d:.]++>|\{\\[^{}]*+\}", re.I
)
_SOUND = re.compile(r"[\[［(（][^\]］)）]*+[\]］)）]|[♪♬～〜\s]++")
_LABEL = re.compile(
    r"(?![^:：]*\d：\d\d(?![\d年月日時%％]))((?!\d++[:：])[^:：。、]{1,60})(?:: |：)\s*+"
)
_NEW_TURN = re.compile(r"- |[(（【][^)）】]{1,12}[)）】]")
_SQUARE_LABEL = re.compile(r"[\[［][^\]］]{1,12}[\]］]")
_POLITE_END = re.compile(r"(?:[でま]す|[でま]した|ません|ましょう|ください)[かねよ]?$")
_RUNS_ON = re.compile(r"[、。]|が、|けれど|けど|ので|から|って|と[、いおは思言]")


def batches(stream: Stream) -> Iterator[Batch]:
    source = re.sub(r"\r\n?", "\n", stream.text(stream.options.max_stored))
    if "-->" not in source:
        raise InputError(f"{stream.name}: has no subtitle cues; try --input-format text")
    lines = _lines(source, stream)
    labels = [_LABEL.match(line.text) for line in lines]
    if 2 * sum(map(bool, labels)) >= max(len(lines), 4):  # Zoom writes "name: " for a voice
        speaker = None
        for line, label in zip(lines, labels, strict=True):
            if label and not line.speaker:
                speaker, line.text = label[1].strip(), line.text[label.end() :]
            line.speaker = line.speaker or speaker
    has_stops = 10 * sum(bool(FINAL_STOP.search(line.text)) for line in lines) >= len(lines)
    turns = (
        Paragraph(_join([line.text for line in turn], has_stops=has_stops), speaker=speaker)
        for speaker, turn in groupby(lines, lambda line: line.speaker)
    )
    yield document_batch(stream, None, turns)


def _lines(source: str, stream: Stream) -> list[Paragraph]:
    lines: list[Paragraph] = []
    length, last_end = 0, ""
    for cue in _CUE.finditer(source):
        start, _, end = map(str.strip, cue[1].partition("-->"))
        is_straight_on, last_end = last_end.startswith(start), end
        pieces = ["", *_VOICE.split(cue[2])]
        for voice, speech in zip(pieces[::2], pieces[1::2], strict=True):
            for text in map(str.strip, unescape(_MARKUP.sub("", speech)).split("\n")):
                line = Paragraph(text, speaker=unescape(voice).strip() or None)
                # Rolling captions show each line again above the next.
                is_still_shown = is_straight_on and [line] == lines[-1:]
                if text and not _SOUND.fullmatch(text) and not is_still_shown:
                    lines.append(line)
                    if (length := length + len(text)) > stream.options.max_chars:
                        raise stream.options.too_long(stream.name)
    return lines


def _join(lines: list[str], *, has_stops: bool) -> str:
    """Without stops, a line break may be all that ends a sentence, so the splitter must see it."""
    pieces = lines[:1]
    for before, line in pairwise(lines):
        is_open = MID_CLAUSE.search(before[-5:])
        may_be_label = _LABEL.match(line) or _SQUARE_LABEL.match(line)
        if _NEW_TURN.match(line) or (may_be_label and not (is_open or before[-1:].islower())):
            pieces.append("\n\n")
        elif not (has_stops or is_open) or (
            _POLITE_END.search(before) and not _RUNS_ON.match(line)
        ):
            pieces.append("\n")
        else:
            pieces.append(gap(before, line))
        pieces.append(line)
    return "".join(pieces)
