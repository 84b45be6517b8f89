"""The guide's numbered steps do what it says, in the real app."""

import pytest

from tests.guide.walkthrough import GUIDE, PAGES, Press, See, follow, steps
from tests.ui.support import LARGE, SMALL, piloted, running

WALKS = [*((page, LARGE) for page in PAGES if steps(page)), (GUIDE / "first-fight.md", SMALL)]


@pytest.mark.parametrize(("page", "size"), WALKS, ids=[f"{page.stem}-{size[0]}" for page, size in WALKS])
@piloted
async def test_a_reader_sees_what_the_page_says(page, size):
    assert {Press, See} <= set(map(type, steps(page)))
    async with running(size=size) as pilot:
        async for _ in follow(pilot, page):
            pass


def test_every_picture_is_on_a_page():
    manual = "".join(page.read_text(encoding="utf-8") for page in (GUIDE.parents[1] / "README.md", *PAGES))
    pictures = [picture.name for picture in (GUIDE.parent / "images").iterdir()]
    assert pictures
    assert [name for name in pictures if f"images/{name})" not in manual] == []
