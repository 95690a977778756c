"""What the counted cases say of one class: directly, scaled up from an audit, or not at all."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from lessons_lib.metrics import CELLS, PRECISION, ConfusionMatrix, Ratio, wilson_interval
from lessons_lib.metrics.audit import Audit
from lessons_lib.metrics.ratios import share

_FINE = 1_000_000


class Share(NamedTuple):
    """`counts` is the part and the whole, unless the value is scaled or cannot be known."""

    value: float
    low: float
    high: float
    counts: tuple[int, int] | None
    why_undefined: str = ""


def counted_share(part: int, whole: int, why_undefined: str = "") -> Share:
    return Share(share(part, whole), *wilson_interval(part, whole), (part, whole), why_undefined)


@dataclass(frozen=True)
class Estimate:
    counted: ConfusionMatrix
    audit: Audit | None = None
    # True if the file holds flagged cases alone, so that nothing is known of the cleared ones.
    flags_only: bool = False

    @property
    def blind_spot(self) -> str:
        """Why some figures cannot be known, if they cannot."""
        if self.flags_only:
            return "the file has no cleared case"
        if self.audit and math.isnan(self.audit.counts.fn):
            return "a pile of cleared cases has no checked case"
        if self.audit and math.isnan(self.audit.counts.tp):
            return "a pile of flagged cases has no checked case"
        return ""

    def value(self, ratio: Ratio) -> float:
        if self.flags_only and ratio != PRECISION:
            return math.nan
        return ratio.of(self.audit.counts if self.audit else self.counted)

    def share(self, ratio: Ratio) -> Share:
        value = self.value(ratio)
        if math.isnan(value) and self.blind_spot:
            return Share(value, value, value, None, self.blind_spot)
        if self.audit:
            return Share(value, *self.audit.interval(ratio), None, ratio.why_undefined)
        return counted_share(*ratio.parts(self.counted), ratio.why_undefined)

    @cached_property
    def whole(self) -> ConfusionMatrix | None:
        """The matrix of all the cases, checked or not, to the nearest case."""
        return self._times(1)

    @property
    def f1(self) -> float:
        matrix = self._times(_FINE)
        return matrix.f1 if matrix else math.nan

    def _times(self, factor: int) -> ConfusionMatrix | None:
        if self.blind_spot:
            return None
        if not self.audit:
            return self.counted
        tp, fn, fp, tn = (round(getattr(self.audit.counts, cell) * factor) for cell in CELLS)
        return replace(self.counted, tp=tp, fn=fn, fp=fp, tn=tn)
