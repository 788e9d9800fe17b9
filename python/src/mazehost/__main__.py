"""`python -m mazehost` is the `mazehost` command."""

from _mazehost.command import main

if __name__ == "__main__":
    main()
