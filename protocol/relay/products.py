"""Which of a task's files are its finished work. The others stay in the workspace."""

from protocol.card import File, bundled
from protocol.relay.report import Report
from protocol.tools import HOME, Workspace, under

_DRAFT = 1000  # characters; a longer deliverable is the work itself, and not the notes or data beside it
_PLAIN = ["csv", "tsv", "md", "txt"]
# The endings of finished work, with those first that are likeliest to be the main file.
_FINISHED = "pdf docx pptx mp4 xlsx zip html mp3 gif png jpg jpeg webp svg".split() + _PLAIN  # noqa: SIM905


def products(report: Report | None, made: Workspace, workspace: Workspace) -> list[File]:
    """The main file comes first. A folder is one zip."""
    named = [path for path in map(plain_path, report.files if report else ()) if under(workspace, path)]
    return [
        bundled(
            [File(name=each, blob=workspace[each]) for each in under(workspace, path)],
            f"{_name(path) or 'files'}.zip",
        )
        for path in dict.fromkeys(named) or _likeliest(made, report)
    ]


def plain_path(written: str) -> str:
    """A model may give a path as its shell saw it."""
    return f"{written.strip().rstrip('/')}/".removeprefix(f"{HOME}/").removeprefix("./").rstrip("/")


def _likeliest(made: Workspace, report: Report | None) -> list[str]:
    """For a report that lists none, and for a dispatch that ended without one."""
    conclusions = " ".join(report.conclusions if report else ())
    finished = sorted((path for path in made if _ending(path) in _FINISHED), key=_rank)
    if report and len(report.deliverable) > _DRAFT:
        finished = [path for path in finished if _ending(path) not in _PLAIN or _name(path) in conclusions]
    spoken_of = [path for path in finished or made if _name(path) in conclusions]
    best = [path for path in finished if _rank(path) == _rank(finished[0])]
    main = [path for path in best if path in spoken_of] or best[:1]
    return list(dict.fromkeys(main + spoken_of))


def _rank(path: str) -> int:
    return _FINISHED.index(_ending(path))


def _ending(path: str) -> str:
    return path.rpartition(".")[2].lower()


def _name(path: str) -> str:
    return path.rpartition("/")[2]
