import pytest

from tests.doctor.conftest import GROUP
from tests.needs import need_program
from tests.repositories.forges import GitHub
from tests.repositories.origin import Origin

UNCHECKED = "warn  repositories.shop: Only Brain's checks hold a change.*repositories.shop.check"


@pytest.fixture
def github(patient, tmp_path):
    need_program("git")
    with GitHub(Origin(tmp_path)) as github:
        patient.settings["repositories"] = {"shop": github.settings | {"groups": [GROUP]}}
        yield github


def test_a_sound_repository_is_tried_and_left_as_it_was(patient, github):
    before = github.origin.git("ls-remote", github.origin.url)
    patient.shows(UNCHECKED)
    assert "Its base branch is main. It can be pushed to, and github takes the token." in patient.output
    assert (github.origin.git("ls-remote", github.origin.url), github.pulls) == (before, [])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"token": "hunter2-revoked"}, "Reading it failed: the token is missing or was refused.*shop.token"),
        ({"branch": "trunk"}, "Reading it failed: it has no branch trunk.*shop.branch"),
        ({"forge": "gitea"}, "Listing its pull requests failed: 404.*shop.forge"),
        ({"url": "gone.git", "forge": None}, "Reading it failed: .*gone.git.*shop.url"),
    ],
)
def test_a_fault_of_a_repository(patient, github, change, said):
    patient.settings["repositories"]["shop"] |= change
    patient.shows(f"FAIL  repositories.shop: {said}", UNCHECKED)


def test_a_token_that_may_only_read(patient, github):
    github.takes_pushes = False
    patient.shows("FAIL  repositories.shop: A trial push failed: the token.*may push", UNCHECKED)
