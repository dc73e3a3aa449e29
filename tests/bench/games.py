"""Games to measure on. They are written in bulk through the game's own records, and kept for the next run."""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import attrs

import live
from bench.players import PASSWORD, player_name
from bench.writing import Writer, word
from throwdown.engine import OBJECTS, PLAYERS_BY_NAME, Character, Exit, Room, Thing, Turn, fold
from throwdown.features.accounts import account_of, new_account, new_character, start_room
from throwdown.features.boards.records import POSTS, Board
from throwdown.features.building.ownership import Ownership
from throwdown.features.mail.mailbox import RECEIVED, SENT
from throwdown.features.messaging.folders import MessageFolder
from throwdown.features.messaging.letters import Letter
from throwdown.features.messaging.message_numbers import Numbers
from throwdown.features.messaging.parties import Party
from throwdown.features.people.finger import LastSeen
from throwdown.features.people.profiles import Profile
from throwdown.features.scenes import model as scenes
from throwdown.features.sheets.storage import own_sheet
from throwdown.testing import Stage
from throwdown_server.folder import GameFolder
from throwdown_server.host import schema
from throwdown_server.host.passwords import hash_password

CAST = ("Ada", "Bo", "Cy")  # they type the samples, and have as long a past as anyone
REGULARS, CONNECTED, ROOM_SIZE = 100, 2000, 10
CHARACTERS, ROOMS = 20_000, 50_000
SCENES, POSES_EACH, MAILS, POST_COUNT = 10_000, 100, 100_000, 10_000

_RECIPE = b"".join(Path(file).read_bytes() for file in (__file__, schema.__file__))
CACHE = Path(tempfile.gettempdir(), f"throwdown-bench-{os.getuid()}")


def fresh():
    """The starter world, with the cast."""
    return _cached("fresh", None, _add_cast)


def aged():
    """The fresh game, after its hundred regulars have written a million poses, and mail and posts."""
    return _cached("aged", fresh, _add_past)


