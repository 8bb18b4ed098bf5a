"""The three main games once more, with `if` and lists, to be read beside their rule pages.

Each function plays one deal from a shuffled `pack`, whose top card comes first, and returns the
scores. `choose(seat, moves)` picks one of the legal moves. test_plain_rules.py checks that the
engine offers the same moves and gives the same scores, whatever the options.
"""


def deal_out(pack, players, dealer, each):
    """C2: one card at a time, from the dealer's left. What is left of `pack` is the stock."""
    hands = [[] for _ in range(players)]
    for place in range(each * players):
        hands[(dealer + 1 + place) % players].append(pack.pop(0))
    return hands


def eleven_and_a_half(game, pack, dealer, choose):
    def total_after(card, total):
        if card == "JK":
            return 11.5  # E12
        return total + (card.pips or {"A": 1, "J": 11, "Q": 0.5, "K": 0}[card.rank])  # E2

    def cost(card):
        points = card.pips or {"A": game.ace_penalty, "JK": 25}.get(card.rank, 20)  # E10, E12
        return 2 * points if trumps and card.suit == trumps else points  # E13, E14

    hands = deal_out(pack, game.players, dealer, each=7)  # E1
    taken = [[] for _ in hands]
    seat = (dealer + 1) % game.players
    table, total, draws_in_a_row, trumps = [], 0, 0, None
    turns_left = None  # The last round has not begun.
    if game.trumps == "first":  # E13
        table = [pack.pop(0)]
        total, trumps = total_after(table[0], 0), table[0].suit

    while turns_left != 0:
        hand = hands[seat]
        fitting = [card for card in hand if total_after(card, total) <= 12]  # E3
        if turns_left is not None:
            move = choose(seat, [*fitting, "pass"])  # E8
        elif fitting:
            move = choose(seat, fitting)  # E3
        elif draws_in_a_row == game.players:
            move = choose(seat, ["take"])  # E6
        elif pack:
            move = choose(seat, ["draw"])  # E5
        else:
            move = choose(seat, ["pass"])  # E7

        if move == "draw":
            hand.append(pack.pop(0))
            draws_in_a_row += 1
        else:
            draws_in_a_row = 0
        if move in fitting:
            hand.remove(move)
            table.append(move)
            total = total_after(move, total)
            last_card, last_player = move, seat

        if turns_left is not None:
            turns_left -= 1  # E8
        elif not hand or move == "pass":
            turns_left = game.players - 1  # E7
        made_twelve = total == 12
        if made_twelve and turns_left is not None:
            turns_left = 0  # E9
        if made_twelve or move == "take":  # E4, E6
            taken[seat] += table
            table, total = [], 0
        if not made_twelve:
            seat = (seat + 1) % game.players

    if game.trumps == "last":  # E14
        trumps = last_card.suit
        if last_card == "JK" and game.joker_names_trumps:
            trumps = choose(last_player, [">C", ">D", ">H", ">S"])[-1]
    return [sum(cost(card) for card in cards) for cards in taken]


def obstacle_race(game, pack, dealer, totals, choose):
    def value(card):
        return card.pips or {"A": 1, "J": 2, "Q": 3, "K": 4}[card.rank]  # O2

    hands = deal_out(pack, game.players, dealer, each=32 // game.players)  # O1
    total = sum(value(card) for card in pack)  # O1
    scores, seat = [0] * game.players, dealer

    while total < 120:  # O5
        seat = (seat + 1) % game.players
        moves = {}
        for card in hands[seat]:
            if card.rank == "Q":  # O2
                moves[f"{card}+3"], moves[f"{card}-3"] = (card, 3), (card, -3)
            else:
                moves[card] = card, value(card)
        card, amount = moves[choose(seat, list(moves))]
        hands[seat].remove(card)
        before, total = total, total + amount

        gain = loss = 0
        for obstacle in game.obstacles:
            if total == obstacle:
                gain += 1  # O3
            if before < obstacle < total:
                loss += 1  # O4
            if total < obstacle < before and game.backward_jumps:
                loss += 1  # O4
        if total == 120:
            gain += 3  # O5
        if total > 120:
            loss += 3  # O5
        scores[seat] += gain - loss if game.penalties_count else gain
        if totals[seat] + scores[seat] >= game.target:
            break  # O6
    return scores


def hundred_and_one(game, pack, dealer, totals, choose, shuffle):
    def fits(card):
        if card.rank == "Q" or cover == "any":
            return True  # H6, H10
        if named:
            return card.suit == named  # H6
        return card.suit == pile[-1].suit or card.rank == pile[-1].rank  # H2

    def draw(seat, count):
        nonlocal renewals
        for _ in range(count):
            if not pack and len(pile) > 1:  # H4
                pack.extend(shuffle(pile[:-1]))
                del pile[:-1]
                renewals += 1
            if pack:
                hands[seat].append(pack.pop(0))

    def cost(card):
        return {"A": 11, "K": 4, "Q": 3, "J": 2, "9": 0}.get(card.rank, card.pips)  # H13

    hands = deal_out(pack, game.players, dealer, each=5)  # H1
    seat, pile, named, cover, renewals, winner = dealer, [], None, None, 0, None

    while winner is None and renewals < 20:  # H12, H16
        hand, next_seat = hands[seat], (seat + 1) % game.players
        playable = [card for card in hand if fits(card)] if pile else [hand[4]]  # H1, H2
        if not playable:
            if choose(seat, ["draw" if pack or len(pile) > 1 else "pass"]) == "pass":  # H4
                seat, cover = next_seat, None
                continue
            draw(seat, 1)  # H3
            if game.draw == "one" and not cover and not fits(hand[-1]):  # H3, H11
                seat = next_seat
            continue

        moves = {}
        for card in playable:
            if card.rank == "Q" and len(hand) > 1:  # H6
                moves |= {f"{card}>{suit}": (card, suit) for suit in "CDHS"}
            else:
                moves[card] = card, None
        card, named = moves[choose(seat, list(moves))]
        hand.remove(card)
        pile.append(card)

        cover, misses_turn = None, False
        if card.rank == "A":
            misses_turn = True  # H5
        elif card == "KS":
            draw(next_seat, game.king_draws)  # H7
            misses_turn = game.king_skips
        elif card.rank == "7":
            draw(next_seat, game.seven_draws)  # H8
            misses_turn = True
        elif card.rank == "8" and game.cover_eight:
            cover = "match"  # H9
        elif card.rank == "6":
            cover = game.six  # H10

        if not hand and not cover:
            winner = seat  # H11, H12
        elif misses_turn:
            seat = (next_seat + 1) % game.players
        elif not cover and card.rank != "8":  # H9, H11
            seat = next_seat

    scores = [sum(cost(card) for card in hand) for hand in hands]
    went_out_on_a_queen = winner is not None and pile[-1].rank == "Q"
    if went_out_on_a_queen and (totals[winner] == 0 or game.queen_bonus == "always"):
        scores[winner] = -20  # H14
    return scores
