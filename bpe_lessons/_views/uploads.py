"""The files that a learner picked. They arrive in slices and stay in this process's memory."""

# A key is the time of picking, a slash and the file's name. Only the latest pick is kept.
_latest: dict[str, tuple[int, bytearray]] = {}


def receive(key: str, size: int, data: bytes) -> None:
    if not any(other.partition("/")[0] == key.partition("/")[0] for other in _latest):
        _latest.clear()
    _latest.setdefault(key, (size, bytearray()))[1].extend(data)


def read_files(key: str, most: int, advice: str) -> dict[str, bytearray]:
    """An upload, and any that were picked with it, by name."""
    if key not in _latest:
        raise ValueError("A file never travels with a link or a notebook. Pick it again.")
    for each, (size, _) in _latest.items():
        if size > most:
            raise ValueError(
                f"{file_name(each)} is {size / 10**6:,.1f} MB, and this page takes up to "
                f"{most // 10**6} MB. {advice}"
            )
    return {file_name(each): data for each, (_, data) in _latest.items()}


def file_name(key: str) -> str:
    return key.partition("/")[2]
