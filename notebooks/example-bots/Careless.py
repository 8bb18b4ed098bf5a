def my_bot(view):
    """Plays its first card whether or not it fits, and so forfeits."""
    return view.hand[0]
