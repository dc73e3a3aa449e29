"""Format 1 kept whole sheets in a conflict, and each effect as the sheets before and after."""

import sqlite3
from functools import partial

import msgspec

from throwdown.engine import Problems
from throwdown.features.conflict import Outcome, Step, with_applied
from throwdown.ruleset import Ruleset
from throwdown.rulesets.published.ruleset import PublishedRules
from throwdown.rulesets.published.sheet import Sheet
from throwdown_server.host.format_2.rows import Json, World, rewrite


def upgrade(db: sqlite3.Connection, world: World) -> None:
    if db.execute("SELECT 1 FROM record LIMIT 1").fetchone() is None:  # a new game, with any ruleset
        return
    if not isinstance(rules := world[Ruleset], PublishedRules):
        raise Problems("This game was played with the published rules. Put its own world folder back.")
    rewrite(db, "record", "conflict", partial(_convert, rules, applied=False))
    rewrite(db, "history", "conflict", partial(_convert, rules, applied=True))


def _convert(rules: PublishedRules, conflict: Json, *, applied: bool) -> None:
    sheets = conflict.pop("sheets") if conflict["fight"] else {}
    conflict["health"] = {who: rules.health(msgspec.convert(sheet, Sheet)) for who, sheet in sheets.items()}
    if outcome := conflict["outcome"]:
        done = Outcome(Step.RESOLVE, (), (), {})
        for effect in outcome.pop("effects"):
            before, after = (msgspec.convert(effect[when], Sheet) for when in ("before", "after"))
            done = with_applied(rules, done, effect["who"], before, after)
        outcome["changes"] = done.changes
        if applied:
            outcome |= {"health": done.health, "fields": done.fields}
