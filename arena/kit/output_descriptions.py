"""What the schemas of the commands' JSON say of each key, by type and key."""

from arena.kit.schema_descriptions import Descriptions

_GAME = "The game's number in `arena games`."
_JUDGE = "The name of the bot that judged."
_LOW, _HIGH = "The lower end of the 95% interval.", "The upper end of the 95% interval."
_RULES = "The rules version."

_SHARED: Descriptions = {
    "Clock": {
        "move_ms": "Time for each decision.",
        "bank_ms": "Time for overruns in a game.",
        "startup_ms": "Time from the start of a process to its `ready`.",
        "kind": "Whether a bot is charged for wall time or for its CPU time.",
        "speed": "The speed of the machine that these limits are meant for, if they are scaled.",
    },
    "Fault": {
        "detail": "What happened, with the exit status or the answer given.",
        "stderr": "Its last 4 KB.",
        "request": "The last message that the bot was sent.",
        "at": "How many actions had been played. A substitute played the seat's later ones.",
        "times_us": "For a timeout: the time charged for each of the seat's decisions.",
        "banks_ms": "For a timeout: the bank before each of the seat's decisions.",
        "processor": "For a timeout: the host's processor.",
    },
    "Gain": {"elo": "The lead in Elo. ±1200 stands for no bound.", "low": _LOW, "high": _HIGH},
}

_CHECK: Descriptions = {
    "CheckReport": {"passed": "No entry was refused, and none failed."},
    "CheckedBot": {
        "source": "The name of its folder or archive.",
        "version": "The hash of its code and options.",
        "result": '"refused" is for its files, "failed" for its build or its play, and "ignored" '
        "for a match of a pattern that is no entry.",
        "same_code_as": "The entries whose files have the same contents.",
        "plays_like": "The entries that are its near-copies.",
        "plays_like_bundled": "The bundled bot or the starter that it plays like.",
    },
    "CheckFinding": {
        "summary": "What was found, in a sentence.",
        "request": "The message that went wrong. Only a finding with evidence has this key, and "
        "`answer`, `stderr` and `build_output`.",
        "answer": "The first 2,000 bytes of the bot's answer.",
    },
}

_RATE: Descriptions = {
    "Ratings": {
        "scale": "The name and version of the scale.",
        "precision": "The half-width of the interval that was asked for.",
        "at_least": "The pass mark.",
        "clock_factors": "The least and the greatest number that the clock was multiplied by.",
        "folder": "Where the games are.",
    },
    "Grade": {
        "id": "Its ID on the roster.",
        "status": '"rated", or else "excluded", "disqualified" or "absent".',
        "elo": "For a bot far beyond an end of the scale, this is only a bound.",
        "elo_low": f"{_LOW} null if there is no lower bound.",
        "elo_high": f"{_HIGH} null if there is no upper bound.",
        "faults": "The games in which it faulted.",
        "rung_below": "The strongest anchor that is not rated above it.",
        "rung_above": "The weakest anchor that is rated above it.",
        "beyond": "The end of the scale that it lies beyond. Its rating is then an extrapolation.",
        "passed": "Its rating reaches the pass mark. null with no mark, and for a reference entry.",
        "version": "The hash of its code and options.",
        "reason": "Why it is not rated.",
    },
}

