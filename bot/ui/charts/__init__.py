"""Charts, as PNG images. Its modules import Pillow, so import them only when one is wanted."""
