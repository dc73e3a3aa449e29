"""What owners write by mistake, or because the manual writes it so."""

import pytest

from throwdown.engine import EntryReader, Problems, Settings
from throwdown.features.building.limits import BuildingSettings


def test_a_setting_may_share_a_line_with_its_section():
    settings = Settings()
    settings.add_file("[game] # a comment\n[building] exits_per_room = 7\nnames_per_list = 3", "config.ini")
    building = settings.read(BuildingSettings)
    assert (building.exits_per_room, building.names_per_list) == (7, 3)


def test_other_words_after_a_section_are_refused_with_their_line():
    with pytest.raises(Problems, match='line 2: "closed" is not'):
        Settings().add_file("[building] exits_per_room = 7\n[staff] closed", "config.ini")


def test_a_boolean_with_a_capital_is_explained():
    reader = EntryReader({"rules.toml": "[rules]\r\ncombat=True\r\n"})
    reader.whole("rules.toml", dict[str, str])
    with pytest.raises(Problems, match="Write true, in small letters, in place of True"):
        reader.finish()
