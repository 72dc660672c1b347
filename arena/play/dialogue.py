"""Reading the person's moves and requests."""

import contextlib
import io
import sys

from arena.engine.words import describe_action, describe_rules
from arena.play.menu import keys, matching
from arena.play.screen import Screen
from arena.play.table import PersonsTable
from arena.protocol.jobs import BotSpec
from arena.protocol.messages import Act
from arena.protocol.records import Fault, GameRecord
from arena.suggestions import suggest

COMMANDS = {
    "help NAME": "what a Place, figure, card or tile does: help 13, help governor",
    "rules": "the rules of this game",
    "board": "the board, your cards and the choices again",
    "hint": "what a bot would do",
    "undo": "take back your last choice",
    "quit": "leave the game",
}
HOW = "Type a choice's letter, its name, or the number in its name."


def converse(table: PersonsTable, adviser: BotSpec) -> GameRecord | None:
    """Play the game with the person. None if they leave before its end."""
    _prepare_input()
    screen = Screen(table)
    screen.say(f'You are seat {table.person}. {HOW} "help" lists the commands.')
    table.sit_down()
    while act := table.next_decision():
        screen.decision(act)
        try:
            _decide(table, screen, act, adviser)
        except EOFError:
            screen.say("")
            return None
    record = table.finish()
    screen.result(record)
    return record


def _decide(table: PersonsTable, screen: Screen, act: Act, adviser: BotSpec) -> None:
    """Ask until the person makes a choice or takes one back."""
    while True:
        typed = " ".join(input("> ").lower().split())
        found = matching(typed, act.legal)
        if len(found) == 1:
            table.play(found[0])
            return
        match typed.split():
            case []:
                screen.choices(act)
            case ["help" | "?"]:
                screen.say("\n".join([HOW, *(f"{c:<10} {what}" for c, what in COMMANDS.items())]))
            case ["help" | "?", *topic]:
                screen.explain(act.view, " ".join(topic))
            case ["rules"]:
                screen.say(describe_rules(table.game))
            case ["board"]:
                screen.board(act.view)
                screen.choices(act)
            case ["hint"]:
                screen.say(_hint(table, act, adviser))
            case ["undo"]:
                if table.undo():
                    screen.rewind()
                    return
                screen.say("There is nothing to take back.")
            case ["quit" | "exit"]:
                raise EOFError
            case _ if found:
                names = " or ".join(f'"{act.legal[index]}"' for index in found)
                screen.say(f'"{typed}" could be {names}. Type its letter or its name.')
            case _:
                known = [*act.legal, *(command.split()[0] for command in COMMANDS)]
                advice = f'Type a to {keys(len(act.legal))[-1]}, or "help".'
                screen.say(f'"{typed}" is not a choice now. {suggest(typed, known, advice)}')


def _hint(table: PersonsTable, act: Act, adviser: BotSpec) -> str:
    advice = table.hint(adviser)
    if isinstance(advice, Fault):
        return f"{adviser.name} has no hint ({advice.kind}): {advice.detail}"
    key, words = keys(len(act.legal))[act.legal.index(advice)], describe_action(table.game, advice)
    return f"Hint: {key} ({advice}). {adviser.name} {words}."


def _prepare_input() -> None:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (with it, `input` has line editing and a history)
