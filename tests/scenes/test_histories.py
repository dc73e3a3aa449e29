"""The SQL histories, against a dict that does the same."""

import random

import pytest

from throwdown.engine import FIRST_RESULTS, History, Refused, coloured
from throwdown_server.host import key_index, search
from throwdown_server.host.store import Store

NOTES = History("note", str, lambda text: text)
OTHERS = History("other", str, lambda text: text)
WORDS = ["red", "door", "the", "entry_id"]
KEYS = [0, 1, 2, "1", "a b"]


@pytest.fixture
def store(tmp_path):
    opened = Store(tmp_path / "db", {})
    yield opened
    opened.close()


def all_matches(sql, keys, words, limit=5):
    matches, position = [], FIRST_RESULTS
    while position:
        found = sql.search([(NOTES, key) for key in keys], words, limit=limit, start=position)
        assert len(found.matches) <= limit
        matches, position = matches + found.of(NOTES), found.following
    return matches


def index_all(store):
    store.histories.keep_turn()
    all_matches(store.histories, [1], "anything")
    while store.histories.unindexed:
        store.histories.catch_up()
    store.commit([])


@pytest.mark.parametrize("seed", range(8))
def test_any_mix_of_changes_rollbacks_and_indexing_reads_back_right(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(key_index, "_MOST_UNINDEXED", [7, 40][seed % 2])
    small = {"_SEGMENT_ENTRIES": 4, "_SMALL_SEGMENT": 12, "_IDS_AT_ONCE": 3, "_SLICE_WORK": 60}
    for name, value in (small | {"_SEARCH_WORK": [100, 5000][seed // 4]}).items():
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
            sql.catch_up()
        if dice.random() < 0.5:
            store.commit([])
            if dice.random() < 0.2:
                store.close()
                store = Store(tmp_path / "db", {})
    store.close()


def change(sql, model, dice, ever):
    kind, key = dice.choice([NOTES, OTHERS]), dice.choice(KEYS)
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
    keys, words, skip = dice.sample(KEYS, 3), dice.sample(WORDS, dice.randint(1, 2)), dice.randint(0, 9)
    mine = [
        (entry_id, *model[entry_id][1:])
        for entry_id in sorted(model, reverse=True)
        if model[entry_id][0] is NOTES
    ]
    hits = [row[0] for key in keys for row in mine if row[1] == key and set(words) <= set(row[2].split())]
    assert [one.id for one in all_matches(sql, keys, " ".join(words))] == hits
    under_key = [row for row in mine if row[1] == keys[0]]
    for oldest_first, rows in ((False, under_key), (True, under_key[::-1])):
        page = sql.page(NOTES, keys[0], limit=5, skip=skip, oldest_first=oldest_first)
        assert [(one.id, one.key, one.entry) for one in page] == rows[skip:][:5]
    assert sql.count(NOTES, keys[0]) == len(under_key)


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
    assert [one.entry for one in all_matches(store.histories, [1], typed)] == [text] * found


def test_a_search_for_too_many_words_names_the_limit(store):
    with pytest.raises(Refused, match="limit is 20"):
        all_matches(store.histories, [1], " ".join(map(str, range(21))))


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize(
    ("typed", "found", "missed"),
    [
        ("東京", ["東京都に行く", "彼はTokyo東京へ"], ["京都の東", "東、京", "東 京"]),
        ("東京 京都", ["京都から東京へ"], ["東京"]),
        ("कम", ["यह कम है"], ["काम", "कमी"]),
        ("カラス", ["黒いカラスが", "ｶﾗｽ"], ["ガラス", "カラズ", "カ\u3099ラス", "ｶﾞﾗｽ"]),
        ("イカ", ["イカだ"], ["イガ"]),
        ("ไม", ["ทำไม"], ["ไม่"]),
        ("서울", ["서울에서"], ["울서"]),
        ("мой", ["МОЙ дом"], ["мои"]),
        ("كتب", ["كَتَبَ"], ["كاتب"]),
        ("obrien", ["O'Brien", "O’Brien’s hat", "Obrien"], ["O Brien", "obriens"]),
        ("O'Brien", ["O’Brien", "'O'Brien'", "OBrien"], ["Brien, o"]),
        ("zoe", ["Zoë's", "ＺＯＥ"], ["zoey"]),
    ],
)
def test_a_search_finds_only_what_was_asked_for_and_all_of_it(store, typed, found, missed, indexed):
    for text in found + missed:
        store.histories.add(NOTES, 1, text)
    if indexed:
        index_all(store)
    assert [one.entry for one in all_matches(store.histories, [1], typed)] == found[::-1]


def test_a_search_of_a_huge_fresh_log_goes_in_steps_and_the_next_in_one(store):
    sql = store.histories
    for number in range(300):
        sql.add(NOTES, 1, f"{'needle' if number == 0 else ''} {'hay ' * 10_000}")
    first = sql.search([(NOTES, 1)], "needle", limit=5)
    assert (first.matches, first.cut_short) == ([], True)
    assert [one.id for one in all_matches(sql, [1], "needle")] == [1]
    index_all(store)
    second = sql.search([(NOTES, 1)], "needle", limit=5)
    assert ([one.id for one in second.of(NOTES)], second.following) == ([1], None)


def test_removing_entries_gives_their_space_back(tmp_path):
    store = Store(file := tmp_path / "db", {})
    ids = [store.histories.add(NOTES, 1, "hay " * 10_000) for _ in range(100)]
    index_all(store)
    store.close()
    assert file.stat().st_size > 4_000_000
    store = Store(file, {})
    for entry_id in ids:
        store.histories.remove(NOTES, entry_id)
    store.histories.keep_turn()
    store.commit([])
    store.close()
    assert file.stat().st_size < 100_000
