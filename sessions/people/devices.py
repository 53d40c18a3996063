from accounts.credentials import digest
from sessions.models import Device
from sessions.play import move_rows


def with_token(token: str) -> Device | None:
    return next(iter(move_rows.instances(Device, digest=digest(token))), None)


def create(token: str, *, is_bot: bool = False) -> Device:
    return Device.objects.create(digest=digest(token), is_bot=is_bot)
