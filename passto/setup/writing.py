"""The one way to write a new config, with its .env and the files that it names."""

import os
import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from config.loading import checks, load
from config.loading.mistakes import ConfigError
from config.loading.sources import Sources
from passto.setup.texts import env_text, variables_in, yaml_text


def write(
    path: Path,
    settings: Mapping[str, object],
    secrets: Mapping[str, str],
    *,
    files: Mapping[str, str | Path] | None = None,
    overwrite: bool = False,
) -> list[str]:
    """Gives the new config's warnings. `files` are relative to its folder, and a Path among them is copied.

    A ConfigError tells that the settings do not load, or that a file exists or cannot be written.
    """
    # The default lies outside a folder that was made just for this config.
    settings = {"data_dir": "../data" if path.absolute().parent.name == "config" else "data", **settings}
    # The config comes last, so that whoever sees it finds all that it needs.
    texts: dict[str, str | Path] = {
        **(files or {}),
        ".env": env_text(secrets),
        path.name: yaml_text(settings),
    }
    if not overwrite:
        refuse_existing(path.parent / name for name in texts)
    stand_ins = {each.name: each.stand_in for each in variables_in(settings) if not secrets.get(each.name)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".passto-", dir=path.parent) as folder:
            stage = Path(folder).absolute()
            for name, text in (texts | {".env": env_text({**secrets, **stand_ins})}).items():
                _save(stage / name, text)
            config = load.read(stage / path.name, stage, Sources()).config
            _save(stage / ".env", texts[".env"])
            _publish(stage, path.parent, texts, overwrite)
    except ConfigError as error:
        raise ConfigError("Nothing was written, because the new config would not load:", str(error)) from None
    except OSError as error:
        raise ConfigError(f"{path.parent} cannot be written: {error.strerror}. Use another folder.") from None
    return checks.warnings(config)


def refuse_existing(paths: Iterable[Path]) -> None:
    if taken := [path for path in paths if os.path.lexists(path)]:
        raise ConfigError(*(f"{path} exists. Move it away, or add --force to replace it." for path in taken))


def _save(path: Path, text: str | Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(text, Path):
        shutil.copy(text, path)
        return
    path.touch(mode=0o600 if path.name == ".env" else 0o666)
    with path.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def _publish(stage: Path, folder: Path, names: Iterable[str], overwrite: bool) -> None:
    with ExitStack() as undo:
        for name in names:
            target = folder / name
            target.parent.mkdir(parents=True, exist_ok=True)
            if overwrite and target.is_file():
                old = stage / f"{name}.old"
                os.link(target, old, follow_symlinks=False)
                (stage / name).replace(target)
                undo.callback(old.replace, target)
            else:
                target.hardlink_to(stage / name)  # unlike a rename, it fails if a file has appeared there
                undo.callback(target.unlink)
        undo.pop_all()
