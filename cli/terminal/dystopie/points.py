"""The options that name SEC points."""

from typing import Annotated

from greffe.cli.terminal.parsing.parameters import option
from greffe.cli.terminal.parsing.verb import OptionGroup
from greffe.domain.dystopie.sheet import NO_POINTS, Points
from greffe.projections.text.language import N_


class PointOptions(OptionGroup, frozen=True, kw_only=True):
    spiritus: Annotated[int | None, option("--spiritus -S", "N", N_("Points of Spiritus."))] = None
    corpus: Annotated[int | None, option("--corpus -C", "N", N_("Points of Corpus."))] = None
    energie: Annotated[int | None, option("--energie -E", "N", N_("Points of Énergie."))] = None

    def points(self, otherwise: Points = NO_POINTS) -> Points:
        return Points.each(lambda r: otherwise.of(r) if (n := getattr(self, r)) is None else n)
