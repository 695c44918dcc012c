"""The page that shows a Doc."""
