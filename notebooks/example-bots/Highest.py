def my_bot(view):
    """Plays the card that adds most."""
    cards = [move for move in view.legal_moves if move.card]
    return max(cards, key=lambda move: view.game.value(move.card)) if cards else view.legal_moves[0]
