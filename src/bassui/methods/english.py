"""The English words that name no topic. The bundled df table knows only Japanese."""

from bassui.words._vocabulary import Vocabulary

_FUNCTION = """
a about above across after again against all almost along already also although always am among an
and another any anyone anything are aren't around as at be because been before being below between
both but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each
either else even ever every few for from further had hadn't has hasn't have haven't having he her
here hers him his how however i i'd i'll i'm i've if in instead into is isn't it it's its itself
just least less many may me might more most much must my neither never no nor not now of off often
on once one only onto or other others our ours out over own per perhaps please quite rather really
same several shall she should since so some something still such than that that's the their them
themselves then there there's therefore these they they're this those though through thus to too
toward towards under unless until up upon us very via was wasn't we we're we've were weren't what
when where whether which while who whom whose why will with within without won't would wouldn't yet
you you're your yours monday tuesday wednesday thursday friday saturday sunday
"""
# With no parts of speech to go by, these would pass for nouns.
_COMMON = """
able allow allows ask asks bad became become becomes began begin begins best better big bit came
come comes coming different e.g easy eight enough etc far felt find finds first five found four gave
get gets getting give given gives go goes going gone good got great help helps i.e include includes
including keep keeps kept know known knows last later let like likely little look looking looks lot
lots love made make makes making mean means mr mrs ms need needs new next nice nine okay provide
provides put ran require requires run runs said saw say saying says see seem seems seen seven show
shown shows six take taken takes taking tell ten thank thanks thing things think thought three today
told tomorrow took try trying two use used uses using want wants way well went yes yesterday
"""

COMMON_WORDS = frozenset(_COMMON.split())
FUNCTION_WORDS = Vocabulary()
FUNCTION_WORDS.add_words((_FUNCTION + _FUNCTION.replace("'", "’")).split())
