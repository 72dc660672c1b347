"""Counts the tokens of the plugin `llm`'s prompts, over whole four-seat Great Bazaar games.

It needs the `tokenizers` package, which downloads a tokenizer that is given by name.
"""

import statistics
from pathlib import Path

from arena.engine import Game
from arena.sdk import play
from arena_bots.greedy import GreedyBot
from arena_bots.llm.prompt import Prompter, correction
from benchmarks.shared import options

TOKENIZERS = ["openai-community/gpt2", "HuggingFaceTB/SmolLM2-135M-Instruct"]
RETRY = correction("I think that I should move on. " * 20, "the reply names no action")


class Asked(GreedyBot):
    """Plays as greedy does, and keeps what a model in its seat would have been sent."""

    def start(self):
        super().start()
        self.prompter, self.questions = Prompter(self.game), []

    def act(self, turn):
        self.questions.append([message["content"] for message in self.prompter.question(turn)])
        return super().act(turn)


def encoder(name):
    from tokenizers import Tokenizer

    load = Tokenizer.from_file if Path(name).is_file() else Tokenizer.from_pretrained
    return load(name).compile().encode


def add_arguments(parser):
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--tokenizer", action="append", help="a file, or a name on Hugging Face")
    options.add_max_rounds(parser)


def run(args):
    questions = []
    for seed in range(args.games):
        bots = [Asked(blunder=chance) for chance in (0, 0.1, 0.3, 1)]
        play(bots, Game(4, ["mocha", "letters"], max_rounds=args.max_rounds), seed=seed)
        questions += [question for bot in bots for question in bot.questions]
    (rules,) = {rules for rules, _ in questions}
    print(f"{len(questions):,} decisions in {args.games} games")
    for name in args.tokenizer or TOKENIZERS:
        encode = encoder(name)
        fixed = len(encode(rules))
        sizes = [len(encode(question)) for _, question in questions]
        retry = sum(len(encode(message["content"])) for message in RETRY)
        densities = [
            (len(rules) + len(question)) / (fixed + size)
            for size, (_, question) in zip(sizes, questions, strict=True)
        ]
        print(
            f"{name}: rules {fixed:,}; the rest: median "
            f"{statistics.median(sizes):,.0f}, maximum {max(sizes):,}; a retry adds {retry}; "
            f"{min(densities):.1f} to {max(densities):.1f} characters a token"
        )
