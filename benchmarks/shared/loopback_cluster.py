"""A real `dask scheduler` and real `dask worker` processes, each in a folder of its own.

Every address is on 127.0.0.1: given a wildcard, Dask looks for its own IP by way of another host.
"""

import contextlib
import os
import re
import subprocess
import sys
import time

import psutil

from arena.process.linux import die_with_parent

LOOPBACK = ["--protocol", "tcp", "--host", "127.0.0.1"]
LOOPBACK += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]  # It still serves /health.


class DaskProcess:
    def __init__(self, folder, arguments, env):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        env = os.environ | {"DASK_TEMPORARY_DIRECTORY": folder, "XDG_CACHE_HOME": folder} | env
        with (folder / "log").open("w") as log:
            self.process = psutil.Popen(
                [sys.executable, "-P", "-m", "dask", *map(str, arguments), *LOOPBACK],
                cwd=folder,
                env={name: str(value) for name, value in env.items()},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                preexec_fn=die_with_parent,  # should the tests themselves be killed
            )

    def log(self):
        return (self.folder / "log").read_text()

    def wait_for_log(self, text):
        deadline = time.monotonic() + 120
        while text not in (log := self.log()):
            assert self.process.poll() is None, log
            assert time.monotonic() < deadline, log
            time.sleep(0.05)
        return self

    def joined(self):
        return self.wait_for_log("Registered to")

    def descendants(self):
        return self.process.children(recursive=True)

    def kill(self):
        """As a power cut would. What it started has to notice by itself."""
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()


class LoopbackCluster:
    def __init__(self, root, scheduler_env=None):
        self.root = root
        self.workers = {}
        arguments = ["scheduler", "--port", 0]
        self.scheduler = DaskProcess(root / "scheduler", arguments, scheduler_env or {})

    def __enter__(self):
        with contextlib.ExitStack() as on_failure:
            on_failure.push(self)
            log = self.scheduler.wait_for_log("dashboard at").log()
            self.address = re.search(r"Scheduler at: +(tcp://127.0.0.1:\d+)", log)[1]
            on_failure.pop_all()
        return self

    def __exit__(self, *_):
        for process in [*self.workers.values(), self.scheduler]:
            process.kill()

    def add_worker(self, name, *flags, threads=1, nanny=False, env=None):
        """It is on its way; `joined` waits for it."""
        arguments = ["worker", self.address, "--name", name, "--nthreads", threads, *flags]
        arguments.append("--nanny" if nanny else "--no-nanny")
        self.workers[name] = DaskProcess(self.root / name, arguments, env or {})
        return self.workers[name]
