import pytest

from throwdown.testing import Browser, Stage
from throwdown_server.folder import GameFolder

KITS = ["station", "saltmarsh", "d20", "fudge", "moves", "pool"]


def names_on(page):
    return [link.removeprefix("/characters/") for link in page.links if link.startswith("/characters/")]


def test_a_player_writes_their_profile_with_forms(stage, ada):
    page = ada.get("/profile")
    page = ada.submit(page.form("@desc"), text="Tall.%r%xrScarred%xn <b>twice</b>.")
    page = ada.submit(page.form("+finger/set", "Heading"), field="Hooks", text="Owes 100% of it.")
    page = ada.submit(page.form("+pronouns"), text="she/her")
    seen = Browser(stage).log_in("Bo").get("/characters/ada")
    assert all(text in seen.text for text in ("Scarred <b>twice</b>.", "Owes 100% of it.", "she/her"))
    assert {"+block", "+report"} < {form.command for form in seen.forms} and "/mail?to=Ada" in seen.links

    for form in (page.form("@desc"), page.form("+finger/set", "Hooks")):
        assert ada.submit(form).status == 200
    again = Browser(stage).log_in("Bo").get("/characters/ada")
    assert again.text == seen.text and again.html.count("ink-") == seen.html.count("ink-") > 0


def test_a_visitor_sees_only_what_is_published(stage, ada):
    for line in (
        "+finger/set Hooks=Debts",
        "+limits/set Spiders",
        "+bg Orphan.",
        "+bg/share on",
        "+lfrp Heist",
    ):
        stage.type("Ada", line)
    visitor = Browser(stage)
    assert names_on(visitor.get("/characters")) == []
    for name in ("Ada", "Nobody"):
        assert visitor.get(f"/characters/{name}").path == f"/login?next=%2Fcharacters%2F{name}"

    ada.submit(ada.get("/profile").form("+finger/publish"))
    assert names_on(visitor.get("/characters")) == ["Ada"]
    public = visitor.get("/characters/Ada").text + visitor.get("/characters?show=online").text
    for_players = Browser(stage).log_in("Bo").get("/characters/Ada").text
    assert "Debts" in public
    for word in ("Spiders", "Orphan", "Heist", "connected", "Gear"):
        assert word in for_players and word not in public

    stage.type("Ada", "+finger/publish off")
    assert visitor.get("/characters/Ada").path.startswith("/login")


def test_a_block_hides_one_profile_and_tells_nobody(stage, ada):
    for line in ("@desc me=Sneering.", "+finger/set Hooks=Insults", "@doing Lurking"):
        stage.type("Bo", line)
    bo = Browser(stage).log_in("Bo")
    before = bo.get("/characters/Ada").text
    page = ada.submit(ada.get("/characters/Bo").form("+block"))
    assert not any(
        word in page.text + ada.get("/characters").text for word in ("Sneer", "Insults", "Lurking")
    )
    assert bo.get("/characters/Ada").text == before
    assert "Insults" in ada.submit(page.form("+unblock")).text


def test_hidden_staff_do_not_show_as_connected(stage, ada):
    stage.type("Wizard", "@hide")
    assert names_on(ada.get("/characters?show=online")) == ["Ada", "Bo"]
    assert "idle" not in ada.get("/characters/Wizard").text


def test_the_directory_lists_each_character_once_over_its_pages(stage, ada, monkeypatch):
    monkeypatch.setattr("throwdown.features.people.directory._ON_A_PAGE", 2)
    stage.type("Bo", "@alias me=Abbot")
    first = ada.get("/characters")
    second = ada.get(next(link for link in first.links if "start=" in link))
    assert (names_on(first), names_on(second)) == (["Ada", "Bo"], ["Wizard"])
    assert names_on(ada.get("/characters?q=BO")) == names_on(ada.get("/characters?q=abb")) == ["Bo"]


def test_a_page_lists_only_shared_logs(stage, ada):
    for number, title in enumerate(("Told", "Untold"), 1):
        for line in (f"+scene/start {title}", ":waves.", f"+scene/end {number}"):
            stage.type("Ada", line)
    stage.type("Ada", "+scene/share 1")
    page = Browser(stage).log_in("Bo").get("/characters/Ada")
    assert "/logs/1" in page.links and "Untold" not in page.text


@pytest.mark.parametrize("kit", KITS)
def test_chargen_and_xp_by_forms(tmp_path, kit):
    (folder := GameFolder(tmp_path)).make()
    folder.copy_starter_world(kit)
    with Stage(tmp_path) as stage:
        stage.join("Wizard"), stage.join("Ada")
        ada = Browser(stage).log_in("Ada")
        page = ada.submit(ada.get("/chargen").form("portal/chargen/start", "from nothing"))
        assert " left" in page.text
        page = ada.submit(page.form("portal/chargen/start"))
        page = ada.submit(page.form("portal/chargen/save"))
        assert "Your draft is saved." in page.text
        page = ada.submit(page.form("+chargen/done"))
        assert "You have 0 XP left" in page.text and "+xp/spend" not in page.html
        stage.type("Wizard", "+xp/award Ada=500")
        offers = [form for form in ada.get("/chargen").forms if form.command == "+xp/spend"]
        for form in (offers[-1], offers[0]):
            assert (
                "You spend" in ada.submit(form, **{k: "Grit" for k, v in form.fields.items() if not v}).text
            )


def test_a_draft_takes_all_of_a_forms_edits_or_none(stage, ada):
    form = ada.submit(ada.get("/chargen").form("portal/chargen/start", "from nothing")).form(
        "portal/chargen/save"
    )
    before = stage.ask("Ada", "+chargen")
    page = ada.submit(form, edits="/Attributes/Physique/3D, /Attributes/Physique/9D")
    assert page.status == 422 and "has changed" in page.text and stage.ask("Ada", "+chargen") == before
    page = ada.submit(form, edits="/Skills/Melee/4D, /Attributes/Physique/3D")
    assert "Melee4D" in page.text.replace(" ", "") and "Physique3D" in page.text.replace(" ", "")


def test_a_players_words_on_a_sheet_can_be_taken_down(tmp_path):
    (folder := GameFolder(tmp_path)).make()
    folder.copy_starter_world("fudge")
    with Stage(tmp_path) as stage:
        stage.join("Wizard"), stage.join("Ada")
        ada = Browser(stage).log_in("Ada")
        form = ada.submit(ada.get("/chargen").form("portal/chargen/start")).form("+chargen/set")
        ada.submit(ada.submit(form, value="Rudeword").form("+chargen/done"))
        assert "Rudeword" in ada.get("/profile").text
        assert "Removed 1" in stage.ask("Wizard", f"@takedown profile Ada/{form.fields['name']}=No.")
        assert "Rudeword" not in ada.get("/profile").text


def test_a_secret_group_shows_only_to_its_members(stage, ada):
    stage.type("Ada", "+group/create Cabal=secret")
    stage.type("Ada", "+group/create Choir=open")
    seen = Browser(stage).log_in("Bo").get("/characters/Ada").text
    assert "Choir" in seen and "Cabal" not in seen and "Cabal" in ada.get("/profile").text
