"""The browser client. Each guest's session and model run here, and their page only draws.

`gateway` serves the page and takes its WebSocket, which `connection` limits and `guards` checks.
`guest` runs one guest's model, from `welcome` on, for whichever of their tabs is the newest.
`view` turns that model into what the script in `static` draws.
"""
