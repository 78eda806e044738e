"""Installing a plug-in's package beside the project."""

import subprocess
import sys


def installed(source, folder):
    """The folder, for PYTHONPATH."""
    install = ["pip", "install", "--quiet", "--no-deps", "--python", sys.executable, "--target", folder]
    subprocess.run(
        [sys.executable, "-m", "uv", *install, f"--refresh-package={source.name}", source], check=True
    )
    return folder
