"""CATS over snippets of sentences, as in the paper, and its BiLSTM baseline."""
