import sys

from .cli import main

if __name__ == "__main__":
    # On Windows, `spacy project` passes on the quotes that its scripts put around a path.
    sys.argv[1:] = [arg[1:-1] if arg[:1] == arg[-1:] == '"' else arg for arg in sys.argv[1:]]
    main()
