"""Bringing pinned files into the cache. Nothing else in the catalogue uses the network."""

import os
from io import BytesIO
from pathlib import Path
from typing import Any

from corefer.datasets.catalogue import HOST, Entry, PinnedFile
from corefer.datasets.copies import blob_id, cache_folder, is_intact
from corefer.exceptions import CoreferError, UsageError, counted
from corefer.formats.output import replacing

_TIMEOUT = 30  # seconds of silence
_ATTEMPTS = 3  # for a transfer that began and broke off
_LARGEST = 100 << 20  # bytes; GitHub, whose files the catalogue pins, holds none larger
_BY_HAND = "put a copy in a folder and name that with --data-dir"


class DownloadError(CoreferError):
    """A file couldn't be downloaded, or isn't the one that the catalogue pins."""


def address_of(file: PinnedFile) -> str:
    return f"{(os.environ.get('COREFER_MIRROR') or HOST).rstrip('/')}/{file.route}"


def download(entry: Entry) -> None:
    """Get each file that the cache lacks, or holds damaged."""
    root = cache_folder()
    for file in entry.files():
        if is_intact(root, file):
            continue
        _make_folder((root / file.path).parent)
        address = address_of(file)
        content = _get(address)
        if (found := blob_id(content)) != file.blob_id:
            raise DownloadError(
                address,
                f"the {counted(len(content), 'byte')} that came have the hash {found}, not"
                f" {file.blob_id}, and were discarded",
                f"Check for a proxy or login page and fetch again, or {_BY_HAND}",
            )
        with replacing(root / file.path) as stream:
            stream.write(content)


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UsageError(
            str(folder),
            f"the cache can't be written ({error.strerror})",
            "Set COREFER_CACHE_DIR to a folder of your own",
        ) from None


class _Received(BytesIO):
    """An answer may never end, or be compressed many thousand-fold."""

    def write(self, data: Any, /) -> int:
        if self.tell() > _LARGEST:
            raise OverflowError
        return super().write(data)


def _get(address: str) -> bytes:
    from pooch import HTTPDownloader

    for _ in range(_ATTEMPTS):
        received = _Received()
        try:
            HTTPDownloader(timeout=_TIMEOUT)(address, received, None)
        except OverflowError:
            raise DownloadError(
                address,
                f"more than {_LARGEST >> 20} MB came, which no pinned file has",
                f"Check COREFER_MIRROR and any proxy, or {_BY_HAND}",
            ) from None
        except (OSError, ValueError) as error:
            if not received.tell():
                raise _refusal(address, error) from None
        else:
            return received.getvalue()
    raise DownloadError(
        address,
        f"the connection broke off {_ATTEMPTS} times",
        "Fetch again: the files that are complete are kept",
    )


def _refusal(address: str, error: Exception) -> DownloadError:
    if (response := getattr(error, "response", None)) is not None:
        looped = response.is_redirect
        answer = "with endless redirects" if looped else f"{response.status_code} {response.reason}"
        return DownloadError(address, f"the server answered {answer}", f"Try later, or {_BY_HAND}")
    if isinstance(error, ValueError):
        return DownloadError(
            address, "this is no web address", "Start COREFER_MIRROR with https://, or unset it"
        )
    return DownloadError(
        address,
        f"no answer came from the server ({type(error).__name__})",
        f"If you are offline, fetch again when you aren't, or {_BY_HAND}",
    )
