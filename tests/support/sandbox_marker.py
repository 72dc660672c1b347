"""A pytest plugin that marks the sandbox's tests, so that `-m sandbox` selects them."""

import pytest

WORDS = ("sandbox", "confined", "bubblewrap")


def uses_the_sandbox(item):
    needs = [mark.kwargs.get("reason", "") for mark in item.iter_markers("skipif")]
    texts = [item.name, item.path.name, *item.fixturenames, *needs]
    return any(word in text for word in WORDS for text in texts)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in filter(uses_the_sandbox, items):
        item.add_marker("sandbox")