_MEASURES = {
    "turns": "Turns, extra ones included.",
    "idle_turns": "Turns in which it used no Place's action and played no Guild card.",
    "fees_paid": "Times that it paid other merchants.",
    "goods_sold": "Goods sold at the Markets.",
    "cards_taken": "Bonus cards gained after the setup. An auction always counts as two.",
    "guild_cards_played": "Guild cards played.",
    "visits": "Uses of each Place's action, by the Place's number. A use through the family "
    "member, the Barrier or a card counts. The Police Station counts as well as the Place that it "
    "sends to.",
    "tiles": "For each Mosque and Tavern tile, the share of games in which it took that tile.",
    "cards_played": "Bonus cards played, by name. A card that no bot played is left out.",
    "encounters": "Trades with each figure, and family members caught. A figure that no bot met "
    "is left out.",
    "rubies_from": "Rubies by source. A source that no bot used is left out.",
    "ruby_rounds": "The round of its first Ruby and so on to the eighth, over the games in which "
    "it gained that Ruby.",
}
_DIFFERENCE = {
    "measure": 'A measure\'s key, and any key within it, such as "visits.9".',
    "p_value": "Corrected for the number of measures, by Holm's method.",
}
_STATS: Descriptions = {
    "StatsReport": {
        "league": "Its name.",
        "differences": "Only with two bots: those too large to be chance, the clearest first.",
    },
    "Measures": _MEASURES,
    "PlayingStyle": {key: f"Mean for a game without a fault. {t}" for key, t in _MEASURES.items()}
    | {
        "games": "A bot with two seats in a game has two games.",
        "faults": "Games in which it faulted. They count in `games` and `wins`, but in no measure.",
        "ruby_sources": "For its first Ruby and so on: the share of games in which that Ruby came "
        "from each source.",
        "counters": "The means of its own counters, over all its games.",
        "in_wins": "The measures over the games that it won.",
        "in_losses": "The measures over the games that it did not win.",
        "wins_against_losses": "The differences between those two that are too large to be chance.",
        "by_seat": "Its results for each `players` and `seat`.",
        "by_players": "Its results for each `players`.",
        "by_layout": "Its results for each `layout`.",
    },
    "BotDifference": _DIFFERENCE | {"bot": "The first bot's mean.", "vs": "The second bot's mean."},
    "ResultDifference": _DIFFERENCE
    | {"wins": "The mean in its wins.", "losses": "The mean in its losses."},
    "WinShare": {
        "layout": "A fixed layout's name. Random layouts are grouped by the moves that each of "
        "four routes takes.",
        "low": "The lower end of the 95% Wilson interval of its share of wins, counted by block.",
        "high": "The upper end of that interval.",
    },
}

_SOLVE: Descriptions = {
    "SolveReport": {
        "judge": _JUDGE,
        "fixed": "With two bots: the line numbers of the positions that the first alone solves.",
        "broken": "With two bots: the line numbers of those that the second alone solves.",
    },
    "Solver": {
        "solved": "Positions in which its answer loses less than 0.04 of a win.",
        "loss": "The mean loss of its answers, as a share of a win.",
        "faults": "Positions in which it faulted. Each loses the seat's whole chance.",
    },
}

_TUNE: Descriptions = {
    "Result": {
        "options": "All the bot's options, with the tuned values.",
        "start": "All the bot's options, with the values that the search began from.",
        "baseline": "The options of the other side in the final match.",
        "outcome": 'From the interval of `gain`. It is "unproven" if that holds 0.',
        "gain": "Of `options` over `baseline`, from the final match alone.",
        "games": "In the search and the final match together.",
        "confirming_games": "In the final match.",
        "effects": "One for each tuned option.",
        "faults": "One for each set of values, or opponent, that faulted.",
        "folder": "The results folder.",
    },
    "Effect": {
        "curve": "The estimated strength across the values that were tried.",
        "is_clear": "Chance does not explain the effect.",
    },
    "Parameter": {"log": "The range has a log scale."},
    "Point": {"elo": "Of this value, minus that of the tuned value.", "low": _LOW, "high": _HIGH},
    "Faulty": {
        "bot": "Its name in the stored games.",
        "values": "Empty for an opponent.",
        "games": "Games in which it faulted.",
        "first_game": _GAME,
    },
}

_GATE: Descriptions = {
    "Verdict": {
        "outcome": 'No report is written while it is "running".',
        "reason": 'For "broken": which bot, and how.',
        "llr": "The final log-likelihood ratio.",
        "lower_bound": "The test fails when `llr` reaches it.",
        "upper_bound": "The test passes when `llr` reaches it.",
        "gain": "The candidate's. Stopping early biases it toward the verdict. null if no block "
        "counted.",
        "blocks": "All that were played, void ones too.",
        "ahead": "Blocks in which the candidate scored more than the baseline.",
        "level": "Blocks in which both scored the same.",
        "behind": "Blocks in which the candidate scored less than the baseline.",
        "void": "Blocks that were left out because of a fault.",
        "spoiled_by": "Void blocks, by the bot that faulted.",
        "timeouts": "The candidate's.",
        "incident": "The fault that ended the test, or else the first fault.",
        "command": "Repeats the run, with git revisions pinned to their commits.",
    },
    "Terms": {
        "pool": "The opponents that both versions play. If it is empty, they play each other.",
        "margin": "The distance from H0 to H1, in Elo.",
        "false_pass": "Alpha: the chance of passing when H0 is true.",
        "false_fail": "Beta: the chance of failing when H1 is true.",
        "max_blocks": "After this many, the test is undecided.",
        "max_timeouts": "The share of the candidate's games in which it may time out.",
        "max_void": "The share of the blocks that other bots' faults may void.",
        "slack": "How far the bounds lie beyond Wald's.",
        "players": "The table sizes.",
    },
    "Incident": {"bots": "By seat.", "last_actions": "The round, seat and name of each."},
}

