# Plays a ladder every night and publishes it to GitHub Pages. Copy it to .github/workflows/.
# The organiser's guide says what to set up first.
name: Ladder

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

# Two runs at once would each save results that lack the other's games.
concurrency:
  group: ladder

permissions: {}

defaults:
  run:
    shell: bash

env:
  RELEASE: ladder-results

jobs:
  play:
    runs-on: ubuntu-24.04
    permissions:
      contents: write # for the release that keeps the results
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          lfs: true
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"

      - name: Install the arena and its sandbox
        id: install
        env:
          # A git URL. Or a wheel for the Python above: its URL, or its path in this repository.
          ARENA_URL: ${{ vars.ARENA_URL }}
        run: |
          sudo apt-get update
          sudo apt-get install -y bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          case $ARENA_URL in
            *.whl | *.whl#*) pip install "$ARENA_URL" ;;
            *) pip install "git+$ARENA_URL" ;;
          esac

      # Any failure here stops the job, so an outage cannot start the ladder afresh.
      - name: Restore the results
        id: restore
        env:
          GH_TOKEN: ${{ github.token }}
          RESULTS_KEY: ${{ secrets.RESULTS_KEY }}
        run: |
          : "${RESULTS_KEY:?set this secret first}"
          gh release view "$RELEASE" --json assets \
            --jq '.assets[] | select(.state == "uploaded") | .name' | sort > "$RUNNER_TEMP/saved"
          latest=$(tail -n 1 "$RUNNER_TEMP/saved")
          if [ -n "$latest" ]; then
            gh release download "$RELEASE" --pattern "$latest" --output - |
              gpg --batch --quiet --passphrase-fd 3 --decrypt 3<<< "$RESULTS_KEY" |
              tar -xz -C "$RUNNER_TEMP"
          fi

      - name: Play
        timeout-minutes: 300
        env:
          ARENA_SEED: ${{ secrets.ARENA_SEED }}
        run: arena run ladder.toml --out "$RUNNER_TEMP/results" --exclude-broken

      # They hold block seeds and bots' stderr, and a release can become public: so, encrypted.
      - name: Save the results
        id: save
        if: ${{ !cancelled() && steps.restore.outcome == 'success' }}
        env:
          GH_TOKEN: ${{ github.token }}
          RESULTS_KEY: ${{ secrets.RESULTS_KEY }}
        run: |
          file="$RUNNER_TEMP/results-$(date -u +%Y%m%dT%H%M%S.%N).tar.gz.gpg"
          tar -cz -C "$RUNNER_TEMP" --exclude results/snapshots results |
            gpg --batch --passphrase-fd 3 --symmetric --output "$file" 3<<< "$RESULTS_KEY"
          gh release upload "$RELEASE" "$file"
          head -n -6 "$RUNNER_TEMP/saved" | xargs -r -n 1 gh release delete-asset --yes "$RELEASE"

      - name: Write the site
        run: arena site "$RUNNER_TEMP/results" --out "$RUNNER_TEMP/site"
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: play
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
