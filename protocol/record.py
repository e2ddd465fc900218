"""The base of every value that is stored or sent between processes."""

from enum import Enum, auto
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, JsonValue


class Holds(Enum):
    """Each field with text says what it holds, and /forget goes by that."""

    WORDS = auto()  # that may come from people: what they wrote, their names and files, and a model's answers
    NO_WORDS = auto()  # an id, a key or a setting, which code steers by
    AGENT = auto()  # an agent's name, unless a model wrote something else there
    WHOLE_ITEMS = auto()  # an item that has the words goes whole
    RECORD = auto()  # one whose type only the procedure knows


Free = Annotated[str, Holds.WORDS]
Fixed = Annotated[str, Holds.NO_WORDS]
Packed = Annotated[dict[str, JsonValue], Holds.RECORD]


class Record(BaseModel):
    """Its JSON is a stored format: add fields with defaults, and never rename or reuse one."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    def but(self, **changes: object) -> Self:
        if unknown := changes.keys() - self.__dict__.keys():
            raise TypeError(f"{type(self).__name__} has no field {', '.join(sorted(unknown))}")
        return self.model_copy(update=changes)
