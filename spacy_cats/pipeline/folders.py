"""A model on disk: a manifest and safetensors, alike for shipped and saved pipes."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..errors import CatsError
from ..files.writing import whole_or_nothing

FORMAT_VERSION = 1
MANIFEST, WEIGHTS, CARD = "manifest.json", "weights.safetensors", "README.md"


def model_files(manifest: dict[str, Any], weights: bytes) -> dict[str, bytes]:
    checksum = hashlib.sha256(weights).hexdigest()
    manifest = {"format_version": FORMAT_VERSION, **manifest, "weights_sha256": checksum}
    return {MANIFEST: (json.dumps(manifest, indent=2) + "\n").encode(), WEIGHTS: weights}


def read_folder(folder: Path) -> dict[str, bytes]:
    try:
        return {name: (folder / name).read_bytes() for name in (MANIFEST, WEIGHTS)}
    except FileNotFoundError as error:
        raise CatsError(f"{error.filename} is missing. Copy or save the model again.") from None


def write_folder(folder: Path, files: dict[str, bytes]) -> None:
    for name, data in files.items():
        with whole_or_nothing(folder / name) as scratch:
            scratch.write_bytes(data)


def checked_manifest(files: dict[str, bytes], source: str) -> dict[str, Any]:
    try:
        manifest = json.loads(files[MANIFEST])
        if manifest["format_version"] > FORMAT_VERSION:
            raise CatsError(
                f"{source} has format version {manifest['format_version']}, and this "
                f"release reads up to {FORMAT_VERSION}. Upgrade spacy_cats."
            )
        intact = manifest["weights_sha256"] == hashlib.sha256(files[WEIGHTS]).hexdigest()
    except (json.JSONDecodeError, UnicodeError, LookupError, TypeError):
        raise CatsError(
            f"{MANIFEST} in {source} is damaged. Copy or save the model again."
        ) from None
    if not intact:
        raise CatsError(
            f"{WEIGHTS} in {source} is cut short or belongs to another model: its "
            "checksum is not the manifest's. Copy or save the model again."
        )
    return manifest
