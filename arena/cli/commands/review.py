from typing import Annotated

import typer

from arena.cli import options
from arena.cli.options import ResultsDir
from arena.config.flags import Flags
from arena.errors import BadInputError


@options.shared(**options.JUDGING)
def review(
    flags: Flags,
    folder: ResultsDir,
    game: Annotated[
        int | None,
        typer.Argument(
            metavar="[GAME]", help="Its number in `arena games`. Default: a summary of all."
        ),
    ] = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Only this bot's turns.")] = None,
    judge: options.Judge = None,
    style: options.Format = "table",
) -> None:
    """Show win chances, mistakes and luck."""
    from arena.review import json_report, report
    from arena.review.runner import review_games
    from arena.review.summary import Summary
    from arena.review.types import Review
    from arena.standings.find_entrant import entrants_called
    from arena.store import Store

    with Store.open(folder) as store:
        if bot is not None:
            entrants = entrants_called(store, bot)
        else:
            entrants = {each.id for each in store.entrants if game is not None or not each.is_trial}
        results = store.results() if game is None else [store.game(game).result]
        numbers = [r.game for r in results if any(seat.entrant in entrants for seat in r.seats)]
        if game is None:
            summary = Summary(entrants)
            name = review_games(store, numbers, judge, flags, summary.add)
            if style == "json":
                print(json_report.summary_as_json(store, name, summary))
            else:
                report.print_summary(store, name, summary)
            report.require_no_problems(summary.problems)
            return
        if not numbers:
            raise BadInputError(f'"{bot}" did not play in game {game}.')
        reviews: list[Review] = []
        review_games(store, numbers, judge, flags, reviews.append)
        if problem := reviews[0].problem:
            raise BadInputError(f"Game {game} cannot be reviewed: {problem}.")
        if style == "json":
            print(json_report.game_as_json(reviews[0]))
        else:
            report.print_game(store, reviews[0], entrants)
