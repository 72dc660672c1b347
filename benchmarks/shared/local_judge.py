"""`expert` as a judge in this process, and games for it that were never in a store."""

from arena.engine import Game
from arena.protocol.seeds import deal_seed
from arena.review.analysis import review_turns
from arena.review.steps import turns_of
from arena.store import Result, StoredGame
from arena_bots.expert.judge import Judge


class LocalJudge:
    def __init__(self, game):
        self._game, self._judge = game, Judge()

    def win_chances(self, view):
        return self._judge.win_chances(self._game, view)

    def action_chances(self, view, actions, careful=False):
        ask = self._judge.careful_chances if careful else self._judge.action_chances
        return ask(self._game, view, actions)


def stored_game(game, choose, seed="00", faults=()):
    """`choose` takes a state, and gives the action."""
    state, actions = game.new_state(deal_seed(seed), events=True), []
    while not state.is_over:
        action = choose(state)
        actions.append((state.round, state.to_move, game.action_name(action)))
        state.apply(action)
    result = Result(0, 0, (), state.round, state.capped, tuple(faults), state.digest(), game.rules)
    return StoredGame(result, seed, "", state.settings(), tuple(actions))


def game_of(stored):
    return Game(**stored.settings, rules=stored.result.rules)


def redealt(game, steps, seed):
    """A turn in which all that each deciding seat could not see is dealt anew."""
    return [
        step._replace(before=game.sample_state(step.before.view(step.before.to_move), seed))
        for step in steps
    ]


def reviewed(stored, judge=None):
    game = game_of(stored)
    return review_turns(judge or LocalJudge(game), game, stored, turns_of(game, stored))[1]
