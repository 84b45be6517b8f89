"""Files on disk: saves, content and the folders that hold them."""
