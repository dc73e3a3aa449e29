import json


def test_a_newcomer_throws_in_three_commands(server):
    ada = server.connect()
    ada.ask("create Ada correct-horse", "type: practice")
    ada.ask("practice", "+challenge Drillbot=Blaster")
    ada.ask("+challenge Drillbot=Blaster", "+throw 0-5")
    ada.ask("+throw 5", "Hands come out")
    ada.expect("Ada shows 5. Drillbot shows")


def test_a_reveal_that_is_killed_finishes_once(server):
    ada, bo = server.create("Ada"), server.create("Bo")
    ada.ask("+challenge Bo=Persuasion/Bo stands aside.", "+throw 0-5")
    ada.ask("+throw 5", "You hide 5")
    assert "5" not in bo.expect("Ada is ready").rpartition("+concede")[2]
    bo.ask("+throw 0", "Hands come out")
    server.kill()

    ada = server.start().connect()
    ada.send("connect Ada correct-horse")
    assert ada.expect("the stakes: Bo stands aside.").count("Ada shows 5. Bo shows 0.") == 1
    said = ada.ask("+conflict/json", '"answers": []}')
    record = json.loads(said[said.index("{") :])
    assert (record["state"], record["pairs"][0]["winner"]) == ("resolved", "Ada")
