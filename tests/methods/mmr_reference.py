"""MMR's signals and selector, with dense matrices and sets."""

from collections import Counter
from itertools import combinations, pairwise

import numpy as np


def weighed_phrases(words, rows):
    """Each sentence's phrases with their weights, and whether it brings a new one."""
    phrases = [set(pairwise([None, *w])) if i in rows else set() for i, w in enumerate(words)]
    counts, is_new = Counter(), []
    for own in phrases:
        is_new.append(bool(own - counts.keys()))
        counts.update(own if is_new[-1] else ())
    weighed = [{p: 1 + np.log(min(counts[p], 8)) for p in own} for own in phrases]
    return weighed, np.array(is_new)


def signals(words, rows, tfidf, title, is_aside):
    """The signals that do not come from cues. `tfidf` maps each word to its weight."""
    phrases, is_new = weighed_phrases(words, rows)
    counted = is_new & ~is_aside
    weights = np.array(list(tfidf.values()))
    has = np.array([[word in own for word in tfidf] for own in words])
    vectors = has * weights
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
    place, n_words = 1 + counted.cumsum() - counted, np.array([len(own) for own in words])

    held = has * counted[:, None]
    recurrence = np.log(held.sum(axis=0).clip(1, 64))
    introduces = (held * (held.cumsum(axis=0) == 1)) @ (weights * recurrence)
    cosines = vectors @ vectors.T * np.outer(counted, counted) * (1 - np.eye(len(words)))
    centrality = cosines.sum(axis=1) / (cosines.sum(axis=1).max() or 1)
    shared = [(20 + sum(own.values())) / (20 + len(own)) for own in phrases]
    covered = (vectors > 0) * weights @ [word in title for word in tfidf]
    places = {p: [i for i, has in enumerate(phrases) if p in has] for own in phrases for p in own}
    counts = {phrase: is_new[own].sum() for phrase, own in places.items()}

    def n_terms(phrase):
        return sum(word is not None and not "ぁ" <= word <= "ん" for word in phrase)

    def share_of(value):
        return [sum(map(value, own)) / (len(own) + 6) for own in phrases]

    return {
        "opening": np.log(1 + 3 / place),
        "earliness": np.log(1 + 30 / place),
        "length": np.log(np.minimum(1 + n_words, 64)),
        "brevity": np.log(16 / np.minimum(1 + n_words, 16)),
        "phrases": np.minimum(np.log(shared), 0.4),
        "introduces": introduces / (introduces.max() or 1),
        "topic": cosines[counted.argmax()],
        "centrality": centrality,
        "theme": centrality * min(np.log(max(counted.sum(), 40) / 40), 2),
        "title": np.sqrt(vectors**2 @ [word in title for word in tfidf]),
        "title_cover": covered / (covered.max() or 1),
        "new_words": (vectors**2 * held * (held.cumsum(axis=0) == 1)).sum(axis=1),
        "progress": (place - 1) / max(counted.sum(), 1),
        "lateness": np.log(1 + 15 / np.maximum(counted.sum() - place + 1, 1)),
        "grammar": share_of(lambda phrase: n_terms(phrase) == 0),
        "mixed": share_of(lambda phrase: n_terms(phrase) == 1),
        "terms_recur": share_of(lambda p: (n_terms(p) == 2) * np.log(min(counts[p], 64))),
        "far": share_of(lambda phrase: np.ptp(places[phrase]) > len(words) // 2),
    }


def choose(words, rows, lengths, scores, boosts, count, chars, summary_words):
    phrases, is_new = weighed_phrases(words, rows)

    def score(i, picks):
        return scores[i] * (boosts[i] if i - 1 in picks else 1)

    def novelty(i, picks):
        said = {phrase for pick in picks for phrase in phrases[pick]}
        unsaid = sum(weight for phrase, weight in phrases[i].items() if phrase not in said)
        return unsaid and unsaid / sum(phrases[i].values())

    def discounted(share):
        return share * min(1, share / 0.6)

    def fits(picks):
        return len(picks) <= count and sum(lengths[i] for i in picks) <= chars

    def dangles(i, picks):
        return any(lengths) and boosts[i] > 2 and i - 1 not in picks

    def topped_up(picks):
        while gains := {
            i: score(i, picks) * discounted(share)
            for i in rows
            if fits([*picks, i]) and (share := novelty(i, picks))
            if not (picks and dangles(i, picks))
        }:
            picks.append(max(gains, key=gains.get))
        return picks

    picks = topped_up([])
    if not summary_words or len(picks) > 5:
        return picks

    pool, usable = set(picks), {i for i in np.flatnonzero(is_new) if lengths[i] <= chars}
    for i in np.argsort(-scores):
        if i in usable - pool and len(pool) < 10:
            pool.add(i)
            if boosts[i] > 2 and i - 1 in usable and len(pool) < 10:
                pool.add(i - 1)

    def opening_boost(trial):
        return boosts[min(trial)] if trial else 1

    def worth(trial):
        shares = [1 - sum(1 - novelty(i, [j]) for j in trial[:n]) for n, i in enumerate(trial)]
        if not fits(trial) or min(shares, default=0) < 0.3 or any(dangles(i, trial) for i in trial):
            return 0
        rates = [score(i, trial) * discounted(x) for i, x in zip(trial, shares, strict=True)]
        sizes = np.array([len(words[i]) for i in trial])
        return rates @ (sizes + 3) / (summary_words + sizes.clip(18).sum()) / opening_boost(trial)

    members = sorted(pool, key=lambda i: -scores[i])
    numbers = range(1, 6) if any(lengths) else [len(picks)]
    best = max(
        (trial for n in numbers for trial in combinations(members, n)), key=worth, default=()
    )
    if not worth(best):
        return picks
    room = chars - sum(lengths[i] for i in best)
    return topped_up(list(best)) if room >= chars // 3 else list(best)
