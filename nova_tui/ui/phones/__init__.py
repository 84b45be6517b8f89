"""The GM's side of the players' phones. None of it is imported until the GM opens them."""
