"""The static site: Sphinx renders the lessons, and scripts make their exercises and explorers work.

python -m tools.site    (English in build/site, Japanese in build/site/ja)
"""
