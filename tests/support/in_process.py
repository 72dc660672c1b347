"""The `arena` command, run without starting another Python."""

from typer.testing import CliRunner

from arena.cli.app import build_app


def arena(*arguments):
    words, app = list(map(str, arguments)), build_app()
    # Typer would work out every command's options, which takes longer than many a command does.
    if named := [command for command in app.registered_commands if [command.name] == words[:1]]:
        app.registered_commands = named
    return CliRunner().invoke(app, words, catch_exceptions=False)


def invoke(*arguments, exit_code=0):
    result = arena(*arguments)
    assert result.exit_code == exit_code, result.output
    return result
