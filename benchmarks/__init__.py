"""Times the installed program in a real pty, beside a one-widget Textual app. Run with `make bench`."""
