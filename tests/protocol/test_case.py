from protocol.relay.case import Case
from tests.relay.cases import after, letter, opened


def test_a_long_task_stays_bounded_and_keeps_its_request_and_latest_words():
    case, sizes = opened("the first request"), []
    for n in range(100, 200):
        case, _ = after(case, "brain", {"conclusions": ["c" * 5000], "deliverable": f"plan {n}"})
        case = case.sent_to("brain", [letter(f"point {n} " + "x" * 1000)])
        sizes.append(len(case.model_dump_json()))
    assert sizes[-1] <= sizes[50] + 10
    assert (case.request, case.work) == ("the first request", {"Brain": "plan 199"})
    assert case.history[-1].text == "point 199 " + "x" * 1000
    assert case.forgotten + len(case.history) == 201
    assert Case.model_validate(case.model_dump(mode="json", exclude_defaults=True)) == case


def test_a_letter_renews_the_deadline_and_keeps_what_it_does_not_name():
    case = opened().renewed_by(letter(deadline=60, budget=0.5, deliverable="a table"), 100)
    case = case.renewed_by(letter(), 5000)
    assert (case.deadline, case.deliverable) == (5060, "a table")
    assert (case.budget.dollars, case.budget.tokens) == (0.5, 500)
