"""Whether entries can be sandboxed without being shown what is private."""

import os
from collections.abc import Sequence
from pathlib import Path

from arena.entrants.entries import Entry
from arena.errors import BadInputError

OPT_OUT = "If it is your own, set `trusted = true` for it, or `sandbox = false` for all."


def check_confinable(entries: Sequence[Entry], file: Path, out: Path | None) -> None:
    """A confined bot sees all of its `dir`, so nothing private may lie there."""
    private = {"the league file": file} | ({"the results": out} if out else {})
    private = {what: Path(os.path.realpath(path)) for what, path in private.items()}
    folders = {entry.folder: entry.name for entry in entries if entry.folder and entry.owns_folder}
    for entry in entries:
        if entry.folder is None or entry.snapshot or entry.rights.trusted:
            continue
        start = f'{file}: under the sandbox, "{entry.name}" needs a "dir" of its own'
        if not entry.owns_folder:
            raise BadInputError(f"{start}. Move its code to a folder, and name that. {OPT_OUT}")
        held = [what for what, path in private.items() if path.is_relative_to(entry.folder)]
        held += [
            f'the bot "{name}"' for other, name in folders.items() if entry.folder in other.parents
        ]
        if held:
            raise BadInputError(f"{start}, but {entry.folder} holds {held[0]}. {OPT_OUT}")
