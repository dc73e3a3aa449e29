from throwdown.testing import Browser, Stage


def test_a_draft_goes_to_staff_and_comes_back_with_their_reason(tmp_path):
    with Stage(tmp_path, ["characters.approval=on"]) as stage:
        stage.join("Wizard"), stage.join("Ada")
        ada = Browser(stage).log_in("Ada")
        page = ada.submit(ada.submit(ada.get("/chargen").form("portal/chargen/start")).form("+chargen/done"))
        assert "/requests/1" in page.links and "portal/chargen/save" not in page.html
        stage.type("Wizard", "+chargen/reject Ada=Too lucky.")
        assert "Too lucky." in (page := ada.get("/chargen")).text and page.form("portal/chargen/save")
