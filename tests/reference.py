"""docs/methods.md in plain float64 NumPy, against which the kernels are checked."""

import math
from collections import Counter
from itertools import combinations, count

import numpy as np

TIE = 1e-9


def weigh(sentences, df, n_documents):
    """The unit vectors (eq. 2) and weights (eq. 3) of sentences given as lists of words."""
    tf = Counter(word for sentence in sentences for word in sentence)
    weight = {w: (1 + math.log(n)) * math.log(n_documents / df.get(w, 1)) for w, n in tf.items()}
    X = np.array([[weight[w] * (w in sentence) for w in tf] for sentence in sentences])
    return unit_rows(X), np.array([sum(weight[w] for w in sentence) for sentence in sentences])


def unit_rows(X):
    norms = np.linalg.norm(X, axis=1, keepdims=True)
    return X / np.where(norms > 0, norms, 1)


def sse(X):
    return ((X - X.mean(axis=0)) ** 2).sum()


def distortion_of(a, b, kind):
    return sse(a) / len(a) + sse(b) / len(b) if kind == "paper" else sse(a) + sse(b)


def splitmix64(seed):
    for step in count(1):
        z = (seed + step * 0x9E3779B97F4A7C15) % 2**64
        z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def starts(n, restarts, seed):
    n_pairs = n * (n - 1) // 2
    if n_pairs <= restarts:
        return list(combinations(range(n), 2))
    drawn = []
    for last, random in zip(range(n_pairs - restarts, n_pairs), splitmix64(seed), strict=False):
        drawn.append(last if random % (last + 1) in drawn else random % (last + 1))
    return [(pair % n, (pair % n + 1 + pair // n) % n) for pair in drawn]


def two_means(X, first, second):
    """Which rows end on the side of `first`, and whether rounding could have changed that."""
    margin = X @ (X[first] - X[second])
    margin[[first, second]] = 1, -1
    side = margin > TIE
    side[np.flatnonzero(abs(margin) <= TIE)[::2]] = True
    fragile = False
    for _ in range(29):
        a, b = unit_rows(np.array([X[side].sum(axis=0), X[~side].sum(axis=0)]))
        margin = X @ (a - b)
        fragile |= (abs(margin[X.any(axis=1)]) < 1e-6).any()
        moved = np.where(abs(margin) <= TIE, side, margin > 0)
        if (moved == side).all():
            break
        side = moved
    return side, fragile


def best_split(X, distortion="pooled", restarts=200, seed=0):
    """(distortion, side, fragile) for the best start; None for rows that are all the same."""
    if sse(X) < TIE:
        return None
    runs = [two_means(X, *start) for start in starts(len(X), restarts, seed)]
    scored = [(distortion_of(X[side], X[~side], distortion), side) for side, _ in runs]
    return *min(scored, key=lambda item: round(item[0], 11)), any(fragile for _, fragile in runs)


def description_length(X, clusters, k_max):
    (R, U), K = X.shape, len(clusters)
    if R == K:
        return math.inf
    error = sum(sse(X[cluster]) for cluster in clusters)
    variance = max(error / (R - K), 1e-12)
    data = -sum(len(c) * math.log(len(c) / R) for c in clusters) + R / 2 * math.log(2 * math.pi)
    data += R * U / 2 * math.log(variance) + error / (2 * variance)
    return data + (K + 1 + K * U) / 2 * math.log(R) + math.log(k_max)


def xm_means(X, k, stop="length", **options):
    """Table 2. Returns the clusters as lists of rows, in the order of their first rows."""
    clusters, splits = [list(range(len(X)))], {}
    while len(clusters) < k:
        outcomes = []
        for cluster in clusters:
            if tuple(cluster) not in splits:
                splits[tuple(cluster)] = best_split(X[cluster], **options)
            if split := splits[tuple(cluster)]:
                halves = [np.array(cluster)[side].tolist() for side in (split[1], ~split[1])]
                outcomes.append(sorted([c for c in clusters if c is not cluster] + halves))
        if not outcomes:
            break
        best = min(outcomes, key=lambda outcome: description_length(X, outcome, k))
        gains = description_length(X, best, k) < description_length(X, clusters, k)
        if stop == "mdl" and len(clusters) > 1 and not gains:
            break
        clusters = best
    return clusters


def clusters_of(labels):
    return [np.flatnonzero(np.asarray(labels) == n).tolist() for n in range(max(labels) + 1)]
