import pytest

from characters import systems
from tests.factories import NPCFactory, PCFactory
from tests.table import Table


@pytest.mark.parametrize("system", ["pickfive", "notamber", "arabian"])
def test_each_builder_step_links_to_a_section_that_exists(db, system):
    table, sheets = Table(system), systems.get(system)
    quick = {"pools": {"job": 3, "otherwise": 2}} if system == "arabian" else {}
    cast = [NPCFactory(campaign=table.campaign, blank=True, **quick), PCFactory(seat=table.ann)]
    page = table.get(table.ann, table.url("rules")).content.decode()
    steps = [step.key for character in cast for step in sheets.steps(character)]
    assert steps
    assert [key for key in steps if f'id="{key}"' not in page] == []
