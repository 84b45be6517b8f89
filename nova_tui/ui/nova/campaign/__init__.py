"""The screens of missions and campaigns."""
