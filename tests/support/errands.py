"""Folders that hold errand_bot.py."""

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


def errand_folder(folder, **options):
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("errand_bot.py"), folder / "bot.py")
    lines = ['command = ["{python}", "-S", "bot.py"]', "[options]"]
    lines += [f"{key} = {json.dumps(value)}" for key, value in options.items()]
    (folder / "bot.toml").write_text("\n".join(lines))
    return folder
