"""The bots that a worker has been sent. Each version is unpacked and built there once."""

import os
import shutil
import threading
from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from arena.entrants.build.cache import using_builds
from arena.entrants.build.snapshots import ensure_snapshot
from arena.entrants.libraries import Libraries
from arena.entrants.outside_files import outside_files
from arena.entrants.readable import readable, share_packages
from arena.entrants.versioning import find_code, hash_in_place
from arena.errors import BrokenBotError
from arena.protocol.jobs import BotSpec, Limits, Packages
from arena.run.cluster.bot_bundle import Bundle, Manifest, unpack
from arena.run.cluster.package_bundle import unpack_packages
from arena.terminal.wording import some


class BotCache:
    """It lasts as long as its worker, and serves every run on it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._inbox = self._folder / "inbox"
        self._inbox.mkdir(parents=True)
        self._installed: set[Path] = set()
        self._locks: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)

    def lacking(self, manifest: Manifest) -> list[str]:
        """What has to be sent: versions of bots, and the event's packages."""
        specs = [bundle.spec for bundle in manifest.bundles if not bundle.spec.plugin]
        homes = [(spec.version, self._home(spec, manifest.limits)) for spec in specs]
        if packages := manifest.limits.packages:
            homes.append((packages.folder, self._folder / packages.folder))
        return sorted({name for name, home in homes if home not in self._installed})

    def receive(self, run: str, version: str, piece: bytes) -> None:
        with self._archive(run, version).open("ab") as archive:
            archive.write(piece)

    def install(self, bundle: Bundle, manifest: Manifest) -> None:
        """Raises BrokenBotError if its build fails."""
        home = self._home(bundle.spec, manifest.limits)
        archive = self._archive(manifest.run, bundle.spec.version)
        with self._locks[home]:
            if home not in self._installed:
                self._unpack_and_build(bundle, archive, home, self.masked(manifest.limits))
                readable(self.locate(bundle.spec, manifest.limits), manifest.limits, is_a_copy=True)
                self._installed.add(home)
        if bundle.outside:
            _require_outside_files(bundle, home)

    def install_packages(self, manifest: Manifest) -> None:
        if packages := manifest.limits.packages:
            home = self._folder / packages.folder
            with self._locks[home]:
                if home not in self._installed:
                    shutil.rmtree(home, ignore_errors=True)
                    unpack_packages(self._archive(manifest.run, packages.folder), home)
                    self._installed.add(home)
            share_packages(self.masked(manifest.limits))

    def clear_inbox(self, run: str) -> None:
        for archive in self._inbox.glob(f"{run}-*.tar.gz"):
            archive.unlink()

    def locate(self, spec: BotSpec, limits: Limits) -> BotSpec:
        return spec if spec.plugin else replace(spec, dir=str(self._home(spec, limits)))

    def masked(self, limits: Limits) -> Limits:
        """A confined bot sees this worker's copy of the packages, and none of the other bots."""
        if limits.packages:
            limits = replace(limits, packages=Packages(str(self._folder / limits.packages.folder)))
        return replace(limits, hidden=(*limits.hidden, str(self._folder)))

    def _unpack_and_build(self, bundle: Bundle, archive: Path, home: Path, limits: Limits) -> None:
        source = self._inbox / f"{home.name}.source"
        try:
            code = unpack(archive, source)
            if bundle.snapshot:
                with using_builds():
                    ensure_snapshot(
                        bundle.entry, code, bundle.spec.version, home, limits, bundle.outside
                    )
            else:
                source.rename(home)
        finally:
            shutil.rmtree(source, ignore_errors=True)

    def _home(self, spec: BotSpec, limits: Limits) -> Path:
        # What an unconfined bot or build left in its folder is not for a confined one to find.
        kind = "confined" if spec.rights.confined_by(limits) else "trusted"
        shown = "-with-bundled-bots" if limits.bundled_bots else ""  # which a build may copy
        shown += f"-{Path(limits.packages.folder).name}" if limits.packages else ""
        return self._folder / f"{spec.version}-{kind}{shown}"

    def _archive(self, run: str, version: str) -> Path:
        return self._inbox / f"{run}-{version}.tar.gz"


def _require_outside_files(bundle: Bundle, home: Path) -> None:
    """They are not sent, so the worker must have the same."""
    python_path = bundle.spec.environment.get("PYTHONPATH", "").split(os.pathsep)
    entry = replace(
        bundle.entry, folder=home, snapshot=bundle.snapshot, python_path=tuple(python_path)
    )
    here = hash_in_place(outside_files(entry, find_code(entry), (), Libraries()))
    if others := [name for name, hashed in bundle.outside.items() if here.get(name) != hashed]:
        raise BrokenBotError(
            f'It lacks what "{entry.name}" reads outside its folder, or has another copy: '
            f"{some(others)}."
        )
