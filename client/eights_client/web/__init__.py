"""The browser client: a gateway that holds each guest's model, and the page that draws it."""
