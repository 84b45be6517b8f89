"""The players' phones: their seats, what they may ask for, their pages and the server. See docs/phones.md."""
