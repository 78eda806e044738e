"""Models on disk: fetching one, and telling whether it is whole. A model is either all there or not at all."""

import hashlib
import importlib.util
import json
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from voice.errors import VoiceError
from voice.workers import Worker

Progress = Callable[[int], object]  # Takes a count of bytes that have just arrived.
MANIFEST = "sizes.json"
ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Download:
    name: str
    urls: tuple[str, ...]  # Tried in turn.
    size: int
    sha256: str
    start: int = 0  # Where it is only a stretch of the file at the address.


def from_hub(repository: str, commit: str, path: str, size: int, sha256: str, start: int = 0) -> Download:
    """A file at Hugging Face. Some mirrors have only the main branch, and the checksum holds either way."""
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    urls = tuple(f"{hub}/{repository}/resolve/{revision}/{path}" for revision in (commit, "main"))
    return Download(path.rpartition("/")[2] + (f".{start}" if start else ""), urls, size, sha256, start)


def copy_files(files: tuple[str, ...], downloads: Path, folder: Path) -> None:
    """The build of a model that is used as it comes."""
    for name in files:
        shutil.copy(downloads / name, folder)


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    purpose: str
    downloads: tuple[Download, ...]
    build: Callable[[Path, Path], None]  # From the downloads' folder into the model's, in a worker.
    files: tuple[str, ...]  # Without these it is not whole.
    modules: tuple[str, ...]
    extra: str = ""
    other_layouts: tuple[tuple[str, ...], ...] = ()  # Each will do in place of `files`.

    @property
    def size(self) -> int:
        return sum(download.size for download in self.downloads)

    @property
    def megabytes(self) -> int:
        return round(self.size / 1e6)

    @property
    def has_engine(self) -> bool:
        return all(importlib.util.find_spec(module) for module in self.modules)

    def state(self, models: Path) -> Literal["ready", "missing", "broken"]:
        folder = models / self.name
        if not folder.is_dir():
            return "missing"
        try:
            # One that was unpacked by hand has no list of sizes.
            sizes = json.loads((folder / MANIFEST).read_bytes()) if (folder / MANIFEST).exists() else {}
            whole = any(_has_all(folder, files) for files in (self.files, *self.other_layouts))
            whole = whole and all((folder / name).stat().st_size == size for name, size in sizes.items())
        except (OSError, ValueError, AttributeError):
            whole = False
        return "ready" if whole else "broken"

    def is_ready(self, models: Path) -> bool:
        return self.state(models) == "ready" and self.has_engine

    @property
    def remedy(self) -> str:
        get = f"run 'partyhost models get {self.name}'"
        if self.has_engine:
            return get
        engine = (
            f"partyhost with [{self.extra}]" if self.extra else f"{self.modules[0]} on a system that has it"
        )
        return f"install {engine} and {get}"

    def install(self, models: Path, progress: Progress = lambda _: None) -> None:
        """An interrupted download carries on from where it stopped."""
        if not self.has_engine:
            raise VoiceError("no_engine", f"Nothing here can use that model, so first {self.remedy}.")
        work = models / f".{self.name}.partial"
        built, builder = work / "built", Worker(seconds=None)
        try:
            shutil.rmtree(built, ignore_errors=True)
            built.mkdir(parents=True)
            for download in self.downloads:
                _fetch(download, work / download.name, progress)
            builder.call(self.build, work, built)
            files = (path for path in built.rglob("*") if path.is_file())
            sizes = {path.relative_to(built).as_posix(): path.stat().st_size for path in files}
            (built / MANIFEST).write_text(json.dumps(sizes))
            shutil.rmtree(models / self.name, ignore_errors=True)
            built.rename(models / self.name)
            shutil.rmtree(work)
        except OSError as error:
            advice = "Free some space there, or set PARTYHOST_MODELS to another folder."
            raise VoiceError("models_folder", f"{models}: {error.strerror}. {advice}") from None
        except VoiceError as error:
            if error.code != "worker_failed":
                raise
            advice = f"Check for free disk space and memory, and {self.remedy} again."
            raise VoiceError("build_failed", f"The model could not be unpacked. {advice}") from None
        finally:
            builder.close()


def _has_all(folder: Path, files: tuple[str, ...]) -> bool:
    return all((folder / name).is_file() and (folder / name).stat().st_size for name in files)


def _fetch(download: Download, file: Path, progress: Progress) -> None:
    import requests

    file.touch()
    progress(file.stat().st_size)
    for url in download.urls * ATTEMPTS:
        if file.stat().st_size >= download.size:
            break
        try:
            _carry_on(download, url, file, progress)
        except requests.RequestException:
            continue
    if file.stat().st_size < download.size:
        host = download.urls[0].split("/")[2]
        raise VoiceError(
            "download_failed", f"The download from {host} failed. Check the connection and retry."
        )
    with file.open("rb") as opened:
        right = hashlib.file_digest(opened, "sha256").hexdigest() == download.sha256
    if not right:
        file.unlink()
        raise VoiceError("bad_checksum", f"{download.name} came with the wrong checksum, so try again.")


def _carry_on(download: Download, url: str, file: Path, progress: Progress) -> None:
    import requests

    first, end = download.start + file.stat().st_size, download.start + download.size
    headers = {"Range": f"bytes={first}-{end - 1}", "Accept-Encoding": "identity"}
    with requests.get(url, headers=headers, stream=True, timeout=(15, 120)) as answer, file.open("ab") as out:
        answer.raise_for_status()
        at = first if answer.status_code == 206 else 0  # A server may ignore the range.
        for chunk in answer.iter_content(1 << 16):
            progress(out.write(chunk[max(0, first - at) : end - at]))
            at += len(chunk)
            if at >= end:
                break
