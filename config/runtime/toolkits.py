"""PassTo's own tools, as models are told of them."""

from collections.abc import Mapping
from functools import cache

from config.shipped import shipped
from protocol.tools import Tool


@cache
def described(kit: str) -> Mapping[str, Tool]:
    return {name: Tool(name=name, **fields) for name, fields in shipped(f"tools/{kit}.yaml").items()}
