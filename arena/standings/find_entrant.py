"""From a name that someone typed to the entrants of a results folder."""

from arena.errors import BadInputError
from arena.standings.types import labels
from arena.store import Store
from arena.suggestions import suggest


def entrants_called(store: Store, name: str) -> set[int]:
    """On a ladder, a bare name stands for every version. A gate's bots have their own names too."""
    names = labels(store.entrants)
    if found := {each.id for each in store.entrants if name in (each.name, names[each.id])}:
        return found
    aliases = {each.id: each.aliases for each in store.entrants}
    found = {entrant for entrant, own in aliases.items() if name in own}
    if len(found) > 1:
        choices = " or ".join(f'"{names[entrant]}"' for entrant in sorted(found))
        raise BadInputError(f'More than one bot of {store.folder} is "{name}". Say {choices}.')
    if not found:
        known = [*names, *(alias for own in aliases.values() for alias in own)]
        hint = suggest(name, known, otherwise="")
        raise BadInputError(f'{store.folder} has no bot called "{name}". {hint}'.rstrip())
    return found
