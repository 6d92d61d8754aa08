"""The exercise file: its model, its reader, and folders of them."""
