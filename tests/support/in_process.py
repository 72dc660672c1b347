"""The `arena` command, run without starting another Python."""

from typer.testing import CliRunner

from arena.cli.app import build_app


def invoke(*arguments, exit_code=0):
    result = CliRunner().invoke(build_app(), list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == exit_code, result.output
    return result
