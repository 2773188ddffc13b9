"""Install a Python from conda-forge: python .ci/get_python.py VERSION FOLDER"""

import asyncio
import os
import sys
from pathlib import Path

import rattler


async def install(version: str, folder: Path) -> None:
    system = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], [f"python={version}"], virtual_packages=system)
    await rattler.install(packages, folder, show_progress=False)


asyncio.run(install(sys.argv[1], Path(sys.argv[2]).resolve()))
os._exit(0)  # rattler's threads can abort the interpreter while it shuts down
