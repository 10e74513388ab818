"""Writes a store with every kind of record to tests/privacy/formats/, named for this version. Run it at each release.

Run it with: .venv/bin/python -m scripts.write_store_fixture
"""

import asyncio

from athena import __version__
from tests.support.formats import FORMATS, write_fixture

if __name__ == "__main__":
    asyncio.run(write_fixture(FORMATS / __version__))
    print(f"Wrote {FORMATS / __version__}")
