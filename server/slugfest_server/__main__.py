"""`python -m slugfest_server`: the server alone, configured by its environment."""

import sys

from slugfest_server import Settings, StartupError, configure_logging, run, serving


async def main() -> None:
    settings = Settings.from_env()
    configure_logging(settings)
    async with serving(settings) as server:
        await server.until_signalled()


if __name__ == "__main__":
    try:
        run(main())
    except StartupError as error:
        sys.exit(str(error))
