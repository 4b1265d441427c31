"""What there is to show, to say and to do, for one player. It has no terminal and no HTML in it.

A face (the full-screen client, plain mode or a browser) makes an `App` with its `Face` callbacks,
calls `start.begin`, and shows `app.in_view()` and `app.notice` whenever `changed` is called. It
offers each page's `rows()` and `commands()`, which are lists of `Action`, and passes what the
player picks to `app.do` or `app.step`. `page.default` is what Enter does, and `page.find` gives the
action with an id. At the end it awaits `app.stop()`.

To add an action, return one more `Action` from the file of its family in `actions/`. Every face
then offers it: as a menu row or under its `key`, and in plain mode as its `word`.

To add a screen, push a `Menu`, `TextPage`, `Question`, `Confirmation` or `Message` (see
`pages/kinds.py`) from an action. Every face can show those. A page that needs a layout of its own
is a subclass in `pages/`, with a screen that is listed in `terminal/screens/registry.py`.
"""
