"""beats.toml, as an owner edits it."""

import pytest


def reload_with(stage, text):
    (stage.folder.world / "beats.toml").write_text(text)
    return stage.ask("Wizard", "@reload")


def test_an_owner_rewords_one_beat_and_the_rest_stay(stage):
    reload_with(stage, '[hands]\nroom = "{aggressor} counts to three..."')
    stage.type("Ada", "+challenge Bo=Persuasion")
    stage.type("Ada", "+throw 1")
    assert stage.ask("Bo", "+throw 2") == "<Rules #1> Ada counts to three..."
    stage.wait(1.5)
    assert stage.take("Bo") == ["<Rules #1> Ada shows 1. Bo shows 2."]


@pytest.mark.parametrize(
    ("text", "mistake"),
    [
        ('[hnads]\nroom = "x"', "Did you mean hands?"),
        ('[hands]\nroom = "{first}"', "{first} means nothing here"),
        ('[hands]\nroom = "{aggressor.__class__}"', "means nothing here"),
        ('[hands]\nroom = "{aggressor:>99999}"', "means nothing here"),
        ('[hands]\nroom = "{"', "a brace has no partner"),
        ('[hands]\nroom = ""', "room"),
        ('[hands]\nroom = "x"\nagressor = "y"', "aggressor"),
    ],
)
def test_a_mistake_is_named_with_its_file(stage, text, mistake):
    said = reload_with(stage, text)
    assert "beats.toml" in said
    assert mistake in said


def test_a_conflict_whose_skill_is_removed_lapses(stage):
    stage.type("Ada", "+challenge Bo=Bureaucracy")
    for file in stage.folder.world.glob("*.toml"):
        file.write_text(file.read_text("utf-8").replace("Bureaucracy", "Paperwork"), "utf-8")
    assert "The rules have changed: this lapses" in stage.ask("Wizard", "@reload")
