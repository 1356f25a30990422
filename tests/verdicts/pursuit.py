"""The demonstrations on matrices, checked by least squares and y − Aβ."""

from math import ceil

import numpy as np
from numpy.linalg import cond, lstsq, norm
from scipy.fft import idct
from scipy.optimize import linprog
from scipy.sparse import block_array, identity

import oga_widgets as ow
from oga_widgets import widgets as w
from oga_widgets.plots.moment import CHOOSE, PROJECT, RESIDUAL, SCORE
from oga_widgets.sparse.shortcut import unscaled

from .reading import key, quotes, said, some


def refusal(kind, chosen):
    """What the message must say, if these settings cannot go together."""
    hadamard = chosen.get("kind") == "hadamard"
    columns = 2 * chosen["rows"] if hadamard else chosen.get("columns", 256)
    if kind in (w.Matrix, w.Trial) and chosen["sparsity"] > columns:
        return f"from 1 to {columns},"
    return "2ᵏ rows" if hadamard and chosen["rows"].bit_count() > 1 else None


def fit(A, y, support):
    beta = np.zeros(A.shape[1])
    beta[list(support)] = lstsq(A[:, list(support)], y)[0]
    return beta, y - A @ beta


def tied(scores):
    return np.flatnonzero(abs(scores) >= (1 - 1e-10) * abs(scores).max())


def plain_omp(A, y, steps):
    support, residual = [], y
    while len(support) < steps and norm(residual) > 1e-12 * norm(y):
        support.append(tied(A.T @ residual)[0])
        residual = fit(A, y, support)[1]
    return support


def coherence_and_bound(A):
    mu = abs(A.T @ A - np.eye(A.shape[1])).max()
    return mu, ceil((1 + 1 / mu) / 2 - 1e-9) - 1


def narration(settings, story, A, y, skip=None):
    """Every phase of some steps. A has unit columns."""
    support = story.trace.support
    for n in some(story.marks):
        (old, before), (new, best) = fit(A, y, support[: n - 1]), fit(A, y, support[:n])
        after = y - A @ story.trace[n].beta  # what is reported. A huge β rounds otherwise than lstsq's does.
        assert norm(after - best) <= 1e-14 * (norm(y) + norm(new, 1))
        scores, atom = A.T @ before, support[n - 1]
        greedy = atom in tied(scores)
        assert n <= len(settings.picks) or atom == tied(scores)[0]
        quotes(said(story, n, SCORE), scores.min(), scores.max(), *([0.0] if n > 1 else []))
        choice = said(story, n, CHOOSE)
        quotes(choice, scores[atom])
        assert ("your pick" in choice) == ("is larger" in choice) == (not greedy)
        assert ("first of them" in choice) == (len(tied(scores)) > 1 and atom == tied(scores)[0])
        if greedy and len(tied(scores)) > 1:
            assert f"{len(tied(scores))} atoms tie" in choice
        elif len(scores) > 1:
            rival = abs(np.delete(scores, atom)).max()
            quotes(choice, scores[atom], rival, abs(rival - abs(scores[atom])))
        else:
            assert "others" not in choice
        projection, moves = said(story, n, PROJECT), abs(new - old) * (old != 0)
        quotes(projection, new[atom], floor=1e-11)
        if "No other changes" in projection:
            assert moves.max() < 1e-11
        elif np.count_nonzero(moves > 0.999 * moves.max()) == 1 and n > 1:
            quotes(projection, old[moves.argmax()], new[moves.argmax()], floor=1e-11)
        quotes(said(story, n, RESIDUAL), norm(before), norm(after), floor=1e-11)
        if n != skip:
            quotes(said(story, n), scores[atom], norm(before), norm(after), floor=1e-11)
        quotes(key(story, "‖r‖ / ‖y‖", n), norm(after) / norm(y), digits=2, floor=1e-11)


def stop(story, A, y, steps=None, noise=0):
    """The reason that the ending gives holds, and none held a step earlier."""
    support = story.trace.support
    residual = y - A @ story.trace[-1].beta
    if "Stopped" not in story.ending:  # a run that has taken all its steps needs no reason
        assert len(support) == steps
        return
    quotes(story.ending, len(support))
    holds = {
        "no larger than the noise": norm(residual) <= noise,
        "zero, to round-off": norm(residual) <= 1e-12 * norm(y),
        "swallow the gains": bool(support) and norm(residual) <= 1e-15 * cond(A[:, list(support)]) * norm(y),
        "orthogonal to every atom": abs(A.T @ residual).max() <= 1e-12 * norm(y),
    }
    assert [truth for reason, truth in holds.items() if reason in story.ending] == [True]
    if support:
        assert norm(fit(A, y, support[:-1])[1]) > max(noise, 1e-15 * norm(y))


