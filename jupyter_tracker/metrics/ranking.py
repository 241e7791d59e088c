"""Counts, in every cohort at once, the pairs of rows that a score puts in the right order.

Scores are sorted once, at registration. Here the cohorts' bits are put in that order, 64 cohorts at a
time, and the pairs are counted with bit operations. No cell of the table sorts anything.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jupyter_tracker.metrics.membership import PIECE, Mask, Membership, Words, pack, transpose_bits
from jupyter_tracker.metrics.task import Floats, Ranking

Counts = NDArray[np.int64]
_EVERY_BYTE = 0x0101010101010101


def rank(scores: Floats, positive: Mask) -> Ranking:
    sides = [np.flatnonzero(~positive), np.flatnonzero(positive)]
    # Two fast unstable sorts and one merge are several times quicker than a stable sort of everything.
    order = np.concatenate([rows[np.argsort(scores[rows])] for rows in sides])
    order = order[np.argsort(scores[order], kind="stable")]
    ascending = scores[order]
    tied = np.append(False, ascending[1:] == ascending[:-1])
    return Ranking(order.astype(np.int32 if len(order) < 2**31 else np.int64), tied)


def concordant_pairs(ranking: Ranking, positive: Mask, cohorts: Membership) -> Floats:
    """Per cohort, the (negative, positive) pairs in which the positive scores higher. Ties count one half."""
    is_positive = positive.take(ranking.order)
    if cohorts.weights is not None:
        return _weighted_pairs(ranking, is_positive, cohorts, cohorts.weights.take(ranking.order))
    # Padding points at the word of zeros that ends each block.
    order = np.append(ranking.order, np.full(-cohorts.rows % 64, -1, ranking.order.dtype)).reshape(-1, 64)
    labels, ties = pack(is_positive), _mixed_ties(ranking.tied, is_positive)
    pairs = np.zeros(len(cohorts))
    step = PIECE // 64
    for block, words in enumerate(cohorts.by_row):
        count = min(64, len(cohorts) - 64 * block)
        members = np.zeros((count, len(order) + 1), np.uint64)
        ordered, negatives = np.zeros(count, np.int64), np.zeros(count, np.int64)
        for start in range(0, len(order), step):
            piece = transpose_bits(words.take(order[start : start + step].T))[:count]
            members[:, start : start + piece.shape[1]] = piece
            ordered += _negative_first(piece, labels[start : start + step], negatives)
        pairs[64 * block : 64 * block + count] = ordered - _tied_pairs(members, ties) / 2
    return pairs


def _negative_first(members: Words, labels: Words, negatives_so_far: Counts) -> Counts:
    """Pairs whose positive is in this piece and whose negative comes before it. Advances the running count."""
    positives = members & labels
    negatives = members ^ positives
    per_word = np.bitwise_count(negatives)
    earlier = np.cumsum(per_word, axis=1, dtype=np.int64) + negatives_so_far[:, None]
    negatives_so_far[:] = earlier[:, -1]
    pairs: Counts = np.einsum("ij,ij->i", earlier - per_word, np.bitwise_count(positives))

    # Within a word: this product leaves in each byte the sum of the bytes below it.
    below = np.bitwise_count(negatives.view(np.uint8)).view(np.uint64) * np.uint64(_EVERY_BYTE - 1)
    across_bytes = np.multiply(below.view(np.uint8), np.bitwise_count(positives.view(np.uint8)), dtype=np.uint16)

    # Within a byte: at most 16 pairs, so a word's total fits in eight bits.
    within_bytes = np.zeros(members.shape, np.uint8)
    for distance in range(1, 8):
        apart = positives >> np.uint64(distance)
        apart &= negatives
        apart &= np.uint64(_EVERY_BYTE * (0xFF >> distance))
        within_bytes += np.bitwise_count(apart)
    pairs += across_bytes.sum(axis=1, dtype=np.uint32) + within_bytes.sum(axis=1, dtype=np.uint32)
    return pairs


def _mixed_ties(tied: Mask, is_positive: Mask) -> NDArray[np.intp]:
    """For each run of equal scores that has both sides: its start, its first positive and its end."""
    turns = np.flatnonzero(tied[1:] & is_positive[1:] & ~is_positive[:-1]) + 1
    if not len(turns):
        return np.empty((3, 0), np.intp)
    starts = np.flatnonzero(np.append(~tied, True))
    run = np.searchsorted(starts, turns)
    return np.array([starts[run - 1], turns, starts[run]])


def _tied_pairs(members: Words, ties: NDArray[np.intp]) -> Counts:
    pairs = np.zeros(len(members), np.int64)
    if not ties.size:
        return pairs
    word, lower_bits = ties >> 6, (np.uint64(1) << (ties & 63).astype(np.uint64)) - np.uint64(1)
    step = max(1, PIECE // max(ties.size, members.shape[1]))
    for first in range(0, len(members), step):
        some = members[first : first + step]
        per_word = np.bitwise_count(some)
        before_word = np.cumsum(per_word, axis=1, dtype=np.int64) - per_word
        before = before_word.take(word, axis=1) + np.bitwise_count(some.take(word, axis=1) & lower_bits)
        pairs[first : first + step] = np.diff(before, axis=1).prod(axis=1).sum(axis=1)
    return pairs


def _weighted_pairs(ranking: Ranking, is_positive: Mask, cohorts: Membership, weights: Floats) -> Floats:
    level: NDArray[Any] = np.cumsum(~ranking.tied) - 1
    slot = 2 * level + is_positive
    pairs = np.zeros(len(cohorts))
    for cohort, mask in enumerate(cohorts.masks()):
        inside = np.flatnonzero(mask.take(ranking.order))
        negatives, positives = np.bincount(slot[inside], weights[inside], 2 * level[-1] + 2).reshape(-1, 2).T
        pairs[cohort] = positives @ (np.cumsum(negatives) - negatives / 2)
    return pairs
