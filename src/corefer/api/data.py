"""`corefer.list_data` and `corefer.fetch_data`."""

from corefer.datasets import (
    Dataset,
    Folder,
    dataset_names,
    describe,
    download,
    entry_of,
    using_data_dir,
)


def list_data(*, data_dir: Folder | None = None) -> list[Dataset]:
    """The public corpora that can be read by name, and which of them are on this machine.

    Args:
        data_dir: The folder with your copies of them.
    """
    with using_data_dir(data_dir):
        return [describe(entry_of(name)) for name in dataset_names()]


def fetch_data(name: str, *, data_dir: Folder | None = None) -> Dataset:
    """Download a corpus into the cache and check its hashes, unless the data folder has a copy.

    Args:
        name: A name that `list_data` gives.
        data_dir: The folder with your copies of corpora.
    """
    entry = entry_of(name)
    with using_data_dir(data_dir):
        if describe(entry).status != "local":
            download(entry)
        return describe(entry)
