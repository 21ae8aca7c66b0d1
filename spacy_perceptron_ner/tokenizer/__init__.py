"""Rules over text that find tokens and sentences.

`extended` is the tokenizer. It looks up each chunk of text between spaces in a `cache`. A new
chunk is split like another with the same `ordinary` outline, or else by the `splitter`, which
applies our `patterns` and then the language's own rules. `periods` judges the periods that depend
on their neighbours, both for tokens and for `sentences`.
"""
