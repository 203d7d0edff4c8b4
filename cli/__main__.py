"""Where the process starts."""

import atexit
import gc


def main() -> None:
    # Imports and folds make little garbage. Looking for it often, and again on the way out, costs
    # a fifth of a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from keelbook.cli.main import run  # noqa: PLC0415

    run()


if __name__ == "__main__":
    main()
