"""Everything between the screens and a server. It needs no terminal, so bots use it too."""
