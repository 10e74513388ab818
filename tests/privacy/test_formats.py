import pytest

from athena_host.home import Home
from tests.support.formats import FORMATS, contents, install_fixture
from tests.support.world import running


@pytest.mark.parametrize("folder", sorted(FORMATS.iterdir()), ids=lambda folder: folder.name)
async def test_a_store_of_each_released_format_opens_with_all_that_it_held(folder):
    home = Home.current()
    expected = install_fixture(folder, home)
    assert all(expected["contents"].values())
    async with running(home.path) as service:
        assert (await service.call("store.check"))["ok"]
        assert await contents(service, expected["at"]) == expected["contents"]
        await service.call("rebuild")
        assert await contents(service, expected["at"]) == expected["contents"]
