"""Why a step gave no result. Each cause has its words under `cause` in the locale files."""

from enum import StrEnum
from typing import Literal

from protocol.record import Free
from protocol.spend import Charged


class Cause(StrEnum):
    CANCELLED = "cancelled"
    DEADLINE = "deadline"
    BUDGET = "budget"
    DAILY_BUDGET = "daily_budget"
    NOT_ADMITTED = "not_admitted"
    OFFLINE = "offline"
    REMOVED = "removed"  # the config no longer has an agent of that name
    TELEGRAM = "telegram"
    MODEL_KEY = "model_key"  # 401, 402, 403
    MODEL_REGION = "model_region"  # the provider does not serve where the request came from
    MODEL_UNAVAILABLE = "model_unavailable"  # overload, rate limit, lost connection, silence
    MODEL_REJECTED = "model_rejected"  # any other 4xx, such as an unknown model id
    MODEL_REFUSED = "model_refused"
    CONTEXT_TOO_LONG = "context_too_long"
    CUT_OFF = "cut_off"
    BAD_ANSWER = "bad_answer"
    TOO_MANY_TURNS = "too_many_turns"
    REPOSITORY = "repository"  # git failed in any other way
    REPOSITORY_CLOSED = "repository_closed"  # to this group
    REPOSITORY_TOKEN = "repository_token"
    NO_BRANCH = "no_branch"
    SETUP = "setup"
    NO_CHANGES = "no_changes"
    CONFLICT = "conflict"
    BRANCH_MOVED = "branch_moved"
    DIFF_TOO_LARGE = "diff_too_large"
    ALTERED = "altered"  # since it was approved
    FORGE = "forge"
    INTERNAL = "internal"


class Failure(Charged):
    kind: Literal["failure"] = "failure"
    cause: Cause
    detail: Free = ""  # one short line, shown in the group
    may_be_out: bool = False  # an earlier try at this post may have arrived
    untried: bool = False  # no worker began it
