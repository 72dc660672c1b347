"""Starts Python bots by forking a Python that is running already.

That saves each the start of an interpreter, and of the SDK. A server holds only the arena's own
code, and never learns of a game.

    server ── supervisor ── the bot

For a sandboxed bot, bubblewrap builds a new sandbox as ever, and the fork joins it and gives up all
privileges before any of the bot's code is read.

    server ── supervisor ─┬─ bwrap ── its init ── the anchor, a shell that waits
                          └─ the bot, in the anchor's namespaces

Where the host does not allow this, bots start the slow way.
"""