def tally(story, truth):
    true, chosen = set(np.flatnonzero(truth)), set(story.trace.support)
    assert f"found: {len(true & chosen)} of {len(true)}; others: {len(chosen - true)}." in story.ending
    for n in some(story.marks):
        atom, error = story.trace.support[n - 1], norm(story.trace[n].beta - truth) / norm(truth)
        assert ("not a true" in said(story, n)) == (atom not in true)
        quotes(key(story, "error in β", n), error, digits=2)


def arrows(*degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def plane(settings, story):
    A = arrows(*settings.angles[: settings.atoms])
    y = settings.length * arrows(settings.direction)[:, 0]
    quotes(said(story, 0), 1, norm(y))
    narration(settings, story, A, y)
    stop(story, A, y)


def omp_loop(settings, story):
    A, y, _ = ow.planted(12, 24, 3, seed=settings.seed)
    quotes(said(story, 0), *A.shape, 3, 3)
    narration(settings, story, A, y)
    stop(story, A, y, steps=3)
    for step in story.trace:
        assert np.allclose(ow.textbook.omp(A, y, step.n), step.beta)


def matrix(settings, story):
    A, y, truth = ow.planted(settings.rows, settings.columns, settings.sparsity, settings.noise, settings.seed)
    quotes(said(story, 0), settings.sparsity, settings.columns, norm(y))
    narration(settings, story, A, y)
    stop(story, A, y, noise=settings.noise * norm(A @ truth))
    tally(story, truth)


def puzzle(settings, story):
    A = np.exp(-(((np.arange(121)[:, None] - 5 * np.arange(25)) / 9) ** 2) / 2)
    A /= norm(A, axis=0)
    y = A[:, [10, 14]].sum(axis=1) if settings.hills == 2 else A[:, [6, 10, 15]] @ [0.9, 1, 0.7]
    narration(settings, story, A, y)
    yours, greedy = (norm(fit(A, y, picks)[1]) for picks in (story.trace.support, plain_omp(A, y, settings.hills)))
    quotes(story.ending, yours / norm(y), digits=2)
    quotes(story.ending, greedy / norm(y), digits=2)
    assert ("You beat greedy" in story.ending) == (yours < 0.999999 * greedy)


def own(settings, story):
    both = np.hstack([idct(np.eye(128), norm="ortho", axis=0), np.eye(128)])
    A, y = both[:, :128] if settings.atoms == "cosines" else both, both[:, [6, 19, 168, 223]] @ [8, 4, 2, -1.5]
    narration(settings, story, A, y)
    stop(story, A, y, settings.steps)


def zigzag(settings, story):
    """The first step leaves the part of y across a₁, and each later one multiplies that by cos θ."""
    factor, first = np.cos(np.radians(settings.angle)), np.sin(np.radians(70 - settings.angle / 2))
    last = story.marks[-1]
    quotes(key(story, "OMP", 2), 0)
    if settings.angle == 90:
        assert (last, "lands on y" in story.ending, "multiplied" in said(story, 2)) == (2, True, False)
        return
    for n in range(2, last + 1):
        assert f"takes a{'₀₁'[n % 2]}" in said(story, n)
        assert ("again" in said(story, n)) == (n > 2)
        quotes(said(story, n).partition("multiplied")[2], factor)
        quotes(key(story, "matching pursuit", n), first * factor ** (n - 1), digits=2, floor=0)
    quotes(story.ending, last, first * factor ** (last - 1), digits=2, floor=0)
    assert "never to zero" in story.ending


def shortcut(settings, story):
    A, y, truth = unscaled(10 if settings.lengths == "unequal" else 1, settings.seed)
    lengths = norm(A, axis=0)
    quotes(said(story, 0), lengths.min(), lengths.max(), digits=2)
    scales = lengths if settings.normalise == "on" else np.ones(200)
    support, beta = [], np.zeros(200)
    for n in range(1, 6):
        before = y - A @ beta
        scores = A.T @ before / scales
        atom = settings.picks[n - 1] if n <= len(settings.picks) else int(abs(scores).argmax())
        assert ("again" in said(story, n)) == (atom in support)
        support.append(atom)
        beta[atom] += scores[atom] / scales[atom]
        if settings.project == "on":
            beta = fit(A, y, support)[0]
        quotes(said(story, n), atom, lengths[atom], norm(before), norm(y - A @ beta), floor=1e-11)
    assert ("zero, to round-off" in story.ending) == (norm(y - A @ beta) < 1e-12 * norm(y))
    assert ("zero, to round-off" in story.ending) == ("Stopped" in story.ending)
    tally(story, truth)


def planted_trial(settings, rows, sparsity, number):
    columns = 2 * rows if settings.kind == "hadamard" else 256
    options = {"kind": settings.kind, "ones": settings.values == "all 1", "trial": number}
    return ow.planted(rows, columns, sparsity, 0, settings.seed, **options)


def promise(sentence, bound):
    assert f"guarantees success up to T = {bound}." in sentence if bound else "guarantees nothing" in sentence


def least_l1(A, y):
    """By another linear program than the package's, min Σtⱼ with −t ≤ β ≤ t, and by another method."""
    one = identity(p := A.shape[1])
    limits = block_array([[one, -one], [-one, -one]])
    costs = np.repeat([0, 1], p)
    return linprog(costs, limits, np.zeros(2 * p), np.hstack([A, 0 * A]), y, (None, None), "highs-ipm").x[:p]


def trial(settings, story):
    A, y, truth = planted_trial(settings, settings.rows, settings.sparsity, settings.trial)
    mu, bound = coherence_and_bound(A)
    quotes(said(story, 0), settings.sparsity, A.shape[1], mu)
    promise(said(story, 0), bound)
    support = story.trace.support
    wrong = [n for n, atom in enumerate(support, start=1) if not truth[atom]]
    quotes(story.ending, len(support), len(support) - len(wrong), settings.sparsity, *wrong[:1])
    assert ("first wrong" in story.ending) == bool(wrong)
    if settings.kind in ("gaussian", "correlated"):  # among the others, several β may share the least norm
        assert ("gets β right" in story.ending) == np.allclose(least_l1(A, y), truth, atol=1e-4)
    assert settings.picks or settings.sparsity > bound or not wrong
    narration(settings, story, A, y, skip=wrong[0] if wrong else None)
    for n in wrong[:1]:
        scores, atom = A.T @ fit(A, y, support[: n - 1])[1], support[n - 1]
        tie = atom in tied(scores) and truth[tied(scores)].any()
        assert ("ties" in said(story, n)) == tie
        quotes(said(story, n), atom, abs(scores[atom]), *([] if tie else [abs(scores[truth != 0]).max()]))


def cell(settings, story, index):
    """The number of successes that the map gives for a cell, if the run that it opens agrees with that."""
    rows, sparsity = 16 * (index // 16 + 1), 2 * (index % 16 + 1)
    label = story.picking.label(256, index)
    wins = int(label.partition(": ")[2].split()[0])
    quotes(label, rows, sparsity, wins, 20)
    opened = settings.pick(story, 256, index)
    run = opened.settings.story().finish()
    assert (opened.settings.rows, opened.settings.sparsity) == (rows, sparsity)
    assert (f"{sparsity} of the {sparsity} true" in run.ending) == (wins == 20)
    if "first wrong" in run.ending:
        assert said(run, opened.step).startswith("Here it goes wrong")
    return wins


def recovery_map(settings, story):
    quotes(story.ending, 16 * 16 * 20)
    random = np.random.default_rng(settings.seed)
    row = int(random.integers(16))
    rows, wins = 16 * (row + 1), [cell(settings, story, 16 * row + j) for j in range(16)]
    reliable = next((j for j, count in enumerate(wins) if count < 19), 16)
    assert f"succeed up to T = {2 * reliable}." in said(story, rows) if reliable else "even T = 2" in said(story, rows)
    promise(said(story, rows), coherence_and_bound(planted_trial(settings, rows, 2, 0).A)[1])
    for j in {min(reliable, 15), int(random.integers(16))}:
        problems = (planted_trial(settings, rows, 2 * j + 2, number) for number in range(20))
        assert wins[j] == sum(set(plain_omp(A, y, 2 * j + 2)) == set(np.flatnonzero(b)) for A, y, b in problems)


def noisy(settings, story):
    A, y, truth = ow.planted(100, 200, settings.sparsity, settings.noise, settings.seed)
    noise, support = settings.noise * norm(A @ truth), story.trace.support
    fits = [fit(A, y, support[:n]) for n in story.marks]
    errors = [norm(beta - truth) / norm(truth) for beta, _ in fits]
    for n in story.marks[1:]:
        quotes(said(story, n), support[n - 1], errors[n - 1], errors[n])
        assert ("above" in said(story, n)) == (norm(fits[n][1]) > noise)
        assert ("falls" in said(story, n)) == (errors[n] < errors[n - 1])
    quotes(story.curves()[-1].label, noise / norm(y), digits=2)
    stop(story, A, y, steps=30)
    tally(story, truth)
