import threading
import zipfile
from contextlib import aclosing

import pytest
from asgiref.sync import async_to_sync
from django.utils import timezone, translation

from reports.exports.streaming import ZipAsWritten, opaque
from tests.installation.downloads import downloaded

MEGABYTE = bytes(1024 * 1024)


def test_a_zip_is_sent_while_it_is_written_and_its_writer_stops_with_the_download():
    written, stopped = [], threading.Event()

    def write(file):
        try:
            for _ in range(1000):
                written.append(file.write(MEGABYTE))
        finally:
            stopped.set()

    @async_to_sync
    async def take_one_chunk():
        async with aclosing(aiter(ZipAsWritten(write, "large.zip"))) as chunks:
            assert await anext(chunks)
            assert not stopped.is_set()
        assert stopped.is_set()

    take_one_chunk()
    assert len(written) < 20


def test_a_failure_is_not_passed_off_as_the_end_of_the_file():
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("first", "whole")
            raise LookupError

    with pytest.raises(LookupError):
        downloaded(ZipAsWritten(write, "part.zip"))


def test_it_is_written_in_the_views_language_and_time_zone():
    def write(file):
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("seen", f"{translation.get_language()} {timezone.get_current_timezone_name()}")

    with translation.override("fr"), timezone.override("Africa/Nairobi"):
        response = ZipAsWritten(write, "small.zip")
    assert downloaded(response) == {"seen": b"fr Africa/Nairobi"}


def test_a_large_upload_comes_back_whole_and_never_as_a_page():
    response = opaque(MEGABYTE, "large.html")

    @async_to_sync
    async def content():
        return b"".join([chunk async for chunk in response])

    assert (content(), response["Content-Type"]) == (MEGABYTE, "application/octet-stream")
    assert response["Content-Disposition"] == 'attachment; filename="large.html"'
