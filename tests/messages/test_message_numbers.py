"""Mail and posts keep their numbers, whatever is removed around them."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from throwdown.engine import Refused
from throwdown.features.messaging.message_numbers import Numbers, picked
from throwdown.testing import Stage

some_numbers = st.sets(st.integers(1, 300))


@pytest.fixture
def stage(tmp_path):
    with Stage(tmp_path) as stage:
        stage.join("Ada")
        stage.join("Bo")
        yield stage


def listed_mail(stage, command):
    """Each number and subject, over every page."""
    rows = {}
    while command:
        shown = stage.ask("Bo", command)
        rows |= {int(number): title for number, title in re.findall(r"^(\d+) .* (S\d+) ", shown, re.M)}
        command = (following := re.search(r"Next: (.*)", shown)) and following[1]
    return rows


@settings(derandomize=True, max_examples=50)
@given(some_numbers, some_numbers, st.integers(0, 400), st.integers(0, 400))
def test_numbers_behave_as_sets(a, b, low, high):
    x, y = Numbers.of(*a), Numbers.of(*b)
    assert (list(x | y), list(x & y), list(x - y)) == (sorted(a | b), sorted(a & b), sorted(a - b))
    assert (len(x), x.last, list(reversed(x))) == (len(a), max(a, default=0), sorted(a, reverse=True))
    assert list(x.between(low, high)) == [n for n in sorted(a) if low <= n <= high]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2", [2]),
        ("#2", [2]),
        ("2 - 5", [2, 3, 5]),
        ("5-2", [2, 3, 5]),
        ("1,3 9", [1, 3, 9]),
        ("5-", [5, 9]),
        ("-2", [1, 2]),
        ("1-999999999", [1, 2, 3, 5, 9]),
        ("UNREAD", [9]),
        ("read", [1, 2, 3, 5]),
        ("last", [9]),
    ],
)
def test_numbers_as_they_are_typed(typed, meant):
    assert list(picked(typed, Numbers.of(1, 2, 3, 5, 9), Numbers.of(9), "mail")) == meant


@pytest.mark.parametrize("typed", ["4", "0", "-", "1-2-3", "6-8", "10-", "two", "1234567890", "²", ","])
def test_numbers_that_mean_nothing_are_refused(typed):
    with pytest.raises(Refused):
        picked(typed, Numbers.of(1, 2, 3, 5, 9), Numbers(), "mail")


@pytest.mark.parametrize("seed", range(3))
def test_a_mailbox_matches_a_plain_model(stage, seed):
    chance, kept, trash, last = random.Random(seed), set(), set(), 0
    for _ in range(250):
        roll = chance.random()
        if roll < 0.55 or not kept:
            last += 1
            stage.type("Ada", f"@mail Bo=S{last}/Text")
            kept.add(last)
            continue
        number = chance.choice(sorted(kept))
        if roll < 0.75:
            stage.type("Bo", f"@mail/delete {number}")
            kept, trash = kept - {number}, trash | {number}
        elif roll < 0.8:
            stage.type("Bo", "@mail/undelete all")
            kept, trash = kept | trash, set()
        elif roll < 0.88:
            stage.type("Bo", "@mail/purge")
            trash = set()
        else:
            assert f"Mail {number}: S{number} " in stage.ask("Bo", f"@mail {number}")
    stage.restart()
    assert listed_mail(stage, "@mail") == {number: f"S{number}" for number in kept}
    assert listed_mail(stage, "@mail/trash") == {number: f"S{number}" for number in trash}


def test_a_large_purge_finishes_across_a_restart_and_spares_later_trash(stage):
    for number in range(1, 131):
        stage.type("Ada", f"@mail Bo=S{number}/Text")
    stage.type("Bo", "@mail/delete 1-128")
    assert stage.ask("Bo", "@mail/purge") == "128 mails purged."
    stage.type("Bo", "@mail/delete 129")
    stage.restart()
    stage.wait(5)
    assert (listed_mail(stage, "@mail/trash"), listed_mail(stage, "@mail")) == ({129: "S129"}, {130: "S130"})


def test_many_unread_posts_come_a_few_at_a_time(stage):
    for number in range(1, 26):
        stage.type("Ada", f"+bbpost 2/S{number}=Text")
    command, seen = "+bbread 2/u", []
    while command:
        shown = stage.ask("Bo", command)
        seen.append([int(number) for number in re.findall(r"General 2/(\d+): S\1 ", shown)])
        command = (following := re.search(r"Next: (.*)", shown)) and following[1]
    assert seen == [list(range(1, 11)), list(range(11, 21)), list(range(21, 26))]
    assert stage.ask("Bo", "+bbscan") == "You have no unread posts."
