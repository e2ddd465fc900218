"""A digest of each module that a replay runs. `make seal` writes them down.

Golden rounds notice only what they happen to hold: not a bound that none of them comes near.
"""

import ast
import re
from hashlib import sha256
from pathlib import Path

import protocol

SOURCE, SEAL = Path(protocol.__file__).parent, Path(__file__).with_name("rules.seal")
# They word things, read a message once at the desk, or run only inside an errand or a worker.
NOT_REPLAYED = re.compile(
    r"(.*/)?(__init__|cards?|pages)|grammar/(?!text|vocabulary).*|ledger/accounts|memory/(privacy|redaction)|orders|task"
)


def digests():
    modules = {str(path.relative_to(SOURCE).with_suffix("")): path for path in sorted(SOURCE.rglob("*.py"))}
    return {name: _digest(path) for name, path in modules.items() if not NOT_REPLAYED.fullmatch(name)}


def sealed():
    return dict(line.split() for line in SEAL.read_text().splitlines())


def _digest(path):
    """Without imports, docstrings, comments and spacing."""
    lines = (text := path.read_text("utf-8")).split("\n")
    for node in ast.walk(ast.parse(text)):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.Import | ast.ImportFrom):
            lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
    code = filter(None, (re.sub(r"(^|\s)# .*", "", line).rstrip() for line in lines))
    return sha256("\n".join(code).encode()).hexdigest()[:8]


if __name__ == "__main__":
    SEAL.write_text("".join(f"{name} {digest}\n" for name, digest in digests().items()))
