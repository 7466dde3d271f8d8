"""An assignment's files, and everything that is generated from them."""
