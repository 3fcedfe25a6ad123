"""Corpora that can be named without a path: the bundled examples and the catalogue."""

from corefer.datasets.catalogue import dataset_names, entry_of
from corefer.datasets.copies import Folder, using_data_dir
from corefer.datasets.descriptions import Dataset, describe, present_splits
from corefer.datasets.downloading import DownloadError, download
from corefer.datasets.examples import EXAMPLES
from corefer.datasets.loading import dataset_paths, is_dataset, load_dataset

__all__ = [
    "EXAMPLES",
    "Dataset",
    "DownloadError",
    "Folder",
    "dataset_names",
    "dataset_paths",
    "describe",
    "download",
    "entry_of",
    "is_dataset",
    "load_dataset",
    "present_splits",
    "using_data_dir",
]
