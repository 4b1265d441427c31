import pytest

from tests.support.tabs import open_site


@pytest.fixture
async def site(tmp_path):
    async with open_site(tmp_path) as site:
        yield site


@pytest.fixture
async def new_device():
    """Makes a phone, or the device with another screen. No page may report an error."""
    from tests.support.browsers import Device, chromium  # Playwright is not always installed

    devices = []
    async with chromium() as browser:

        async def new(screen="phone", **options):
            devices.append(await Device.new(browser, screen, **options))
            return devices[-1]

        yield new
    assert [error for device in devices for error in device.errors] == []
