"""Rules over text that find tokens and sentences.

`extended` is the tokenizer. It looks up each chunk of text between spaces in a `cache`, which
asks the `splitter` about new ones; that applies our `patterns`, then the language's own rules.
`periods` judges the periods that depend on their neighbours, for tokens and for `sentences`.
"""
