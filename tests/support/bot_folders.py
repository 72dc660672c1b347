"""Folders that hold fake_bot.py on its fixed route, for games of a round or two."""

import json
import shutil
from pathlib import Path

SHORT_GAMES = """
[game]
max_rounds = 2
layout = "in-order"
[clock]
move = "20s"
startup = "60s"
"""


def bot_folder(folder, **options):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("fake_bot.py"), folder / "bot.py")
    lines = ['command = ["{python}", "bot.py"]', "[options]", "fixed_route = true"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in options.items()]
    (folder / "bot.toml").write_text("\n".join(lines))
    return folder
