"""Two quizzes that test the same skills in the same order. All of it is invented."""

from dataclasses import replace

from lessons_lib.classroom import quiz_items
from lessons_lib.classroom.quiz_items import Item, Situation
from lessons_lib.metrics import PRECISION, RECALL, ConfusionMatrix

LETTERS = "ABCDEFGH"

_apples = Situation("A fruit packer’s camera", "bruised", "good", "apples")
_pipes = Situation("A water company’s sensor", "corroded", "undamaged", "pipes")
_bridges = Situation("A council’s weather model", "icy", "safe", "bridges")
_books = Situation("A library’s detector", "mouldy", "clean", "books")
_trees = Situation("A park’s drone", "rotten", "solid", "trees")

_eggs = Situation("A camera on a farm", "spoiled", "fresh", "eggs")
_cranes = Situation("A port’s camera", "rusty", "undamaged", "cranes")
_beaches = Situation("A coastguard’s model", "oily", "safe", "beaches")
_cakes = Situation("A bakery’s detector", "underbaked", "ready", "cakes")
_roofs = Situation("A landlord’s drone", "damp", "dry", "roofs")


def _cuts(mistakes: dict[float, tuple[int, int]]) -> dict[float, ConfusionMatrix]:
    """From the misses and false alarms at each threshold, among 30 positives and 170 negatives."""
    return {
        cut: ConfusionMatrix(tp=30 - fn, fn=fn, fp=fp, tn=170 - fp)
        for cut, (fn, fp) in mistakes.items()
    }


def _right_at(letter: str, item: Item) -> Item:
    """Worded answers have no order of their own, so they serve to even out the key."""
    (right,) = (option for option in item.options if option.right)
    options = [option for option in item.options if not option.right]
    options.insert(LETTERS.index(letter), right)
    return replace(item, options=options)


def _rising(item: Item) -> Item:
    """Numbers are sorted, or the right one could stand out by being out of order."""
    options = sorted(item.options, key=lambda option: float(option.text.removesuffix("%")))
    return replace(item, options=options)


_BOOKS = _cuts({0.1: (1, 60), 0.3: (4, 20), 0.5: (9, 8), 0.7: (18, 1)})
_CAKES = _cuts({0.1: (0, 110), 0.2: (2, 70), 0.4: (5, 25), 0.5: (10, 12)})
_FELLING = (
    "The trees are 100 years old, and a flagged one is cut down at once. A missed one is no "
    "danger to anyone, and a gardener will find it within a month."
)
_REROOFING = (
    "A flagged roof is replaced at once, which is very expensive. A missed one does little "
    "harm, and an inspector will find it within a month."
)

QUIZZES = {
    "before": [
        _right_at("C", quiz_items.name_a_mistake(_apples, "fn")),
        _rising(
            quiz_items.read_another_layout(_pipes, ConfusionMatrix(tp=31, fn=9, fp=17, tn=243))
        ),
        _rising(quiz_items.find_the_baseline(_bridges, ConfusionMatrix(tp=8, fn=4, fp=14, tn=174))),
        _rising(
            quiz_items.work_out(_books, PRECISION, ConfusionMatrix(tp=30, fn=20, fp=10, tn=140))
        ),
        _right_at("A", quiz_items.read_a_perfect_score(_trees)),
        _rising(quiz_items.work_out(_apples, RECALL, ConfusionMatrix(tp=12, fn=28, fp=8, tn=152))),
        _right_at("D", quiz_items.look_for_misses(_pipes)),
        _right_at("A", quiz_items.move_the_threshold(_bridges, up=True)),
        _rising(quiz_items.pick_the_cheapest(_books, _BOOKS, miss=50, false_alarm=5)),
        _right_at("C", quiz_items.avoid_the_worse_mistake(_trees, _FELLING)),
    ],
    "after": [
        _right_at("B", quiz_items.name_a_mistake(_eggs, "fp")),
        _rising(
            quiz_items.read_another_layout(_cranes, ConfusionMatrix(tp=27, fn=16, fp=7, tn=250))
        ),
        _rising(quiz_items.find_the_baseline(_beaches, ConfusionMatrix(tp=10, fn=6, fp=4, tn=180))),
        _rising(
            quiz_items.work_out(_cakes, PRECISION, ConfusionMatrix(tp=24, fn=6, fp=16, tn=154))
        ),
        _right_at("D", quiz_items.read_a_perfect_score(_roofs)),
        _rising(quiz_items.work_out(_eggs, RECALL, ConfusionMatrix(tp=18, fn=2, fp=22, tn=158))),
        _right_at("A", quiz_items.look_for_misses(_cranes)),
        _right_at("D", quiz_items.move_the_threshold(_beaches, up=False)),
        _rising(quiz_items.pick_the_cheapest(_cakes, _CAKES, miss=20, false_alarm=2)),
        _right_at("A", quiz_items.avoid_the_worse_mistake(_roofs, _REROOFING)),
    ],
}
