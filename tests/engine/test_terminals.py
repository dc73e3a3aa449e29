"""What reaches each kind of terminal, byte for byte."""

import pytest
import wcwidth

from throwdown.engine import table
from throwdown.engine.markup import parse_markup
from throwdown.testing.stage import PASSWORD
from throwdown_server.host.style import Style
from throwdown_server.host.terminal import draw
from throwdown_server.wire import Negotiated, Negotiation

PROSE = "says “it’s late” — in Łódź…"


def heard(stage, client, line):
    """The bytes that a listener with this client is sent when Ada types the line."""
    stage.join("Ada")
    stage.join("Bo", client)
    stage.take("Bo")
    stage.type("Ada", line)
    return stage.received["Bo"]


@pytest.mark.parametrize(
    ("client", "expected"),
    [
        (Negotiation(), f"Ada {PROSE}".encode()),
        (Negotiation(charset="latin-1"), b'Ada says "it\'s late" - in L\xf3dz...'),
        (Negotiation(name="MUSHCLIENT"), "Ada says “it’s late” — in Lódz…".encode("cp1252")),
        (Negotiation(name="BeipMU", mtts=5), "Ada says “it’s late” — in Lódz…".encode("cp1252")),
        (Negotiation(name="TinyFugue"), b'Ada says "it\'s late" - in Lodz...'),
        (Negotiation(name="TinyFugue", charset="utf-8"), f"Ada {PROSE}".encode()),
        (Negotiation(name="any", mtts=1), b'Ada says "it\'s late" - in Lodz...'),
    ],
)
def test_each_encoding_gets_its_own_readable_form(stage, client, expected):
    assert heard(stage, client, ":" + PROSE) == expected + b"\r\n"


def test_a_latin_1_y_is_not_taken_for_telnet_negotiation(stage):
    assert heard(stage, Negotiation(charset="latin-1"), ":ÿ") == b"Ada \xff\xff\r\n"


def test_a_line_in_an_unannounced_encoding_waits_for_the_right_one(stage):
    stage.join("Ada")
    stage.join("Bo")
    stage.take("Bo")
    assert "@encoding windows-1252" in stage.ask("Ada", ":says “hi”".encode("cp1252"))
    stage.restart()
    assert not stage.take("Bo")
    stage.type("Ada", "@encoding windows-1252")
    assert stage.take("Bo") == ["Ada says “hi”"]
    assert "windows-1252" in stage.ask("Ada", "@settings")


def test_a_chosen_encoding_outranks_negotiation_and_is_remembered(stage):
    stage.join("Ada", Negotiation(charset="utf-8"))
    stage.type("Ada", "@encoding ascii")
    stage.drop("Ada")
    stage.restart()
    stage.join("Bo")
    stage.join("Ada", Negotiation(charset="utf-8"), verb="connect")
    stage.type("Bo", "@emit Łódź")
    assert stage.take("Ada")[-1] == "Lodz"


@pytest.mark.parametrize(
    "typed",
    ["\x1b[2Jhi", "\x1b]0;title\x07hi", "\u202ehi", "hx\bi", "h\x07\x00\x9bi", "\x01\x02h\x03\x1fi"],
)
def test_control_codes_never_reach_another_screen(stage, typed):
    assert heard(stage, Negotiation(), ":" + typed) == b"Ada hi\r\n"


@pytest.mark.parametrize(
    ("mtts", "expected"),
    [
        (4, b"hot"),
        (1, b"\x1b[1;33mhot\x1b[0m"),
        (1 + 8, b"\x1b[38;5;208mhot\x1b[0m"),
        (1 + 8 + 256, b"\x1b[38;2;255;136;0mhot\x1b[0m"),
        (1 + 64, b"hot"),
    ],
)
def test_colour_degrades_to_what_the_client_has_and_is_reset(stage, mtts, expected):
    assert heard(stage, Negotiation(name="any", mtts=mtts), "@emit %x<#ff8800>hot") == expected + b"\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_columns_align_around_colour_and_wide_letters(encoding):
    rows = [[name, "|"] for name in ("Bo", parse_markup("%xrAda"), "山田太郎", "Zoe\u0308")]
    drawn = draw(table(["Name", "|"], rows), Style(encoding=encoding)).split("\n")
    assert len(drawn) == 5
    assert len({wcwidth.width(line) for line in drawn}) == 1


