"""All that PassTo can do. The procedures, the commands, /help and the menu derive from this list."""

from protocol.grammar.meaning import ASK
from protocol.meetings.board.procedure import BOARD
from router.context import Abilities
from router.features import (
    board,
    council,
    debate,
    dispute,
    files,
    history,
    ledger,
    meetings,
    minutes,
    outcomes,
    relay,
    tasks,
    trial,
    usage,
)
from router.features.convening import meeting
from router.features.forget import commands as forget
from router.features.memory import commands as memory
from router.features.schedules import commands as schedules

FEATURES = (
    relay.FEATURE,
    tasks.FEATURE,
    files.FEATURE,
    usage.FEATURE,
    schedules.FEATURE,
    meetings.FEATURE,
    *(meeting(kind, board.opening) for kind in BOARD),
    dispute.FEATURE,
    debate.FEATURE,
    council.FEATURE,
    trial.FEATURE,
    minutes.FEATURE,
    ledger.FEATURE,
    outcomes.FEATURE,
    history.FEATURE,
    memory.FEATURE,
    forget.FEATURE,
)

ABILITIES = Abilities(
    kinds={kind.name: kind for feature in FEATURES for kind in feature.kinds},
    verbs=[verb for feature in FEATURES for verb in feature.commands],
    errands={request: runner for feature in FEATURES for request, runner in feature.errands.items()},
    openers={name: opener for feature in FEATURES for name, opener in feature.openers.items()},
    tools={name: tool for feature in FEATURES for name, tool in feature.tools.items()},
)
COMMANDS = {verb.name: obey for feature in FEATURES for verb, obey in feature.commands.items()}
MENU = (ASK, *(verb.name for verb in ABILITIES.verbs if verb.help))
