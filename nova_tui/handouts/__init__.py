"""Character sheets and run sheets as pages to print, for any system."""
