"""What the JSON Schemas say of each field whose name is not enough, by type and field."""

Descriptions = dict[str, dict[str, str]]

_UNSEEN_DEMAND = 'Demand tiles from the top, such as "RRGBB". null for one not yet seen.'
_NEWS = "What this seat saw happen since it was last asked."

PROTOCOL: Descriptions = {
    "Reply": {
        "note": "Text about this decision, which `arena replay` shows. No value is a fault.",
        "counters": "Whole numbers by name, which are added up over the game.",
        "model": "The language model that answered, as its endpoint names it.",
    },
    "Ready": {"judge": "true if this bot answers `value`, and so can judge for `arena review`."},
    "Value": {
        "actions": "Legal actions of the view's seat, or none.",
        "careful": "true for a second look at two actions, which is worth a deeper search.",
    },
    "Chances": {
        "chances": "Of first place, from 0 to 1: the view's seat's after each of `actions`, or "
        "with no actions each seat's.",
    },
    "Hello": {"options": "The `options` of this bot's entry."},
    "Start": {
        "seed": "For the bot's own dice. It fits in 53 bits, and tells nothing of the deal.",
        "clock": "Whether the bot is charged for wall time or for its CPU time.",
        "rules": "The rules version. It is left out under revision 1.",
    },
    "Settings": {
        "layout": "Rows of Place numbers, as dealt.",
        "max_rounds": "After this round the game is ranked as it stands.",
    },
    "Act": {
        "id": "Counts this bot's requests, from 1 in each game.",
        "events": _NEWS,
        "legal": 'Two or more action names, such as "move 3".',
        "move_ms": "Time for this decision. What is left of it is lost.",
        "bank_ms": "Time left for overruns in this game.",
    },
    "End": {"ranks": "By seat: 1 plus the number of seats ahead.", "events": _NEWS},
    "View": {
        "seat": "The seat whose view this is.",
        "to_move": "The seat that decides now. A bid or a Kiosk pick may come out of turn.",
        "ruby_target": "Reaching it makes this round the last.",
        "hand": "This seat's Bonus cards.",
        "players": "By seat.",
        "layout": "Rows of Place numbers.",
        "neutral_merchants": "Their Places. Only with two players.",
        "post_office": "Mail indicators in the bottom row. Absent with the Pegasus Depot.",
        "depot": "The covered die faces of the Pegasus Depot.",
        "large_market": _UNSEEN_DEMAND,
        "small_market": _UNSEEN_DEMAND,
        "mosque_tiles": "By colour, the goods that the top tile shows. null if none is left.",
        "sultan": "Its price is in goods.",
        "dealer": "Its price is in Lira.",
        "mocha": "Only with Mocha & Baksheesh.",
        "letters": "Only with Letters & Seals.",
    },
    "PlayerView": {
        "merchant": "The Place where the merchant stands.",
        "stack": "Assistants under the merchant.",
        "assistants": "The Places where the other assistants lie.",
        "family": "The Place where the family member stands.",
        "capacity": "The most of each good that the wheelbarrow holds.",
        "mosque_tiles": "Their colours.",
        "cards": "The number of Bonus cards in hand.",
        "known_cards": "Those of them that were taken face up.",
        "guild_cards": "The number of Guild cards in hand.",
        "letters": "Undelivered Letters, by the Place that each names.",
        "delivered": "Delivered Letters, by the Place that each names.",
        "companion": 'Its Place, or where it waits off the board: "aside" or "supply".',
        "society_paid": "Whether this player has collected the Secret Society's Lira.",
    },
    "TurnView": {
        "seat": "Whose turn it is.",
        "pending": "The steps of an unfinished action, the current one first.",
        "flags": "What has been used or chosen in this turn.",
        "site": "The Place whose action is on offer or can be repeated.",
        "actor": 'Who takes that action, if not the figure that moved: "family" or "nobody".',
        "call": "The number named at the Tea House.",
        "guild_card": "The Guild card being resolved.",
        "capped": "The game is over because it ran out of rounds.",
    },
    "TrackView": {"price": "Of the next Ruby.", "rubies": "Left on the track."},
    "BonusPileView": {"size": "Left to draw.", "discards": "The top one first."},
    "MochaView": {
        "guild_hand": "This seat's Guild cards.",
        "baksheesh": 'The goods that it asks for, such as "YYY".',
        "tavern_tiles": "The coffee that each stack's top tile costs. null if none is left.",
    },
    "LettersView": {"society_lira": "For the next first-time buyer at the Secret Society."},
    "Event": {
        "type": "Says which other keys there are: turn (seat, round), action (seat, action), "
        "roll (dice, maybe seat), draw (pile, maybe seat and card), shuffle (pile), "
        "demand (place, demand), ruby (seat, source), deliver (seat, place), cash (seat, card).",
        "card": "Absent if another seat drew it face down.",
        "demand": "The Demand tile that now shows.",
        "source": "Where the Ruby came from.",
    },
}

