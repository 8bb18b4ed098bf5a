"""The page view, which shows any notebook as a lesson with no code.

The server sends a notebook's prose at once. The browser then asks for a kernel, and runs cells only
as far as the student has come. Voilà's front end draws their outputs and widgets.
"""
