"""Asking the Hugging Face hub for no more, and telling it no more, than is needed."""

import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from corefer.exceptions import UsageError

_T = TypeVar("_T")

_OWNED = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_OWNERLESS = re.compile(r"(?:distil|al|camem|xlm-)?(?:ro)?berta?-[\w-]+")  # the hub's oldest models


def from_folder_or_hub(name: str, load: Callable[..., _T]) -> _T:
    """`load` takes the hub client's options `local_files_only` and `token`.

    A copy on this machine needs no connection. The user's token is sent only for a model that is
    refused without it, and a name that looks like a mistyped path is not sent at all.
    """
    if Path(name).is_dir():
        return load(local_files_only=True)
    is_hub_name = _OWNED.fullmatch(name) or _OWNERLESS.fullmatch(name)
    if not is_hub_name or Path(name.partition("/")[0]).exists():
        raise UsageError(
            f"encoder {name}",
            "it is neither a folder nor a name on the model hub",
            "Check the path, or give the name as OWNER/MODEL",
        )
    with suppress(OSError):
        return load(local_files_only=True)
    try:
        return load(token=False)
    except Exception as error:  # transformers wraps the hub client's errors
        from huggingface_hub import get_token
        from huggingface_hub.errors import RepositoryNotFoundError

        if not any(isinstance(e, RepositoryNotFoundError) for e in (error, error.__cause__)):
            raise
        if get_token() is None:
            raise
    return load(token=True)
