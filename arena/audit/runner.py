"""Every test that a results folder allows."""

from pathlib import Path

from arena.audit.copies import audit_stored_entries
from arena.audit.findings import Audit, joined
from arena.audit.teams import audit_teams
from arena.config.flags import Flags
from arena.store import Store


def audit_folder(folder: Path, flags: Flags) -> Audit:
    with Store.open(folder) as store:
        return joined([audit_stored_entries(store, flags), audit_teams(store)])