def peopled():
    """The fresh game, with enough characters for 2,000 to connect, sitting in rooms of ten."""
    return _cached("peopled", fresh, lambda stage: _add_crowd(stage, CONNECTED, CONNECTED // ROOM_SIZE))


def vast():
    """The aged game, with 20,000 characters and 50,000 rooms."""
    return _cached("vast", aged, lambda stage: _add_crowd(stage, CHARACTERS, ROOMS))


def copy(game, to):
    shutil.copytree(game, to)
    GameFolder(to).copy_starter_world()
    os.sync()  # or the game's first commit would wait for the whole copy


def _cached(name, base, grow):
    CACHE.mkdir(mode=0o700, exist_ok=True)
    kept = CACHE / f"{name}-{hashlib.sha256(_RECIPE).hexdigest()[:8]}"
    if not kept.exists():
        for stale in CACHE.glob(f"{name}-*"):
            shutil.rmtree(stale)
        draft = kept.with_suffix(".draft")
        if base:
            copy(base(), draft)
        print(f"Building the {name} game, once, in {CACHE}.", file=sys.stderr)
        with Stage(draft) as stage:
            stage.now = time.time()
            grow(stage)
        shutil.rmtree(draft / "world")  # so that each run gets today's starter world
        draft.rename(kept)
    return kept


@contextmanager
def _committed(stage):
    turn = stage.turn()
    yield turn
    stage.host.game.transact(turn, lambda *_: None, None)
    stage.host.store.commit(stage.host.game.take_batch().changed)


def _named(turn: Turn, name):
    return turn.where(PLAYERS_BY_NAME, fold(name))[0]


def _cheap_hash(turn, password):
    """At full strength, logging 2,000 players in would take a minute."""
    return hash_password(password, turn.passwords.hasher)


def _add_cast(stage):
    with _committed(stage) as turn:
        owner = account_of(turn, _named(turn, "Wizard"))
        turn.change(owner, password_hash=_cheap_hash(turn, live.WIZARD_PASSWORD))
        for name in (*CAST, *(f"Old{word(number)}" for number in range(REGULARS - len(CAST)))):
            new_character(turn, name, new_account(turn, _cheap_hash(turn, PASSWORD)))


def _add_past(stage):
    """Nothing in it has been searched yet, so the first search of each kind is the slowest."""
    writer, turn, counts = Writer(0), stage.turn(), Counter()
    regulars = [one for one in turn.all(Character) if one.name != "Wizard"]
    boards = [board for board in turn.all(Board) if board.name != "Staff"]
    popularity = [10 if board.name == "General" else 1 for board in boards]

    def letter(author, *to):
        return Letter(Party.of(author), turn.now, writer.title(), writer.text(11), tuple(map(Party.of, to)))

    def file(history, key, letter):
        counts[history, key] += 1
        turn.histories.add(history, key, attrs.evolve(letter, number=counts[history, key]))

    for _ in range(SCENES // 100):
        with _committed(stage) as turn:
            for _ in range(100):
                # The first ten regulars, and so the cast, have over a thousand scenes each.
                cast = [writer.random.choice(regulars[:10]), *writer.random.sample(regulars[10:], 3)]
                _add_scene(turn, writer, cast)
                for board in writer.random.choices(boards, popularity, k=POST_COUNT // SCENES):
                    file(POSTS, board.id, letter(writer.random.choice(regulars)))
                for _ in range(MAILS // SCENES):
                    author, reader = writer.random.sample(regulars, 2)
                    file(SENT, author.id, mail := letter(author, reader))
                    file(RECEIVED, reader.id, mail)
    with _committed(stage) as turn:
        for (history, key), count in counts.items():
            MessageFolder(turn, history, key).mark("held", Numbers.of(*range(1, count + 1)))


def _add_scene(turn, writer, cast):
    number, room, shared = turn.next_id(scenes.NUMBERS), start_room(turn), writer.random.random() < 0.5
    for one in cast:
        turn.histories.add(scenes.PLAYED, one.id, number)
    for one in writer.random.choices(cast, k=POSES_EACH):
        turn.histories.add(
            scenes.LOG, number, scenes.LogEntry(turn.now, one.id, f"{one.name} {writer.text(5)}")
        )
    scene = scenes.Scene(
        *(number, room.id, room.name, cast[0].id, turn.now, writer.title(), writer.text(2)),
        cast={one.id: scenes.Participant(one.name, one.account, shares=shared) for one in cast},
        ended=turn.now,
        listing=turn.histories.add(scenes.SHARED, scenes.PUBLIC, number) if shared else None,
    )
    turn.histories.add(scenes.ARCHIVE, number, scene)


def _add_crowd(stage, characters, rooms):
    writer = Writer(1)
    with _committed(stage) as turn:
        places = _add_rooms(turn, writer, rooms)
        password_hash = _cheap_hash(turn, PASSWORD)
        for number in range(characters):
            name = player_name(number) if number < CONNECTED else word(number).title()
            one = new_character(turn, name, new_account(turn, password_hash))
            room = places[number // ROOM_SIZE] if number < CONNECTED else writer.random.choice(places)
            turn.change(one, room=room.id, description=writer.text(4))
            turn.add(LastSeen(one.id, turn.now))
            turn.add(Profile(one.id, "they/them", writer.title()))
            if number % 2:
                turn.add(own_sheet(turn, one.id))


def _add_rooms(turn, writer, count):
    """A ring of rooms, each with a way on and a way back, and one in five with a thing in it."""
    owner = _named(turn, "Wizard").id
    rooms = [Room(turn.next_id(OBJECTS), writer.title().title(), writer.text(4)) for _ in range(count)]
    for number, room in enumerate(rooms):
        turn.add(room)
        turn.add(Ownership(room.id, owner))
        for name, step in (("North", 1), ("South", -1)):
            turn.add(
                Exit(turn.next_id(OBJECTS), name, room.id, rooms[(number + step) % count].id, (name[0],))
            )
        if number % 5 == 0:
            turn.add(Ownership(turn.add(Thing(turn.next_id(OBJECTS), writer.title(), room.id)).id, owner))
    return rooms
