"""The base of every value that is stored or sent between processes."""

from typing import Self

from pydantic import BaseModel, ConfigDict


class Record(BaseModel):
    """Its JSON is a stored format: add fields with defaults, and never rename or reuse one."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)
