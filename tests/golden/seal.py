"""A digest of each module that a replay runs. `make seal` writes them down.

Golden rounds notice only what they happen to hold: not a bound that none of them comes near.
"""

import ast
import re
from hashlib import sha256
from math import inf
from pathlib import Path

import protocol
from config.runtime.wording import languages
from tests.golden.rounds import words_of

SOURCE, SEAL = Path(protocol.__file__).parent, Path(__file__).with_name("rules.seal")
# They word things, read a message once at the desk, or run only inside an errand or a worker.
NOT_REPLAYED = re.compile(
    r"card|relay/(checklist|cards/.*)|(memory|meetings|meetings/debate)/cards|grammar/(?!text|vocabulary).*"
    r"|ledger/(accounts|pages)|memory/(privacy|redaction)|orders|task"
)


def digests():
    """And of the words of each language, which count in its own tasks."""
    modules = {str(path.relative_to(SOURCE).with_suffix("")): path for path in sorted(SOURCE.rglob("*.py"))}
    texts = {
        f"protocol/{name}": _code(path) for name, path in modules.items() if not NOT_REPLAYED.fullmatch(name)
    }
    texts |= {f"locales/{code}/typed": str(words_of(inf, code)) for code in languages()}
    return {name: sha256(text.encode()).hexdigest()[:8] for name, text in texts.items() if text}


def sealed():
    return dict(line.split() for line in SEAL.read_text().splitlines())


def _code(path):
    """Without imports, docstrings, comments and spacing."""
    lines = (text := path.read_text("utf-8")).split("\n")
    for node in ast.walk(ast.parse(text)):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.Import | ast.ImportFrom):
            lines[node.lineno - 1 : node.end_lineno] = [""] * (node.end_lineno - node.lineno + 1)
    code = filter(None, (re.sub(r"(^|\s)# .*", "", line).rstrip() for line in lines))
    return "\n".join(code)


if __name__ == "__main__":
    SEAL.write_text("".join(f"{name} {digest}\n" for name, digest in digests().items()))
