"""Rules over text that find tokens and sentences.

The `scanner` cuts a text into chunks at white space and looks each up by its outline (`outlines`).
A new outline goes to the `rules`, whose `splitter` applies our `patterns` and then the language's
own. `extended` makes a Doc of the result. `traits` says what matters about a token to `periods`,
which judges the periods that depend on their neighbours, and to `sentences`.
"""
