"""The figures of lessons 12 and 13. test_figures.py says how they are listed."""

import numpy as np

from lessons_lib.metrics import ConfusionMatrix, cohen_kappa
from lessons_lib.stories.real import FRUSTRATED_AT_OR_BELOW, load_rated_reviews


def lesson12():
    reviews = load_rated_reviews()
    raters, line = reviews.ratings.shape[1], FRUSTRATED_AT_OR_BELOW
    truth, flags = reviews.actual == reviews.positive, reviews.trained_score >= 0.5
    one_rater = reviews.labelled_by(1)
    perfect = one_rater.matrix(truth)
    by_vote = one_rater.matrix((reviews.ratings <= line).sum(axis=1) > raters / 2)
    frustrated, furious = (reviews.two_raters(at_or_below=rating) for rating in (line, -4))
    either = furious.total - furious.tn
    honest, leaked = reviews.matrix(flags), reviews.matrix(reviews.leaked_score >= 0.5)
    players = reviews.matrix(flags, reviews.product == "DVD player")
    others = reviews.matrix(flags, np.isin(reviews.product, ["Camera", "Phone"]))

    recalls = [reviews.labelled_by(n).matrix(truth).recall for n in range(1, raters + 1)]
    precisions = [reviews.labelled_by(n).matrix(flags).precision for n in range(1, raters + 1)]
    assert next(n for n, recall in enumerate(recalls, start=1) if recall >= 0.75) == 6
    assert max(precisions) == precisions[0]
    assert furious.accuracy > frustrated.accuracy
    assert cohen_kappa(furious) < cohen_kappa(frustrated)
    assert round(either / furious.tp) == 7
    assert 0.4 < frustrated.tp / (frustrated.total - frustrated.tn) < 0.6
    assert (honest.tp, others.tp) == (49, 0)
    return {
        "prediction": [perfect.recall],
        "be-the-labeller": [raters, (reviews.ratings.min(), reviews.ratings.max()), line],
        "a-judgement": [raters],
        "marking-1": [0.75],
        "marking-2": [(precisions[0], raters, precisions[-1])],
        "blamed": [
            (perfect.fn, line, perfect.positives, raters, honest.positives),
            (by_vote.recall, by_vote.precision),
        ],
        "furious": [furious.accuracy, (furious.tp, either)],
        "chance": [cohen_kappa(ConfusionMatrix(tp=3, fn=1, fp=1, tn=3))],
        "accuracy-again": [(either, furious.tp)],
        "too_good": [(leaked.total, leaked.accuracy, leaked.recall), honest.recall],
        "ask-first": [
            (leaked.tp, leaked.positives, honest.tp),
            frustrated.accuracy,
            (players.tp, players.positives, others.positives),
        ],
    }
