"""The installed plugins, as their packages' metadata lists them. Nothing here imports one."""

from collections.abc import Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec

from msgspec import Struct

from arena.errors import BadInputError
from arena.protocol.messages import PLUGIN_GROUP
from arena.suggestions import suggest

# The bundled plugins that need an extra: its name, and a module that it installs.
_EXTRAS = {"arena_bots.llm": ("llm", "httpx2")}


class Plugin(Struct, frozen=True, order=True):
    name: str
    module: str  # the entry point's value
    package: str
    version: str


def installed_plugins() -> list[Plugin]:
    """Sorted by name. A name that two packages claim is listed twice."""
    return sorted(
        Plugin(entry.name, entry.value, entry.dist.name, entry.dist.version)
        for entry in entry_points(group=PLUGIN_GROUP)
        if entry.dist is not None
    )


def missing_extra(plugin: Plugin) -> str | None:
    extra, module = _EXTRAS.get(plugin.module, (None, None))
    return extra if module and find_spec(module) is None else None


def find_plugin(name: str, plugins: Sequence[Plugin] | None = None) -> Plugin:
    plugins = installed_plugins() if plugins is None else plugins
    matches = [plugin for plugin in plugins if plugin.name == name]
    if len(matches) > 1:
        packages = " and ".join(plugin.package for plugin in matches)
        raise BadInputError(
            f'The packages {packages} each have a plugin named "{name}". '
            "Uninstall one of them, or rename its entry point."
        )
    if not matches:
        names = [plugin.name for plugin in plugins]
        advice = suggest(name.lower(), names, otherwise="`arena bots` lists them.")
        raise BadInputError(f'No plugin named "{name}" is installed. {advice}')
    return matches[0]
