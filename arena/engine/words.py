"""Action names in words. It works from the name alone, so it suits games under older rules too."""

import re
from collections.abc import Sequence
from functools import cache

from arena.engine.core.board import MAX_PLACES
from arena.engine.core.goods import COLOUR_NAMES, INITIALS
from arena.engine.game import Game


@cache
def _place_names(swapped_tiles: tuple[str, ...]) -> dict[int, str]:
    game = Game(expansions=["mocha", "letters", *swapped_tiles])
    return {number: game.place_name(number) for number in range(1, MAX_PLACES + 1)}


PLACE_NAMES = _place_names(())

# The first pattern that fits wins. {place} is a Place number, {goods} a run of initials, and
# {it} any text.
PHRASES = {
    "move {place}": "moves to {place}",
    "leave assistant": "leaves an assistant",
    "pick up assistant": "picks up an assistant",
    "pay fee": "pays the merchants there",
    "end turn": "ends the turn",
    "skip action": "skips the action",
    "skip": "declines",
    "done": "stops there",
    "pay lira": "pays 2 Lira",
    "pay seals {it}": "pays the Secret Society Seals of {it}",
    "pay {it}": "pays 1 {it}",
    "gain two {it}": "takes 2 {it}",
    "gain letter": "takes a Letter",
    "gain {it} and {it}": "takes 1 {it} and 1 {it}",
    "gain {it}": "takes 1 {it}",
    "return {place}": "calls back the assistant on {place}",
    "reward lira": "takes 3 Lira as the reward",
    "reward card": "takes a Bonus card as the reward",
    "buy extension": "buys a wheelbarrow extension",
    "buy ruby": "buys a Ruby from the Gemstone Dealer",
    "buy {it}": "buys 1 {it} with the green tile",
    "fill {it}": "fills up on {it}",
    "collect mail": "collects the mail",
    "take cards": "visits the Caravansary",
    "from deck": "draws a Bonus card",
    "from discards": "takes the top discard",
    "gather all": "gathers all assistants",
    "gather some": "chooses assistants to gather",
    "gather {place}": "gathers the assistant on {place}",
    "send {place}": "sends the family member to {place}",
    "roll for blue": "rolls at the Black Market",
    "call {it}": "calls {it} at the Tea House",
    "keep roll": "keeps the roll",
    "reroll": "rolls again",
    "turn {it} to {it}": "turns a {it} into a {it}",
    "sell {goods}": "sells {goods}",
    "use yellow tile": "pays 2 Lira to use the yellow tile",
    "take letters": "takes Letters at the Embassy",
    "take {it} tile": "takes the {it} Mosque tile",
    "supply sultan": "trades goods for the Sultan's Ruby",
    "catch {it}": "catches the family member of seat {it}",
    "meet coffee trader": "trades with the Coffee trader",
    "meet governor": "trades with the Governor",
    "meet smuggler": "trades with the Smuggler",
    "meet courier": "trades with the Courier",
    "play {it}": "plays {it}",
    "discard guild {it}": "discards Guild card {it}",
    "discard {it}": "discards {it}",
    # Mocha & Baksheesh
    "roast lira": "pays 2 Lira for 2 coffee",
    "roast {it}": "gives up a {it} for 2 coffee",
    "visit guild": "draws Guild cards",
    "supply coffee": "trades coffee for a Ruby",
    "tavern barrier": "buys the Barrier",
    "tavern ruby": "pays Baksheesh for a Ruby",
    "tavern {it}": "buys the {it}",
    "baksheesh ruby from {it}": "takes the {it}'s Ruby",
    "block {place} {place}": "puts the Barrier between {place} and {place}",
    "use {place}": "turns to {place}",
    "guild {it}": "plays Guild card {it}",
    "swap {it} for {it}": "swaps 1 {it} for 1 {it}",
    "stop swapping": "stops swapping",
    # Letters & Seals
    "deliver {place}": "delivers the Letter for {place}",
    "spend letter {place}": "gives up the undelivered Letter for {place}",
    "spend delivered {place}": "gives up the delivered Letter for {place}",
    "society ruby from {it}": "takes the {it}'s Ruby",
    "double move {it}": "buys a double move with Seals of {it}",
    "no double move": "buys no double move",
    "place companion": "sets down the Companion",
    "recall companion": "takes back the Companion",
    "companion {place}": "moves the Companion to {place}",
    "open kiosk": "turns up tiles at the Kiosk",
    "pick {it}": "picks and uses the Kiosk tile {it}",
    "waste {it}": "picks the Kiosk tile {it} without using it",
    "hold auction": "visits the Auction House",
    "bid {it}": "bids {it} Lira",
    "pass": "passes",
    # The Great Bazaar, the Pegasus Depot and the Kebab Shop
    "enter catacombs": "enters the Catacombs",
    "jump {place}": "comes out at {place}",
    "roll at depot": "rolls at the Pegasus Depot",
    "cover {it} {it} {it}": "leaves the faces {it}, {it} and {it} covered",
    "kebab fountain": "uses the Kebab Shop as the Fountain",
    "kebab errand": "chooses an errand at the Kebab Shop",
    "errand {place}": "pays 2 Lira to send the family member to {place}",
}
BLANK = re.compile(r"\{(place|goods|it)\}")
BLANK_PATTERNS = {"place": r"(\d{1,2})", "goods": f"([{INITIALS}]+)", "it": "(.+?)"}


def describe(action: str, expansions: Sequence[str] = ()) -> str:
    """What a player does who takes this action, such as "moves to the Fountain (7)".

    The expansions decide what Places 5 and 7 are called. An unknown name comes back as it is.
    """
    return _describe(action, tuple(name for name in ("pegasus", "kebab") if name in expansions))


@cache
def _describe(action: str, swapped_tiles: tuple[str, ...]) -> str:
    for name, phrase in PHRASES.items():
        match = re.fullmatch(BLANK.sub(lambda blank: BLANK_PATTERNS[blank[1]], name), action)
        if match:
            kinds = BLANK.findall(name)
            words = map(_in_words, kinds, match.groups(), [swapped_tiles] * len(kinds))
            return BLANK.sub("{}", phrase).format(*words)
    return action


def _in_words(kind: str, text: str, swapped_tiles: tuple[str, ...]) -> str:
    if kind == "place" and int(text) in PLACE_NAMES:
        return f"the {_place_names(swapped_tiles)[int(text)]} ({text})"
    if kind == "goods":
        counts = zip(map(text.count, INITIALS), COLOUR_NAMES, strict=True)
        return ", ".join(f"{count} {colour}" for count, colour in counts if count)
    return text
