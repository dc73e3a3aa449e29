from typing import Annotated, Literal

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta

from throwdown.owner_files.problems import Problems
from throwdown.owner_files.toml import TOML_KEY, EntryReader, NameOf


@attrs.frozen
class RegistrationMode:
    name: str
    to: Annotated[str, NameOf("map.toml", "hall")]


@attrs.frozen
class Hall:
    name: str
    size: Annotated[int, Meta(ge=1, le=9)] = 1
    lit: bool = False
    motto: str | None = None
    flags: frozenset[Literal["safe", "private"]] = frozenset()
    details: dict[str, str] = attrs.Factory(dict)
    doors: tuple[RegistrationMode, ...] = attrs.field(default=(), metadata={TOML_KEY: "door"})


def read(text):
    reader = EntryReader({"map.toml": text})
    halls = reader.entries("map.toml", "hall", Hall)
    reader.finish()
    return halls


def mistakes(text):
    with pytest.raises(Problems) as caught:
        read(text)
    return caught.value.lines


A = '[[hall]]\nname = "A"\n'


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_entries_are_read_with_names_as_their_owners_spell_them(newline):
    text = A + 'motto = """\n50% #1\n"""\nflags = ["Safe"]\ndetails.rug = "Red."\n'
    text += '[[hall.door]]\nname = "Up"\nto = " a"'
    assert read(text.replace("\n", newline)) == [
        Hall(
            "A",
            motto="50% #1",
            flags=frozenset({"safe"}),
            details={"rug": "Red."},
            doors=(RegistrationMode("Up", "A"),),
        )
    ]


def test_a_pasted_no_break_space_is_a_space():
    assert read('[[hall]]\nname = "Great\u00a0Hall"') == [Hall("Great Hall")]


def test_a_missing_file_has_no_entries():
    assert EntryReader({}).entries("map.toml", "hall", Hall) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (A + "size = ", "Invalid value (at end of document)"),
        (A + "motto = “hi”\n", "line 3"),
        (A + "size = 10", 'hall "A", size: 10 should be a whole number, at least 1, at most 9.'),
        (A + 'lit = "false"', 'hall "A", lit: "false" should be true or false.'),
        (A + "moto = 'x'", 'hall "A": there is no key "moto". Did you mean motto?'),
        (A + 'flags = "safe"', "should be a list in [square brackets]."),
        (A + 'flags = ["loud"]', '"loud" is not a choice. Use safe or private.'),
        (A + 'motto = "\\u001b[2J"', "remove the control character U+001B"),
        (A + 'details = {rug = "a", RUG = "b"}', '"RUG" is here twice.'),
        (A + '[[hall]]\nname = "a"', 'hall "a": this name is used twice.'),
        (A + '[[hall.door]]\nname = "Up"\nto = "B"', 'hall "A", door "Up", to: map.toml has no hall "B".'),
        (A + '[[hall.door]]\nto = "A"', 'hall "A", door number 1: "name" is missing.'),
        ('[[hall]]\nname = " "', "the name is empty."),
        ('[hall]\nname = "A"', "[[double brackets]]"),
        ('[[halls]]\nname = "A"', 'there is no table "halls". Did you mean hall?'),
        ("x = " + "[" * 5000, "too deeply nested"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_mistake_is_named_once_with_its_file(text, expected):
    (line,) = mistakes(text)
    assert line.startswith("map.toml: ")
    assert expected in line


def test_every_mistake_is_reported_together():
    assert len(mistakes(A + "size = 0\nlit = 1\n[[hall]]\nnmae = 'B'\n[other]")) == 5


@settings(derandomize=True, deadline=None)
@given(
    st.dictionaries(
        st.sampled_from(["name", "size", "lit", "flags", "details", "door"]),
        st.sampled_from(
            ["1", "'A'", "[]", "[1]", "[[1]]", "{}", "[{}]", "{name=1}", "[{to=[]}]", "2020-01-01"]
        ),
    )
)
def test_any_shape_is_either_read_or_explained(keys):
    try:
        (hall,) = read("[[hall]]\n" + "\n".join(f"{key} = {value}" for key, value in keys.items()))
    except Problems as problems:
        assert all(line.startswith("map.toml: hall ") for line in problems.lines)
    else:
        assert hall.name == "A"
