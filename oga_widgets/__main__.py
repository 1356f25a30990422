"""`python -m oga_widgets` is the `oga-widgets` command."""

from .cli import main

if __name__ == "__main__":
    main()