def test_a_long_pose_arrives_whole(stage):
    text = "word " * 3999 + "final"
    assert heard(stage, Negotiation(), ":" + text) == f"Ada {text}\r\n".encode()


def widest(stage, *lines):
    return max(wcwidth.width(shown) for line in lines for shown in stage.ask("Ada", line).split("\n"))


def test_tables_and_headings_follow_the_window(stage):
    stage.join("Ada")
    stage.type("Ada", "@doing Watching the freight lifts climb")
    assert widest(stage, "WHO") > 50
    for columns in (50, 40):
        stage.deliver(Negotiated(stage.links["Ada"].opened.connection, Negotiation(width=columns)))
        assert columns - 10 < widest(stage, "WHO", "@settings") < columns


@pytest.mark.parametrize("columns", [20, 30, 39, 50, 60])
def test_a_narrow_window_breaks_no_word_of_a_table(columns):
    rows = [("Coordination", "3D+2", "Willpower", "4D+2", "secondary +2")]
    drawn = draw(table(("Attribute", "Dice", "Skill", "Dice", "Rank"), rows), Style(width=columns))
    assert all(word in drawn for word in ("Attribute", "Coordination", "Willpower", "secondary"))
    assert max(map(len, drawn.split("\n"))) <= columns


def test_a_chosen_width_and_colour_outrank_negotiation_and_are_remembered(stage):
    stage.open("Ada")
    for line in ("@width 40", f"create Ada {PASSWORD}", "@colour 16"):
        stage.type("Ada", line)
    stage.drop("Ada")
    stage.restart()
    stage.join("Ada", Negotiation(name="any", width=120, mtts=1 + 8 + 256), verb="connect")
    assert wcwidth.width(stage.ask("Ada", "look").split("\n")[0]) == 40
    assert stage.ask("Ada", "@emit %x<#ff8800>hot") == "\x1b[1;33mhot\x1b[0m"
    stage.type("Ada", "@colour auto")
    assert stage.ask("Ada", "@emit %x<#ff8800>hot") == "\x1b[38;2;255;136;0mhot\x1b[0m"


@pytest.mark.parametrize(("mtts", "choice", "as_sentences"), [(1, "on", True), (1 + 64, "off", False)])
def test_screen_reader_mode_chosen_at_the_greeting_is_remembered(stage, mtts, choice, as_sentences):
    client = Negotiation(name="any", mtts=mtts)
    stage.join("Ada")
    stage.drop("Ada")
    stage.open("Ada", client)
    assert "screenreader" in "".join(stage.take("Ada"))
    stage.type("Ada", f"screenreader {choice}")
    stage.type("Ada", f"connect Ada {PASSWORD}")
    stage.drop("Ada")
    stage.restart()
    stage.join("Ada", client, verb="connect")
    assert ("Setting: @width, Value: auto." in stage.ask("Ada", "@settings")) == as_sentences


@pytest.mark.parametrize("tag", ["<Rules #1>", "%xy<Rules%xn #1>", "‹Rules #1›"])
@pytest.mark.parametrize("columns", [20, 30])
def test_wrapping_a_cell_starts_no_line_that_passes_for_the_rules(tag, columns):
    for words in range(1, 12):
        cell = parse_markup(f"{'word ' * words}{tag} Bo loses.")
        who = table(("Name", "Doing"), [("Bartholomew", cell)])
        drawn = wcwidth.strip_sequences(draw(who, Style(width=columns)))
        assert not any(line.lstrip()[1:].startswith("Rules") for line in drawn.split("\n"))
