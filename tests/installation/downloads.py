import io
import zipfile

from asgiref.sync import async_to_sync


@async_to_sync
async def downloaded(response):
    with zipfile.ZipFile(io.BytesIO(b"".join([chunk async for chunk in response]))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
