import typer

from arena.cli import options
from arena.config.flags import Flags
from arena.errors import IncompleteError

EXIT_FINDINGS = 3


@options.shared(sandbox=options.Sandbox, jobs=options.Jobs, yes=options.Yes)
def audit(
    flags: Flags,
    folder: options.ResultsDir,
    style: options.Format = "table",
) -> None:
    """Look for near-copies, wrappers of bundled bots, and teams.

    It changes no rating. A finding exits with 3.
    """
    from arena.audit.report import as_json, print_audit
    from arena.audit.runner import audit_folder

    found = audit_folder(folder, flags)
    if style == "json":
        print(as_json(found))
    else:
        print_audit(found)
    if found.findings:
        raise typer.Exit(EXIT_FINDINGS)
    if any(each.no_sandbox for each in found.skipped):
        raise IncompleteError("The audit is incomplete: the entries need a sandbox.")
