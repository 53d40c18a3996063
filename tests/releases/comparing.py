def assert_holds(found, recorded, place=""):
    """A later release may say more than this one did, but nothing different."""
    if isinstance(recorded, dict):
        for key, value in recorded.items():
            assert_holds(found[key], value, f"{place}.{key}")
    elif isinstance(recorded, list):
        for index, pair in enumerate(zip(found, recorded, strict=True)):
            assert_holds(*pair, f"{place}[{index}]")
    else:
        assert found == recorded, (place, found, recorded)
