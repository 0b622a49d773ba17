"""The command `kifuforge`."""

import signal
import sys

from . import _native


def main() -> None:
    # Python's own handler would keep Ctrl-C from the command.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["kifuforge", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
