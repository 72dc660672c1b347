"""Git repositories for tests, which no one's own settings reach."""

import os
import subprocess


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    command = ["git", "-C", folder, *identity, "-c", "protocol.file.allow=always", *arguments]
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(command, env=env, check=True, capture_output=True, text=True).stdout


def commit_all(folder):
    if not (folder / ".git").exists():
        git(folder, "init", "--initial-branch=main")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--message=Change")
    return git(folder, "rev-parse", "HEAD").strip()