_ANY_BOT = {
    "owner": "Entries with one owner do not share a table, where the field allows it.",
    "options": "Sent to the bot in `hello`. A Python bot gets them as keyword arguments.",
}

LEAGUE: Descriptions = {
    "LeagueFile": {
        "name": "Default: the file's name, without .toml.",
        "out": "The results folder. --out wins; with neither, results/<name>.",
        "seed": "For experiments. Leave it out for a secret seed that no bot can guess.",
        "roster": "A CSV file with the columns id, name and entry, and optionally owner.",
        "ladder": "Bots may join, change and leave, and each run adds `blocks` more.",
        "packages": "Python packages for the entries: requirements, or paths of wheels.",
        "keep_logs": "Keep each seat's stderr in every game, for `arena replay --log`.",
    },
    "GameTable": {
        "players": "A list mixes table sizes. Default: one seat per bot, up to 4.",
        "expansions": "mocha with letters is The Great Bazaar.",
        "layout": '"random", "first-game" or rows of Place numbers. On 4 x 4 also '
        '"short-paths", "long-paths" and "in-order".',
        "max_rounds": "Then the game is ranked as it stands.",
        "bonus_cards": '"letters-only" needs letters without mocha.',
    },
    "ScheduleTable": {
        "format": 'Default: "round-robin", or "adaptive" on a ladder.',
        "blocks": "Round-robin and gauntlet round it up to whole passes over their tables.",
        "challenger": "In a gauntlet, the bot that sits at every table.",
    },
    "ClockTable": {
        "move": "For each decision. What is left of it is lost.",
        "bank": "For a whole game. It pays for overruns.",
        "startup": "From the start of the process until it says `ready`.",
        "kind": "Whether a bot is charged for wall time or for its CPU time.",
    },
    "LimitsTable": {
        "sandbox": "Build and run the bots under bubblewrap.",
        "memory": "For each bot. Default: 512MB in the sandbox, and no limit outside it.",
        "toolchains": "Folders outside /usr that the sandbox shows. Each one's bin is on the PATH.",
        "bundled_bots": "Whether confined entries may import the bundled bots. Default: false.",
    },
    "RatingTable": {
        "order": 'What decides the rank. Default: "trueskill", or "elo" under "openskill". '
        "A started league keeps the order that it has."
    },
    "BotEntry": _ANY_BOT
    | {
        "plugin": "An installed plugin, as `arena bots` lists them.",
        "from": "Another league's results folder. Its bots are entered as they played there.",
        "top": "With `from`: how many of its best. Default: all.",
        "dir": "The working folder and the code of a `command`.",
        "path": 'A folder with a bot.toml, or a pattern for many, such as "entries/*".',
        "trusted": "It is built and run outside the sandbox, and may stop the run.",
        "with_untracked": "For a path at a revision: it gets the files that git does not track.",
        "reference": "It is rated and shown, with no rank, no letter and no place in a final.",
        "anchor": "A rung of the rating scale: a reference entry whose rating is fixed.",
        "waits": "It spends its time waiting on the network, so its games may share a core.",
    },
}

BOT: Descriptions = {
    "BotFile": _ANY_BOT
    | {
        "name": "Default: the folder's name.",
        "build": "A program and its arguments, run once for each version in a copy of the folder.",
    }
}
