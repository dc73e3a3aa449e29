"""An outsider sees the same game whether or not a secret group exists."""

from throwdown.testing import Stage

PROBES = [
    "+groups",
    "+groups/mine",
    "+finger Ada",
    "vault",
    "examine vault",
    "examine here",
    "@channel",
    "+bbread",
    "+pub Hello.",
    "@lock vault=Cabal",
    "@lock vault=group:Cabal",
    "@lock vault=group:Cabal/Leader",
    "@mail group:Cabal=Hello/There.",
    "@takedown/list group Cabal",
    *(
        f"+group{switch} {name}{rest}"
        for name in ("Cabal", "Cab", "Cabbal", "Cabal#1", "Cabal#2", "#1", "1")
        for switch, rest in [
            ("", ""),
            ("/join", ""),
            ("/leave", ""),
            ("/invite", "=me"),
            ("/remove", "=Ada"),
            ("/rank", "=Ada/Member"),
            ("/access", "=open"),
            ("/disband", "=yes"),
        ]
    ),
    "+group/create Other",
    "+group/rename Other=Cabal",
    "+group/invite Cabal=Ada",
    "+group Cabal",
    "+groups",
]


def seen_by_an_outsider(folder, *, secret):
    with Stage(folder, ["limits.flood=off"]) as stage:
        for name in ("Wizard", "Ada", "Gil"):
            stage.join(name)
        key = ", group:Cabal" if secret else ""
        if secret:
            stage.type("Ada", "+group/create Cabal=secret")
        for line in ("@role Gil=gm", "@grant here=Gil", "@dig Vault=Vault", f"@lock vault=admin{key}"):
            stage.type("Wizard", line)
        stage.type("Wizard", f"@channel/speaklock Public=admin{key}")
        stage.type("Wizard", f"+bbwritelock 2=admin{key}")
        assert ("Cabal" in stage.ask("Ada", "@channel")) == secret
        return {f"{place}: {line}": stage.ask("Gil", line) for place, line in enumerate(PROBES)}


def test_nothing_that_an_outsider_types_depends_on_a_secret_group(tmp_path):
    assert seen_by_an_outsider(tmp_path / "with", secret=True) == seen_by_an_outsider(
        tmp_path / "without", secret=False
    )


def test_a_group_over_real_sockets(serve):
    server = serve()
    wizard, ada = server.wizard(), server.create("Ada")
    ada.ask("+group/create Cabal=secret", "You lead Cabal")
    wizard.ask("@channel/add Whispers=group:Cabal", "created")
    ada.ask("@channel/on Whispers", "You join")
    ada.ask("+whisp Tonight.", '<Whispers> Ada says, "Tonight."')
    ada.ask("+group/leave Cabal", "You leave")
    ada.ask("@channel/recall Whispers", "no channel called")
