"""The `dat` command."""

import signal
import sys

from delta_dat import _native


def main() -> int:
    # Python would look at Ctrl-C only once the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run(["dat", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
