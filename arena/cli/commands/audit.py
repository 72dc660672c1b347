from typing import Annotated, Literal

import typer

from arena.cli.options import ResultsDir

EXIT_FINDINGS = 3


def audit(
    folder: ResultsDir,
    style: Annotated[
        Literal["table", "json"],
        typer.Option("--format", case_sensitive=False, help="How to print the findings."),
    ] = "table",
) -> None:
    """Look for near-copies, wrappers of bundled bots, and teams.

    It changes no rating. A finding exits with 3.
    """
    from arena.audit.report import as_json, print_audit
    from arena.audit.runner import audit_folder

    found = audit_folder(folder)
    if style == "json":
        print(as_json(found))
    else:
        print_audit(found)
    if found.findings:
        raise typer.Exit(EXIT_FINDINGS)
