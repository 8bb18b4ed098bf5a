"""Lets `python -m cardgames` stand in where the `cardgames` command is not on the PATH."""

from cardgames.running.command import main

if __name__ == "__main__":
    main()
