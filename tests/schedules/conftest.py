from tests.engine.conftest import rig  # noqa: F401
