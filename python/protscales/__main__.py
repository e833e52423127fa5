"""The `scales` command."""

import sys

from protscales import _native


def main() -> int:
    return _native.main(["scales", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
