"""The zip around a file's contents. Nothing is unpacked to the disk, and each size is checked before it is read."""

import json
import os
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

from django import db
from django.conf import settings
from django.utils.translation import gettext as _

from programmes.exchange.shapes import FORMATS, KIT, RESULTS, Contents, converter, require
from sessions import json_bodies
from sessions.refusals import Malformed, Refusal, TooLarge

MEGABYTE = 1024 * 1024
LARGEST_FILE: int = settings.LARGEST_FILE_BROUGHT_IN
LARGEST_UNPACKED = 200 * MEGABYTE
LARGEST_CONTENTS = 20 * MEGABYTE
MOST_VALUES = 1_000_000  # parsed, a value takes far more memory than it does in the file
LARGEST_INDEX = MEGABYTE  # the zip's list of its members: about 10,000 of them
LARGEST_MANIFEST = 4096
CHUNK = 256 * 1024
MANIFEST, CONTENTS = "manifest.json", "contents.json"
PRODUCT = "Followthrough"
START_OF_A_ZIP = b"PK\x03\x04"


def damaged() -> Refusal:
    return Malformed("damaged", _("This file is damaged, so nothing was brought in. Ask for it to be sent again."))


def newer() -> Refusal:
    return Malformed("newer", _("A newer Followthrough made this file. Update this one, and then try again."))


def too_large() -> Refusal:
    sentence = _("This file is too large. The limits are %(file)d MB, %(all)d MB unpacked, and %(text)d MB of text.")
    limits = {"file": LARGEST_FILE, "all": LARGEST_UNPACKED, "text": LARGEST_CONTENTS}
    return TooLarge("too_large", sentence % {name: size // MEGABYTE for name, size in limits.items()})


def _of_another_kind() -> Refusal:
    return Malformed("unknown_file", _("This is not a kit or a results file, or it is damaged."))


@contextmanager
def distrusting() -> Iterator[None]:
    """A file can be wrong in more ways than its types can say. Only the database's own troubles are not its fault."""
    try:
        yield
    except (Refusal, db.OperationalError, db.InterfaceError):
        raise
    except Exception as cause:
        raise damaged() from cause


class Writer:
    """It refuses to make a file that `Reader` would refuse."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._zip, self._unpacked = file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED), 0

    def __enter__(self) -> "Writer":
        return self

    def __exit__(self, *error: object) -> None:
        self._zip.close()

    def add(self, name: str, content: bytes) -> None:
        self._zip.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)  # with no time, which may be pre-1980
        self._unpacked += len(content)
        if self._file.tell() > LARGEST_FILE - LARGEST_INDEX or self._unpacked > LARGEST_UNPACKED // 2:
            raise self._too_much()

    def finish(self, contents: Contents) -> None:
        kind = KIT if contents.kit else RESULTS
        text = converter.dumps(contents, ensure_ascii=False, separators=(",", ":")).encode()
        if len(text) > LARGEST_CONTENTS or _values_in(text) > MOST_VALUES:
            raise self._too_much()
        self.add(MANIFEST, json.dumps({"product": PRODUCT, "kind": kind, "format": FORMATS[kind]}).encode())
        self.add(CONTENTS, text)
        self._zip.close()  # so a full disk is known before anything counts as sent

    @staticmethod
    def _too_much() -> Refusal:
        return TooLarge("too_large", _("That is too much for one file. Leave the evidence out, or send less at once."))


class Reader:
    def __init__(self, file: IO[bytes]) -> None:
        if file.seek(0, os.SEEK_END) > LARGEST_FILE:
            raise too_large()
        self._left = LARGEST_UNPACKED
        try:
            self._zip = zipfile.ZipFile(cast(IO[bytes], _InSmallReads(file)))
        except Refusal:
            raise
        except Exception as cause:  # zipfile raises errors of many classes
            file.seek(0)
            is_cut_short = file.read(len(START_OF_A_ZIP)) == START_OF_A_ZIP
            raise (damaged() if is_cut_short else _of_another_kind()) from cause
        if sum(member.file_size for member in self._zip.infolist()) > LARGEST_UNPACKED:
            raise too_large()
        # Some browsers unzip a download, and zipping its folder again puts everything inside that folder.
        manifests = [name for name in self._zip.namelist() if name.rpartition("/")[2] == MANIFEST]
        if not manifests:
            raise _of_another_kind()
        self._folder = min(manifests, key=len).removesuffix(MANIFEST)
        with distrusting():
            kind = self._kind()
            self.contents = converter.structure(self._json(CONTENTS, LARGEST_CONTENTS), Contents)
            require((kind == KIT) == (self.contents.kit is not None))

    def read(self, name: str, most: int) -> bytes | None:
        try:
            member = self._zip.getinfo(self._folder + name)
        except KeyError:
            return None
        if member.file_size > most:
            raise too_large()
        require(member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))  # zipfile cannot bound the others
        self.spend(member.file_size)
        with self._zip.open(member) as content:
            return b"".join(iter(lambda: content.read(CHUNK), b""))

    def spend(self, size: int) -> None:
        """For each use of a part, since a small file can name a large part many times."""
        self._left -= size
        if self._left < 0:
            raise too_large()

    def _kind(self) -> str:
        is_ours = self._zip.getinfo(self._folder + MANIFEST).file_size <= LARGEST_MANIFEST
        manifest = self._json(MANIFEST, LARGEST_MANIFEST) if is_ours else {}
        if manifest.get("product") != PRODUCT or manifest.get("kind") not in FORMATS:
            raise _of_another_kind()
        require(type(manifest["format"]) is int and manifest["format"] > 0)
        if manifest["format"] > FORMATS[manifest["kind"]]:
            raise newer()
        return str(manifest["kind"])

    def _json(self, name: str, most: int) -> Any:
        text = self.read(name, most) or b""
        if _values_in(text) > MOST_VALUES:
            raise too_large()
        loaded = json_bodies.load(text)
        try:
            json_bodies.check(loaded)
        except Malformed as cause:
            raise damaged() from cause
        return loaded


class _InSmallReads:
    """zipfile reads the list of members at one go, and keeps an object for each."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.seek, self.tell, self.seekable = file, file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if size > LARGEST_INDEX:
            raise too_large()
        return self._file.read(size)


def _values_in(text: bytes) -> int:
    """At most."""
    return sum(map(text.count, (b",", b"[", b"{")))
