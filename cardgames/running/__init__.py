"""The `cardgames` command, and how the notebooks are found, copied and stored."""
