"""`python -m passto`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    # Python puts the working folder first on the path, where a user's own `config` would shadow ours.
    if not sys.flags.safe_path and Path(sys.path[0]) != Path(__file__).parent.parent:
        del sys.path[0]

    from passto.cli import main

    main(prog_name="passto")
