# Tests the folder `mybot` against the branch that a pull request would merge into.
# Copy it to .github/workflows/, and fill in ARENA_URL.
name: Gate

on:
  pull_request:
  push: # only fills the cache: a pull request can read its base branch's, but not another's
    branches: [main]

permissions:
  contents: read

env:
  # A git URL with a tag or a commit, since the cache is kept until this changes. Or a wheel for
  # the Python below: its URL, or its path in this repository. It is written here because a pull
  # request from a fork cannot read the repository's variables.
  ARENA_URL: https://HOST/istanbul-arena.git@TAG

jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      # Only this action has the token that a private repository's LFS files need. So the baseline
      # is checked out first, and its files stay in .git/lfs.
      - if: github.event_name == 'pull_request'
        uses: actions/checkout@v7
        with:
          ref: ${{ github.base_ref }}
          lfs: true
          persist-credentials: false
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the baseline is in the history
          lfs: true
          persist-credentials: false
      - id: python
        uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/arena
          # Change it with runs-on: the compiled files need that system's libraries.
          key: arena-ubuntu-24.04-${{ runner.arch }}-${{ steps.python.outputs.python-version }}-${{ env.ARENA_URL }}-${{ hashFiles('**/istanbul_arena-*.whl') }}
      - name: Install the arena
        id: install
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          python -m venv ~/arena
          case $ARENA_URL in
            *.whl | *.whl#*) ~/arena/bin/pip install "$ARENA_URL" ;;
            *) ~/arena/bin/pip install "git+$ARENA_URL" ;;
          esac
          ~/arena/bin/arena --version | grep compiled # or the slow fallback would be cached
      # Before the verdict, so that a failed gate keeps the cache too.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v5
        with:
          path: ~/arena
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Gate
        if: github.event_name == 'pull_request'
        run: |
          export PATH="$HOME/arena/bin:$PATH"
          arena gate mybot "mybot@origin/$GITHUB_BASE_REF" --out "$RUNNER_TEMP/games"
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: games
          path: ${{ runner.temp }}/games
