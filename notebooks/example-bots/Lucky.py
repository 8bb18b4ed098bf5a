def my_bot(view):
    """Plays any legal move."""
    return view.rng.choice(view.legal_moves)
