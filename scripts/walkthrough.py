"""How to meet every challenge. The tests play it through, and the answer key prints it."""

from typing import Any

AGENT = {"tp": 20, "fn": 8, "fp": 12, "tn": 60}

# For each challenge in a lesson: the moves that meet it, and figures then on show that its
# closing words quote.
WALKTHROUGH: dict[str, list[tuple[dict[str, Any], str]]] = {
    "00": [({"junked": 12}, "")],
    "01": [
        ({f"ticket_{n}": "Network" for n in range(1, 11)}, ""),
        (AGENT, "28 32 20"),
        (AGENT | {"flipped": True}, "8 12"),
        ({"tp": 0, "fn": 28, "fp": 32, "tn": 40}, ""),
    ],
    "02": [
        ({"positives": 8}, ""),
        ({"positives": 1, "claim": 98}, ""),
        ({"positives": 28, "claim": 80}, "80% 8"),
    ],
    "03": [
        ({"fp": 5}, "20 25"),
        ({"tp": 4, "fp": 1}, "4 5 24"),
        ({"tp": 1}, "9"),
        ({"tp": 0}, "0"),
        ({"tp": 10, "fp": 10}, ""),
    ],
    "04": [
        ({"fp": 8, "fn": 12}, ""),
        ({"fn": 20}, "62.5%"),
        ({"tp": 28, "fn": 0, "fp": 72, "tn": 0}, "28%"),
        ({"found": 8}, ""),
        ({"won_back": 50}, "15"),
        ({"reviewing": 100, "per_review": 50}, "100 500"),
    ],
    "05": [
        ({"threshold": 0.62}, "85% 0.62 11"),
        ({"threshold": 0.42}, "0.42 24 28"),
        ({"threshold": 0.33}, "90%"),
        ({"threshold": 0.46}, ""),
        ({"threshold": 0.12}, ""),
    ],
    "06": [
        ({"threshold": 0.36}, "310"),
        ({"threshold": 0.62, "miss_cost": 10}, "0.62"),
        ({"threshold": 0.8, "miss_cost": 10, "false_alarm_cost": 50}, "0.80"),
        ({"threshold": 0.38}, "0.38 680"),
        ({"threshold": 0.33, "max_flags": 16}, "560"),
        ({"miss_cost": 10}, ""),
        ({"miss_cost": 30}, ""),
    ],
    "07": [
        ({"cell": "fn", "depth": 100}, ""),
        ({"cell": "fp", "depth": 100}, "1.95"),
        ({"beta": 0.5}, "0.5"),
        ({"beta": 2}, ""),
        ({"first": 0.08}, ""),
        ({"first": 0.1}, ""),
    ],
    "08": [
        ({"prevalence": 9}, "81 82"),
        ({"prevalence": 1, "recall": 100}, "89"),
        ({"prevalence": 1, "false_alarm_rate": 0.9}, ""),
    ],
    "09": [
        ({"positives": 150}, ""),
        ({"positives": 300, "intervals": True}, ""),
        ({"flagged_checked": 2000, "cleared_checked": 100}, ""),
        ({"flagged_checked": 200, "cleared_checked": 2300}, ""),
    ],
    "10": [
        ({"category": "Loss"}, "79"),
        ({"category": "Hacking"}, "27 77"),
        ({"cutoff": 0.54}, ""),
        ({"cutoff": 0.8}, ""),
    ],
    "11": [
        ({"threshold": 0.07, "opened": True}, ""),
        ({"threshold": 0.07, "shuffle": 7, "opened": True}, ""),
        ({"number": 4}, "37.4% 34 64"),
        ({"number": 7}, ""),
    ],
}
