"""The routes behind the form that builds a house rule."""

import json
from base64 import b64encode

import pytest

from tests.books.marsh import marsh_book, saved
from tests.staging import NASTY
from wartable.rulesets import all_rulesets

WOODSMEN = {
    "name": "Woodsmen",
    "effects": [{"hook": "to-hit", "amount": 1, "conditions": [{"word": "in", "value": "wood"}]}],
    "fields": {"price": 3},
}


def post(client, route, draft=WOODSMEN, **more):
    return client.post(f"/api/house-rules{route}", json={"rules": "warlord", "draft": draft, **more})


def pack_text(client, pack):
    return client.get(f"/api/library/{pack}/file").text


@pytest.mark.long
@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda each: each.name)
def test_the_menus_are_the_vocabulary_and_every_example_shows_its_effect(client, ruleset):
    form = client.get(f"/api/house-rules/form?rules={ruleset.name}").json()
    words = ruleset.vocabulary
    assert sorted(hook["word"] for hook in form["hooks"]) == sorted(words.hooks)
    assert {each["word"] for each in form["conditions"]} == {*words.conditions, "in", "enemy-in", "is", "against"}
    assert all(each["meaning"] for each in (*form["conditions"], *form["hooks"]))
    for draft in (sample["draft"] for sample in form["gallery"]):
        preview = post(client, "/preview", draft, rules=ruleset.name).json()
        assert not preview["notices"]
        assert bool(preview["examples"]) == (draft["kind"] != "keyword"), draft["name"]


def test_a_preview_has_words_and_odds_and_keeps_nothing(client):
    preview = post(client, "/preview").json()
    assert preview["text"] == "When in a wood: +1 to hit. Costs 3; for anyone."
    [example] = preview["examples"]
    assert "(with the rule, in a wood) striking" in example["question"]
    assert example["figures"][0]["with_it"] > example["figures"][0]["without"]
    assert not client.get("/api/library?kind=pack").json()["items"]


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"name": " "}, "Give it a name."),
        ({"effects": []}, "It does nothing."),
        ({"effects": [WOODSMEN["effects"][0] | {"hook": "wizard-level"}]}, "Wizard-level cannot depend on in(wood)."),
    ],
)
def test_a_fault_is_named_without_a_line(client, changes, error):
    assert post(client, "/preview", WOODSMEN | changes).json()["error"].startswith(error)


def test_a_rule_is_kept_once_and_a_change_takes_its_place(client):
    first = post(client, "").json()
    assert post(client, "").json() == post(client, "", pack=first["pack"]).json() == first
    post(client, "", WOODSMEN | {"fields": {"price": 4}}, pack=first["pack"], in_place_of=first["toml"])
    name = NASTY.replace("(1)", '"')
    assert post(client, "", WOODSMEN | {"name": name}, pack=first["pack"]).json()["name"] == name
    text = pack_text(client, first["pack"])
    assert (text.count("[[rule]]"), text.count("price = 4")) == (2, 1)


def test_a_rule_is_given_to_a_copy_of_a_bundled_army_and_then_to_that_copy(client):
    post(client, "")
    gift = {"army": {"bundled": "dragon-lords"}, "rule": "Woodsmen"}
    one, another, *_ = client.post("/api/house-rules/takers", json=gift).json()["units"]
    copy = client.post("/api/house-rules/gifts", json=gift | {"units": [one]}).json()
    assert copy["name"].endswith("(house rules)")
    assert copy["points"] > copy["points_before"]
    gift["army"] = {"kept": copy["id"]}
    assert client.post("/api/house-rules/gifts", json=gift | {"units": [one, another]}).json()["id"] == copy["id"]
    units = client.post("/api/house-rules/takers", json=gift).json()["units"]
    assert [name for name, has in units.items() if has] == [one, another]


def test_an_army_from_a_book_takes_a_rule_with_a_warning(client):
    rules = "age-of-fantasy"
    book = b64encode(json.dumps(marsh_book()).encode()).decode()
    client.post("/api/books", json={"rules": rules, "name": "marsh.json", "file": book})
    army = {"kept": client.post("/api/armies", json={"army": {"text": saved(("Cutters", []))}}).json()["id"]}
    post(client, "", rules=rules)
    gift = {"army": army, "rule": "Woodsmen"}
    assert client.post("/api/house-rules/gifts", json=gift | {"units": ["Cutters"]}).json()["from_book"]
    assert client.post("/api/house-rules/takers", json=gift).json()["units"] == {"Cutters": True}
    assert client.post("/api/lists/open", json={"rules": rules, "army": army}).status_code == 200


def test_a_kept_rule_comes_back_to_the_menus_unless_they_would_lose_some_of_it(client):
    kept = post(client, "").json()
    typed = 'rules = "warlord"\nname = "Typed"\n[[rule]]\nname = "Sly"\ntext = "Ours."\neffects = ["to-hit +1"]\n'
    client.post("/api/packs", json={"text": typed + '[[rule]]\nname = "Rated"\neffects = ["to-hit +X"]\n'})
    [own] = client.get("/api/house-rules/form?rules=warlord").json()["own"]
    assert own["kept"] == kept
    post(client, "", own["draft"] | {"fields": {"price": 5}}, pack=kept["pack"], in_place_of=kept["toml"])
    assert pack_text(client, kept["pack"]).endswith(kept["toml"].replace("price = 3", "price = 5"))


@pytest.mark.parametrize("page", ["odds", "simulate", "missions"])
def test_a_list_of_armies_gives_their_prices_under_the_packs_in_force(client, page):
    post(client, "")
    gift = {"army": {"bundled": "sky-court"}, "rule": "Woodsmen", "units": ["Cloud Guard"]}
    client.post("/api/house-rules/gifts", json=gift)
    client.post("/api/packs", json={"text": 'rules = "warlord"\n[price-changes]\nWatcher = 1'})
    text = client.get(f"/{page}?rules=warlord").text
    assert "The sky court (479)" in text
    assert "The sky court (house rules) (497)" in text
