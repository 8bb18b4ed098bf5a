"""How much a benchmark does. Under `run.py --tiny` it does just enough to show that it runs."""

import os

IS_TINY = bool(os.environ.get("CARDGAMES_TINY"))


def sized(full, tiny):
    return tiny if IS_TINY else full


def some(cases):
    """All the `cases`, or in a tiny run only the first."""
    return list(cases)[: sized(None, 1)]
