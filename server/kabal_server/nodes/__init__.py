"""How nodes know of each other and talk."""
