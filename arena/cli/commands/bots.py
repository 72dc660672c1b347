from collections.abc import Sequence


def bots() -> None:
    """List the installed plugins, and the anchors with their ratings."""
    from arena.escaping import plain
    from arena.rating.scales import RUNGS, SCALES
    from arena.sdk.declared_version import missing_library
    from arena.sdk.plugins import installed_plugins, missing_extra
    from arena.terminal.messages import say

    plugins = installed_plugins()
    rows = [("PLUGIN", "PACKAGE", "MODULE")]
    rows += [(plain(p.name), plain(f"{p.package} {p.version}"), plain(p.module)) for p in plugins]
    _print_columns(rows)
    print()
    anchors = [("ANCHOR", *SCALES)]
    for rung in range(1, RUNGS + 1):
        ratings = ("{:4} ± {}".format(*scale.anchors[rung]) for scale in SCALES.values())
        anchors.append((f"anchor:{rung}", *ratings))
    _print_columns(anchors)
    for plugin in plugins:
        if extra := missing_extra(plugin):
            say(f'The plugin "{plugin.name}" needs its extra: pip install ".[{extra}]"')
    names = [plugin.name for plugin in plugins]
    for name in sorted({name for name in names if names.count(name) > 1}):
        say(f'Warning: several packages have a plugin named "{name}", so it cannot be used.')
    for cause in filter(None, map(missing_library, plugins)):
        say(f"Warning: {plain(cause)}")


def _print_columns(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