_AUDIT: Descriptions = {
    "Audit": {"tested": "A sentence for each test that ran: what it covered."},
    "Finding": {
        "bots": 'For "copy", two entries. For "bundled", the entry and then the plugin, "starter" '
        'or "search-starter". For "team", the bot that gains and then its helper.',
        "evidence": "Sentences. The first says what was found.",
        "chance": "The p-value, corrected for the number of pairs.",
        "games": "To look at with `arena replay`, the most telling first.",
        "positions": "Decisions to look at with `arena replay`.",
        "figures": "The numbers in the evidence, by name.",
    },
    "Skipped": {
        "kinds": "The kinds of finding that it could not test for.",
        "no_sandbox": "A host with a sandbox could have run the test.",
    },
}

_LEADERBOARD: Descriptions = {
    "Standings": {
        "scale": "The scale that the Elo is on. If null, 0 is the mean of the field.",
        "league": "Its name.",
        "bots": "The active bots, in the order of the table.",
        "unranked": "Earlier versions, and all other bots that are out of the league.",
        "planned_blocks": "More than `blocks` while the league is unfinished.",
        "capped": "Games that reached the round limit.",
        "rules": "The rules versions that were played under, the oldest first.",
        "groups": "The ranked bots, in groups that games connect. Ratings compare only within one.",
        "head_to_head": "Each pair once.",
        "faulted": "Games with a fault.",
        "void": "Games in which every seat faulted. They are not rated.",
        "seed": "That of a match, a gate or a tuning run. null for a league.",
        "taken_out": "Games of disqualified bots. No other figure includes them.",
        "clock_factors": "The least and the greatest factor that the clock was scaled by, if any.",
    },
    "BotStanding": {
        "rank": "null unless the bot is active, is rated and is no reference entry.",
        "mu": 'The league\'s rating: from all games at once under the order "trueskill", and '
        "otherwise game by game. null if the bot is not rated, as are `sigma` and `score`.",
        "sigma": "The standard deviation of `mu`.",
        "score": "mu - 3 sigma.",
        "wins": "A shared first place counts.",
        "elo": "From the Plackett-Luce fit of all games. null if there is no estimate.",
        "elo_low": _LOW,
        "elo_high": _HIGH,
        "best_rank": "The better end of the 95% interval of its rank.",
        "worst_rank": "The worse end of the 95% interval of its rank.",
        "chance_first": "The probability that it is the strongest bot.",
        "provisional": "It has played fewer than 20 blocks.",
        "think_ms": "The mean time charged for a decision.",
        "slowest_ms": "The time charged for its slowest decision.",
        "version": "The hash of its code and options.",
        "status": '"active", "replaced", "removed", "excluded", "disqualified", or "absent": on '
        "the roster, with no hand-in.",
        "reason": "Why it is not active. For an excluded entry this quotes its stderr and paths, "
        "so a site leaves it out.",
        "faults_by_kind": "Totals. The CSV leaves this key out.",
        "rubies_from": "Totals by source. The CSV leaves this key out.",
        "rated": "false if it has no rated game.",
        "id": "Its ID on the roster. A site leaves it out.",
        "admitted": 'If `--admit` took it in: "late", "mended" (once excluded) or "changed".',
        "admitted_after": "The blocks that had been played by then.",
        "decisions": "How many it was asked for.",
        "tokens": "The total of its counter of this name, if it sends one.",
        "retries": "The total of its counter of this name, if it sends one.",
        "fallbacks": "The total of its counter of this name, if it sends one.",
        "reference": "It is a reference entry, which is rated but has no rank.",
        "anchor": "Its rung, if it is an anchor.",
    },
    "HeadToHead": {"games": "Fewer than the sum of the other three if a bot had several seats."},
    "SeatStanding": {
        "players": "The table size.",
        "elo": "The seat's advantage over the table's mean.",
        "elo_low": _LOW,
        "elo_high": _HIGH,
    },
    "GameFacts": {"players": "The table sizes."},
    "RatingSettings": {
        "mu": "A newcomer's rating.",
        "sigma": "The uncertainty of a newcomer's rating.",
        "beta": "The standard deviation of a bot's performance in one game.",
        "tau": 'For the order "score": how much skill may drift between games.',
        "draw_probability": "How often two bots tie.",
        "order": "What decides the rank.",
    },
}

