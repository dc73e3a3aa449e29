"""Seeded random commands, absences and reloads, against what must always hold."""

import json
import random
import re
from itertools import permutations

import attrs
import pytest

from throwdown.engine import Character
from throwdown.engine.model import Sequence
from throwdown.engine.timers import Timer
from throwdown.features.conflict import Conflict, State, Step
from throwdown.features.conflict.archive import find_conflict
from throwdown.features.conflict.broadcast import story
from throwdown.features.conflict.client_records import record_for
from throwdown.features.conflict.declarations import QueuedDeclaration
from throwdown.features.conflict.fights import Fight
from throwdown.features.published_rules.model import rulebook
from throwdown.features.sheets import health_of, sheet_of
from throwdown.rulesets.published.health import hp, max_hp
from throwdown.testing import Stage

PLAYERS = ("Ada", "Bo", "Cy", "Dee")
FIGHTING = {
    "+challenge {who}=Blaster/I fire.": 5,
    "+challenge {who}=Persuasion": 3,
    "+attack {who}": 5,
    "+attack {who}, {other}=fists": 2,
    "+test {who}=odds": 2,
    "+test good thump": 1,
    "+throw {digit}": 16,
    "+throw {who}={digit}": 8,
    "+defend": 8,
    "+defend no gear": 2,
    "+pass": 6,
    "+roll Search vs {who}/Stealth": 1,
    "+ooc-agree {who}=Peace.": 2,
    "+ooc-agree {who}/Blaster/10=A trick shot.": 1,
    "+ooc-agree/winner {who}/{digit}=Over.": 2,
    "+ooc-agree {number}": 6,
    "+decline": 1,
    "+withdraw": 1,
    "+concede {who}": 1,
    "+stance {stance}": 1,
    "+odds": 1,
    "+conflict": 1,
    "+refer": 0.3,
    "+heal {who}": 1,
    "+gear/stow laser": 0.3,
    ":paces.": 2,
    "+block {who}": 0.1,
    "+unblock {who}": 2,
    "+fight {who}, {other} vs me": 2,
    "+fight/admit {who}": 0.5,
    "+fight": 0.5,
    "+unpause": 3,
    "+pause": 0.2,
}
WANDERING = {"practice": 1, "out": 3, "+reset": 1, "+flee": 0.5, "home": 3}
DIRECTING = {
    "+gm/bonus {who}=-{digit}": 2,
    "+gm/for {who}=+throw {digit}": 2,
    "+gm/for Line Warden=+attack {who}": 2,
    "+gm/rule {who}/{other}/{digit}=So be it.": 1,
    "+npc/add Line Warden=Line Warden": 1,
    "+fight {who}, {other} vs Line Warden": 1,
    "+fight/go": 1,
    "+fight/end": 0.5,
}
MEDDLING = {"+gm/wake {who}": 6, "+gm/undo {number}": 2, "+npc/remove line": 0.3, "@reload": 0.2}


class Game:
    def __init__(self, stage, seed):
        self.stage, self.random = stage, random.Random(seed)
        self.highest = 0
        for name in ("Wizard", *PLAYERS):
            stage.join(name)
        stage.type("Wizard", "+gear/give Ada=Multi-Spanner")
        stage.type("Wizard", "+gear/give Bo=Prototype Arc Rifle")

    def say(self, label, weighted):
        pick, names = self.random.choice, (*PLAYERS, *PLAYERS, "Line Warden", "Drillbot")
        (line,) = self.random.choices(list(weighted), list(weighted.values()))
        values = {"who": pick(names), "other": pick(names), "digit": pick("012345")}
        number, stance = self.highest - pick((0, 0, 0, 1, 2)), pick(("off", "off", "dodge", "stand", "fight"))
        self.stage.type(label, line.format(number=number, stance=stance, **values))
        self.highest = self._last_number()

    def _last_number(self):
        sequence = self.stage.turn().find(Sequence, "conflict")
        return sequence.last if sequence else 0

    def step(self, everyday, staff):
        stage, name, chance = self.stage, self.random.choice(PLAYERS), self.random.random()
        if name not in stage.links:
            stage.join(name, verb="connect")
        elif chance < 0.75:
            self.say(name, everyday)
        elif chance < 0.83:
            self.say("Wizard", staff)
        elif chance < 0.97:
            stage.wait(self.random.choice((1.5, 1.5, 6, 6, 130, 700)))
        elif chance < 0.985:
            stage.drop(name)
        else:
            self.random.choice((stage.reload, stage.reload, stage.restart))()

    def check(self):
        turn = self.stage.turn()
        book, conflicts = rulebook(turn), list(turn.all(Conflict))
        for one in turn.all(Character):
            sheet = sheet_of(turn, one.id)
            assert 0 <= hp(book, sheet) <= max_hp(book, sheet)
            own = [each for each in conflicts if each.fight and one.id in each.parties]
            waiting = [(each.system, each.room, each.private) for each in own if each.state is State.WAITING]
            assert len(waiting) == len(set(waiting)), "two rounds at once would give extra actions"
            assert sum(each.state is State.REVEALING for each in own) <= 1
        for conflict in conflicts:
            clock = "conflict_beat" if conflict.state is State.REVEALING else "conflict_deadline"
            assert turn.find(Timer, f"{clock}:{conflict.id}") or clock in conflict.held, (
                "it would wait for ever"
            )
            self._check_secrets(turn, conflict)
            for who in conflict.parties if conflict.fight else ():
                assert not turn.find(Character, who) or health_of(turn, who) == conflict.health[who]

    def _check_secrets(self, turn, conflict):
        """What anyone can read must be the same whatever was thrown, until a beat has shown it."""
        if conflict.system in ("challenge", "test") and conflict.shown < 2:
            other = attrs.evolve(
                conflict, answers={key: 5 - value for key, value in conflict.answers.items()}
            )
            for viewer in conflict.names:
                record = record_for(turn, conflict, viewer)
                assert record == record_for(turn, other, viewer)
                assert not re.search(r'"throws": \[|"winner": "|"dice"', json.dumps(record))
            assert story(turn, conflict, None) == story(turn, other, None)

    def play(self, steps, everyday, staff):
        for _ in range(steps):
            self.step(everyday, staff)
            self.check()
        self.stage.wait(16 * 60)
        for name in PLAYERS:
            if name not in self.stage.links:
                self.stage.join(name, verb="connect")
            self.stage.type(name, "+unpause")
            self.stage.drop(name)
        self.stage.wait(3 * 3600)
        turn = self.stage.turn()
        assert not [*turn.all(Conflict), *turn.all(Fight), *turn.all(QueuedDeclaration)]
        assert not [timer for timer in turn.all(Timer) if re.match("conflict_(?!sitting)", timer.action)]
        past = [find_conflict(turn, number + 1) for number in range(self._last_number())]
        for conflict in past:
            _check_endings(conflict)
        return past


