import pytest

from tests.meetings.table import DOWN


def test_both_sides_plead_blind_and_the_router_rules(table):
    table.answers("objector", {"position": "Brain is wrong about freight"})
    table.call("dispute")
    assert table.batches[0] == ["proponent", "objector"]
    assert not any("<statement" in prompt for prompt in table.prompts("plea"))
    assert table.speakers == ["Brain", "Builder", "Router"]
    assert "[a speaker] is wrong about freight" in table.prompts("ruling")[0]
    assert "Brain" not in table.prompts("ruling")[0]
    assert "Upholds: Brain" in table.minutes.replace("*", "")
    assert table.last.startswith("[Router] T2 · Ruled for Brain: View 3")
    assert [(each.label, each.text) for each in table.ledger[0].dissent] == [
        ("Builder", "Brain is wrong about freight")
    ]


@pytest.mark.parametrize(
    ("task", "upholds", "outcome"),
    [("T2", "b", "for Builder"), ("T3", "B", "for Brain"), ("T3", "neither", "for neither side")],
)
def test_the_order_rotates_and_the_letter_finds_its_side(table, task, upholds, outcome):
    table.answers("ruling", {"upholds": upholds})
    assert f"Ruled {outcome}:" in table.call("dispute", task=task).last


@pytest.mark.parametrize(
    ("duty", "answer"),
    [
        ("ruling", {"reasons": []}),
        ("ruling", {"reasons": [" "]}),
        ("plea", {"points": list("abcde")}),
        ("plea", {"evidence": []}),
    ],
)
def test_a_ruling_without_reasons_or_a_plea_out_of_bounds_goes_back(table, duty, answer):
    table.answers(duty, answer)
    table.call("dispute")
    assert len(table.turns) == 4
    assert len(table.ledger) == 1


def test_an_absent_side_cannot_be_upheld(table):
    table.answers("proponent", DOWN)
    table.answers("ruling", {"upholds": "B"})
    table.call("dispute")
    assert "there is no statement B" in table.prompts("ruling")[1]
    assert "Ruled for Builder" in table.last
