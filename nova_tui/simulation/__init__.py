"""Rates a NOVA encounter by having a bot play it many times. See docs/reference/rating.md."""