_LOSS = "The chance that the turn's choices gave away, as a share of a win."
_KIND = 'The Place whose action the turn used, "Guild card" or "Idle".'
_REVIEW: Descriptions = {
    "GameReview": {
        "game": _GAME,
        "judge": _JUDGE,
        "start": "Each seat's chance of first place before the first turn, from 0 to 1.",
    },
    "ReviewedTurn": {
        "before": "This seat's chance of first place before the turn, from 0 to 1.",
        "win": "Each seat's chance after the turn. This seat's is before - loss + luck + revised.",
        "loss": _LOSS,
        "luck": "The chance that the turn's rolls, draws and Demand tiles gave or took.",
        "revised": "The rest of the change in this seat's chance: the judge's revised estimate.",
        "mark": "A loss of 0.04 or more is a mistake, and of 0.1 or more a blunder.",
        "kind": _KIND,
        "judged": "false once its bot has faulted, or all of its rivals have.",
        "advice": "For the turn's costliest decision. null below a loss of 0.01.",
    },
    "BetterLine": {
        "request": "The `id` of that decision's `act`.",
        "better": "The judge's actions from there, up to a roll, a draw or the end of the turn.",
    },
    "ReviewSummary": {"judge": _JUDGE, "bots": "From the least `even_loss` up."},
    "ReviewedBot": {
        "loss": "The mean for a turn, as a share of a win.",
        "even_loss": "The loss adjusted to an even game: the total loss divided by the turns' "
        "total weight. A turn that begins with the chance p weighs p(1 - p), relative to the same "
        "for p = 1 / seats.",
        "luck": "The mean for a turn, as a share of a win.",
        **{
            f"{mean}_{end}": f"{text} After one game the interval is the whole range."
            for mean in ("loss", "even_loss", "luck")
            for end, text in (("low", _LOW), ("high", _HIGH))
        },
        "mistakes": "Turns with that mark.",
        "blunders": "Turns with that mark.",
        "kinds": "The costliest in total first.",
        "worst": "Up to five turns.",
    },
    "KindOfTurn": {"kind": _KIND, "loss": "The mean for such a turn."},
    "WorstTurn": {"game": _GAME, "turn": "Counts the turns of that game, from 1.", "loss": _LOSS},
}

_GAMES: Descriptions = {
    "ListedGame": {
        "bots": "By seat.",
        "ranks": "By seat: 1 plus the number of seats ahead. A bot that faulted ranks last.",
        "capped": "It was stopped at the round limit.",
        "decisions": "The requests that all its bots were sent.",
        "faults": "With --bot, the other bots' faults have no private text.",
        "digest": "A hash of the setup, the actions and the chance outcomes.",
        "rubies": "By seat.",
        "rules": _RULES,
    },
    "Decision": {
        "game": _GAME,
        "start": "The whole message that began this seat's game.",
        "request": "The whole message that asked for this decision.",
        "action": "The bot's answer.",
        "rank": "The seat's rank at the end of the game.",
    },
    "Vector": {
        "rules": _RULES,
        "game": "The settings, as in the protocol's `start`.",
        "position": "Before the action. Within a game, it is the `after` of the line before.",
        "legal": "In the protocol's order. There may be just one.",
        "action": "The action that was taken.",
        "chance": "The roll, draw and demand events that it met, in order, with nothing hidden.",
        "after": "At the next decision, or at the end of the game.",
    },
    "Card": {
        "id": "Identifies the league, so that the sites of a final and its qualifier can link.",
        "qualifiers": "The leagues that a final took its entries from.",
    },
}

OUTPUTS = _SHARED | _CHECK | _STATS | _SOLVE | _TUNE | _GATE | _AUDIT | _LEADERBOARD | _REVIEW
OUTPUTS |= _GAMES | _RATE
