"""The SQL histories, against a dict that does the same."""

import random

import pytest

from throwdown.engine import History, Refused, coloured
from throwdown_server.host import histories, search
from throwdown_server.host.store import Store

NOTES = History("note", str, lambda text: text)
OTHERS = History("other", str, lambda text: text)
KINDS = {kind.name: kind for kind in (NOTES, OTHERS)}
WORDS = ["red", "door", "the", "entry_id"]
SHELVES = [0, 1, 2, "1", "a b"]


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "db", {})
    yield opened
    opened.close()


def index_all(store):
    store.histories.keep_turn()
    while store.histories.unindexed:
        store.histories.catch_up(KINDS)
    store.commit([])


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_changes_rollbacks_and_indexing_reads_back_right(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(histories, "_MOST_UNKEYED", 7)
    for name, value in {"_SLICE_ENTRIES": 4, "_RARE": 12, "_KEYS_AT_ONCE": 2}.items():
        monkeypatch.setattr(search, name, value)
    dice, store, kept, ever = random.Random(seed), Store(tmp_path / "db", {}), {}, 0
    for _ in range(200):
        sql, now = store.histories, dict(kept)
        for _ in range(dice.randint(1, 4)):
            change(sql, now, dice, ever)
        if dice.random() < 0.5:
            check(sql, now, dice)
        if dice.random() < 0.2:
            sql.undo_turn()
        else:
            sql.keep_turn()
            kept, ever = now, max([ever, *now])
        if dice.random() < 0.3:
            sql.catch_up(KINDS)
        if dice.random() < 0.5:
            store.commit([])
            if dice.random() < 0.2:
                store.close()
                store = Store(tmp_path / "db", {})
    store.close()


def change(sql, model, dice, ever):
    kind, key = dice.choice([NOTES, OTHERS]), dice.choice(SHELVES)
    text, action = " ".join(dice.sample(WORDS, 2)), dice.random()
    entry_id = dice.choice([*model, max(model)] if model else [0])
    if action < 0.6 or not model:
        entry_id = sql.add(kind, key, text)
        assert entry_id > ever
        model[entry_id] = (kind, key, text)
    elif action < 0.8:
        sql.replace(model[entry_id][0], entry_id, text, key)
        model[entry_id] = (model[entry_id][0], key, text)
    else:
        sql.remove(model.pop(entry_id)[0], entry_id)


def check(sql, model, dice):
    keys, words, skip = dice.sample(SHELVES, 3), dice.sample(WORDS, dice.randint(1, 2)), dice.randint(0, 2)
    mine = [
        (entry_id, *model[entry_id][1:])
        for entry_id in sorted(model, reverse=True)
        if model[entry_id][0] is NOTES
    ]
    hits = [entry_id for entry_id, key, text in mine if key in keys and set(words) <= set(text.split())]
    assert [one.id for one in sql.search(NOTES, keys, " ".join(words), limit=5, skip=skip)] == hits[skip:][:5]
    shelved = [row for row in mine if row[1] == keys[0]]
    for oldest_first, rows in ((False, shelved), (True, shelved[::-1])):
        page = sql.page(NOTES, keys[0], limit=5, skip=skip, oldest_first=oldest_first)
        assert [(one.id, one.key, one.entry) for one in page] == rows[skip:][:5]
    assert sql.count(NOTES, keys[0]) == len(shelved)


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize(
    ("typed", "found"),
    [
        *[
            (words, True)
            for words in ("LODZ", "łódź", "zoe", "Zoe\u0308", "it's", "москва", "東京", "blushes")
        ],
        *[(words, True) for words in ('"late', "late*", "(late)", "text:late", "-late", "NOT late", "^late")],
        *[(words, False) for words in ("late OR never", "NEAR(late zoe)", "lat", "hr", '"', "*", "", "§")],
    ],
)
def test_words_match_as_people_type_them_and_are_never_syntax(store, typed, found, indexed):
    text = f"Zoë: “it’s not late” — in Łódź… text Москва 東京都 {coloured('hr', 'blu')}shes"
    store.histories.add(NOTES, 1, text)
    if indexed:
        index_all(store)
    assert [one.entry for one in store.histories.search(NOTES, [1], typed, limit=5)] == [text] * found


def test_a_search_for_too_many_words_names_the_limit(store):
    with pytest.raises(Refused, match="limit is 20"):
        store.histories.search(NOTES, [1], " ".join(map(str, range(21))), limit=5)