def _check_endings(conflict):
    """A declaration in a fight ends in a result, but for the stated ways out."""
    notes = " ".join(note.text for note in conflict.notes)
    for move in conflict.moves if conflict.fight and not conflict.undone else ():
        if move.ending is None:
            assert move.target is None or move.number in conflict.outcome.winners
        elif move.ending.step is Step.LAPSE:
            ends = "|".join(conflict.names[who] for who in move.ends)
            idle = move.target not in conflict.active and "No answer from" in notes
            excused = rf"Called off|({ends}) (has left during the pause|is knocked out|is gone)"
            assert idle or re.search(excused, notes), notes


@pytest.mark.parametrize("seed", range(3))
def test_no_conflict_sticks_or_shows_a_secret(tmp_path, seed):
    with Stage(tmp_path, [f"conflicts.first_day_hours={24 * (seed == 0)}"]) as stage:
        past = Game(stage, seed).play(500, FIGHTING | WANDERING, DIRECTING | MEDDLING)
    assert {"challenge", "combat", "test", "agreement"} <= {conflict.system for conflict in past}


@pytest.mark.parametrize("seed", range(3, 5))
def test_effects_apply_once(tmp_path, seed):
    """With nothing else to change HP, everyone ends with just what the records say that they lost."""
    with Stage(tmp_path, ["rules.hp_per_pip=20"]) as stage:
        past = Game(stage, seed).play(400, FIGHTING, DIRECTING)
        turn = stage.turn()
        changes = [change for conflict in past for change in conflict.outcome.changes]
        assert changes
        for one in turn.all(Character):
            lost = sum(-change.amount for change in changes if (change.who, change.field) == (one.id, "hp"))
            assert sheet_of(turn, one.id).hp_lost == lost


def test_the_order_of_the_throws_does_not_change_a_batch(tmp_path):
    throws = [("Ada", "+throw 5"), ("Bo", "+throw Ada=5"), ("Bo", "+throw Cy=2"), ("Cy", "+throw 2")]
    results = set()
    for number, order in enumerate(list(permutations(throws))[::5]):
        with Stage(tmp_path / str(number)) as stage:
            for name in PLAYERS[:3]:
                stage.join(name)
            for name, target in (("Ada", "Bo"), ("Cy", "Bo"), ("Bo", "Ada")):
                stage.type(name, f"+challenge {target}=Melee")
            for name, line in order:
                stage.type(name, line)
            stage.wait(10)
            record = stage.ask("Ada", "+conflict/json")
            assert json.loads(record)["state"] == "resolved"
            results.add((record, *(stage.ask(name, "+sheet/json") for name in PLAYERS[:3])))
    assert len(results) == 1


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_typing_changes_a_random_round(tmp_path, seed):
    """Each player types the same lines in their own order, however those fall among everyone else's."""
    chance, results = random.Random(seed), set()
    sides = {"Ada": ("Cy", "Dee"), "Bo": ("Cy", "Dee"), "Cy": ("Ada", "Bo"), "Dee": ("Ada", "Bo")}
    turns = {
        name: [f"+attack {chance.choice(foes)}" for _ in range(chance.randint(name == "Ada", 5))]
        for name, foes in sides.items()
    }
    for lines in turns.values():
        lines.insert(chance.randint(0, len(lines)), chance.choice(("+defend", "+pass")))
    for number in range(3):
        with Stage(tmp_path / str(number), ["conflicts.first_day_hours=0"]) as stage:
            for name in ("Wizard", *PLAYERS):
                stage.join(name)
            stage.type("Wizard", "+fight Ada, Bo vs Cy, Dee, Wizard")
            typists = [name for name, lines in turns.items() for _ in lines]
            chance.shuffle(typists)
            left = {name: iter(lines) for name, lines in turns.items()}
            for name in typists:
                stage.type(name, next(left[name]))
            stage.type("Wizard", "+pass")
            stage.wait(31 * 60)
            told = json.loads(stage.ask("Wizard", "+conflict/json 1"))
            assert told["state"] == "resolved"
            results.add(json.dumps([told["rolls"], told["health"]], sort_keys=True))
    assert len(results) == 1
