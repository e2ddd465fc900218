"""Edits to the config under running tasks. None of them gives a task a reason to stop."""

from contextlib import suppress
from random import Random

import psutil

from bench.chaos.trial import LOG_LEVEL, Trial

_BROKEN_FOR = (2.5, 8.0)  # seconds: long enough for every process to read it


def router_in(trial: Trial) -> str:
    return "chief" if "chief" in trial.rig.settings["agents"] else "router"


def rename_router(trial: Trial, _: Random) -> None:
    """The same bot under the other name, which takes a restart."""
    rig, old = trial.rig, router_in(trial)
    for part in rig.processes[-1].parts().values():
        with suppress(psutil.NoSuchProcess):
            part.resume()  # a paused one could not stop
    rig.processes[-1].stop()
    agents = rig.settings["agents"]
    agents["router" if old == "chief" else "chief"] = agents.pop(old) | {"role": "router"}
    rig.up(LOG_LEVEL)
    trial.struck["config: Router renamed"] += 1


def change_terms(trial: Trial, dice: Random) -> None:
    settings = trial.rig.settings
    settings["limits"]["deadline"] = f"{dice.randrange(20, 60)}m"
    settings["timezone"] = dice.choice(("UTC", "Asia/Shanghai", "America/New_York"))
    settings["models"]["brain"]["max_tokens"] = dice.randrange(2000, 8000)
    trial.rig.save_config()
    trial.struck["config: limits and a model edited"] += 1


def break_config(trial: Trial, dice: Random) -> None:
    trial.rig.config.write_text("agents: [")
    trial.timers.enter(dice.uniform(*_BROKEN_FOR), 0, trial.rig.save_config)
    trial.struck["config: broken for a while"] += 1


EDITS = (rename_router, change_terms, break_config)
