"""Keeps a project's links to notebooks right when the files are renamed or moved."""

from contextlib import suppress
from pathlib import Path

from jupyter_tracker.errors import TrackerError
from jupyter_tracker.store.records import Notebook, ProjectState
from jupyter_tracker.tracking.handle import Handle
from jupyter_tracker.tracking.notebook_files import cells_of, inode_of, notebooks_under


def add_notebook(handle: Handle, path: Path, within: Path) -> None:
    follow_notebooks(handle, within)
    with handle.write() as changes:
        changes.save_notebook(handle.relative(path), inode_of(path))


def record_rename(handle: Handle, old: Path, new: Path) -> None:
    """For a notebook, or a folder of them, that the server is known to have renamed."""
    moves = {}
    for notebook in handle.read().notebooks:
        path = handle.absolute(notebook.path)
        if path.is_relative_to(old):
            moved = new / path.relative_to(old)
            moves[notebook.id] = handle.relative(moved), inode_of(moved)
    if moves:
        with handle.write() as changes:
            changes.move_notebooks(moves)


def follow_notebooks(handle: Handle, within: Path | None = None) -> ProjectState:
    """The project, with its links moved to where the notebooks are now. Only `within` is looked into."""
    state = handle.read()
    home = handle.store.path.parent
    root = within if within is not None and not home.is_relative_to(within) else home
    paths = {notebook.id: handle.absolute(notebook.path) for notebook in state.notebooks}
    visible = [each for each in state.notebooks if within is None or paths[each.id].resolve().is_relative_to(within)]
    doubtful = [each for each in visible if inode_of(paths[each.id]) != each.inode or each.inode is None]
    settled = {paths[each.id] for each in state.notebooks if each not in doubtful}
    others: list[Path] | None = None
    moves = {}
    for notebook in doubtful:
        cell_ids = {each.cell_id for each in state.versions if each.notebook_id == notebook.id and each.cell_id}
        found: Path | None = paths[notebook.id]
        if not paths[notebook.id].is_file() or (cell_ids and not _holds(paths[notebook.id], cell_ids)):
            others = [path for path in notebooks_under(root) if path not in settled] if others is None else others
            found = _search(notebook, cell_ids, others) or found
        if found is not None and found.is_file():
            moves[notebook.id] = handle.relative(found), inode_of(found)
    if not moves:
        return state
    with suppress(TrackerError), handle.write() as changes:  # A read-only store keeps its old links.
        unchanged = {each.id for each in changes.state().notebooks if each in state.notebooks}
        changes.move_notebooks({moved: to for moved, to in moves.items() if moved in unchanged})
    return handle.read()


def _holds(path: Path, cell_ids: set[str]) -> bool:
    return any(cell_id in cell_ids for cell_id, _ in cells_of(path))


def _search(notebook: Notebook, cell_ids: set[str], paths: list[Path]) -> Path | None:
    """A copy has the same cells, and a new file can get a deleted one's inode, so neither clue is enough alone."""
    same_file = [path for path in paths if inode_of(path) == notebook.inode]
    if not cell_ids:
        return next(iter(same_file), None)
    if moved := [path for path in same_file if _holds(path, cell_ids)]:
        return moved[0]
    copies = [path for path in paths if _holds(path, cell_ids)]
    copies = [path for path in copies if path.name == Path(notebook.path).name] or copies
    return copies[0] if len(copies) == 1 else None
