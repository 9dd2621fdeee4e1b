"""Writing a file whole or not at all."""

import os
import uuid
from pathlib import Path

PathLike = str | os.PathLike[str]


def write_whole(path: PathLike, contents: bytes) -> None:
    target = Path(path).resolve()
    temporary = target.with_name(f".{target.name}.{uuid.uuid4().hex}")
    try:
        temporary.write_bytes(contents)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
