"""What a live check will do, to be said before it does any of it."""

from collections.abc import Coroutine, Iterator
from typing import Any

from config.runtime.settings import Config
from passto.doctor.findings import Finding
from passto.doctor.live import specimens
from passto.doctor.live.exam import Exam
from passto.doctor.live.posts import check_posts
from passto.doctor.models import models_in_use


class Plan:
    def __init__(self, config: Config, operator: int | None, seconds: float) -> None:
        self._config, self._seconds = config, seconds
        self._operator = operator or next(iter(config.operators), None)
        self._exams = {name: Exam(config, name, level) for name, level in models_in_use(config).items()}

    def lines(self) -> Iterator[str]:
        if self._operator:
            yield f"The Router's bot will post 4 messages to user {self._operator}, and none to a group:"
            yield "  the fullest card, a file, a picture and a button."
        forms = sum(map(len, specimens.forms().values()))
        yield "Each model is asked for a report with a tool call, and gets a picture, a long prompt"
        yield f"  and the {forms} forms of the meetings. No tool is run."
        yield "The most that it can cost, which no daily budget counts:"
        for name, exam in self._exams.items():
            yield f"  models.{name} ({self._config.models[name].model}): {exam.most}"

    def checks(self) -> Iterator[Coroutine[Any, Any, list[Finding]]]:
        yield check_posts(self._config, self._operator)
        yield from (exam.take(self._seconds) for exam in self._exams.values())
