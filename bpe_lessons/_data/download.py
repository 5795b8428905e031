"""Fetch the vocabularies and the model, which do not ship with the package."""

from collections.abc import Iterator

import pooch

from .._catalogue import course_files, module_at
from .vocabularies import FOLDER_VARIABLE, VOCABULARIES, download_folder

PUBLISHED_AT = "https://openaipublic.blob.core.windows.net/encodings/"


def download(address: str = PUBLISHED_AT, model: bool = False) -> Iterator[str]:
    """Fetch the vocabularies, or else the model, yielding a line of progress at a time."""
    if model:
        for path in course_files("download.py"):
            yield from module_at(path).download_model()
    else:
        yield from _download_vocabularies(address)


def _download_vocabularies(address: str) -> Iterator[str]:
    """Fetch each missing or damaged rank file."""
    folder = download_folder()
    folder.mkdir(parents=True, exist_ok=True)
    pooch.get_logger().setLevel("WARNING")
    failures = []
    for vocabulary in VOCABULARIES.values():
        if vocabulary.sha256 is None:
            continue
        url = address + vocabulary.file
        yield f"{vocabulary.label}: fetching {url}"
        try:
            # pooch gives a file its name only once the hash is right.
            path = pooch.retrieve(url, f"sha256:{vocabulary.sha256}", vocabulary.file, folder)
        except ValueError:
            failures.append(f"{vocabulary.label}: what arrived was not the published file.")
        except OSError as error:
            failures.append(f"{vocabulary.label}: the download failed ({type(error).__name__}).")
        else:
            yield f"{vocabulary.label}: ready in {path}"
    if failures:
        raise OSError(
            " ".join(failures) + " No bad file was kept. Check the connection and try again, or "
            f"fetch the files another way and set {FOLDER_VARIABLE} to their folder."
        )
