"""Every test that a results folder allows."""

from pathlib import Path

from arena.audit.findings import Audit, Skipped, joined
from arena.audit.teams import audit_teams
from arena.store import Store


def audit_folder(folder: Path) -> Audit:
    with Store.open(folder) as store:
        return joined([_likenesses(store), audit_teams(store)])


def _likenesses(store: Store) -> Audit:
    reason = f"It runs the entries, and {store.folder} does not hold their code."
    return Audit(skipped=(Skipped(("copy", "bundled"), reason),))
