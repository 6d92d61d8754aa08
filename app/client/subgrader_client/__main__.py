"""`python -m subgrader_client`, for where pip's scripts are not on the PATH."""

import sys

from .commands import main

if __name__ == "__main__":
    sys.exit(main())
