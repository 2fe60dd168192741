import pytest

from greffe.domain.dystopie.fights import RollInitiative
from support.dystopie import KADE, MILICIEN, DystopieTest


@pytest.fixture
def table():
    return DystopieTest()


@pytest.fixture
def fight(table):
    """Kade plays, then the militiaman."""
    table.given(RollInitiative((KADE, MILICIEN), dice=(9, 1)))
    return table
