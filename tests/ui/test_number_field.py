"""The arrows of a number field."""

import pytest
from textual.content import Content

from nova_tui.core import limits
from nova_tui.ui.forms.fields import NumberField
from nova_tui.ui.forms.form import Form
from tests.ui.support import piloted, running, type_ahead


class Amount(Form):
    def __init__(self, start, placeholder):
        super().__init__("Amount", start)
        self.amount = NumberField("amount", "Amount", placeholder=placeholder, low=-limits.LARGEST)

    def fields(self):
        yield self.amount

    def read(self, table):
        return table

    def card(self, value):
        return Content()


@pytest.mark.parametrize(
    ("start", "placeholder", "key", "result"),
    [({"amount": -1}, "", "right", 0), ({"amount": -1}, "", "left", -2), ({}, "-3", "right", -2), ({}, "", "right", 0)],
)
@piloted
async def test_a_field_that_may_go_below_zero_steps_by_one(start, placeholder, key, result):
    async with running(lambda: Amount(start, placeholder)) as pilot:
        await type_ahead(pilot, key)
        assert pilot.app.screen.amount.value == result
