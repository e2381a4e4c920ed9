#en Shows turns, and limiting what can be played.
#zh 演示轮流行动和限制出牌。
game("Trick game", players = (2, 4),
     description = "Follow suit, and take the most tricks.")

Suit = enum("clubs", "diamonds", "spades", "hearts")
Rank = enum("7", "8", "9", "10", "J", "Q", "K", "A")
deck = zone(cards(suit = Suit, rank = Rank), seen_by = NOBODY)
trick = zone(seen_by = EVERYONE)
player(hand = zone(seen_by = OWNER), taken = zone(seen_by = NOBODY), score = 0)

def main():
    shuffle(deck)
    deal(deck, 5)
    leader = players[0]
    #en Each time round this loop is one trick.
    #zh 循环每转一圈就是一墩。
    while leader.hand:
        best = ask_card(leader, leader.hand, "Lead any card")
        move(best, trick)
        winner = leader
        for p in others(leader):
            #en A player with no card of that suit may play anything.
            #zh 没有这种花色的玩家可以任意出牌。
            following = [c for c in p.hand if c.suit == best.suit]
            played = ask_card(p, following or p.hand, "Follow suit if you can")
            move(played, trick)
            #en Try it: make the lowest card win.
            #zh 试一试：改成最小的牌获胜。
            if played.suit == best.suit and played.rank > best.rank:
                best = played
                winner = p
        move(trick, winner.taken)
        #en The best score wins when the flow ends.
        #zh 流程结束时，得分最高者获胜。
        winner.score += 1
        leader = winner

translate("zh", {
    "Trick game": "吃墩游戏",
    "Follow suit, and take the most tricks.": "跟花色出牌，赢墩最多者胜。",
    "Lead any card": "请任意出一张牌",
    "Follow suit if you can": "有同花色的牌就必须跟",
    "trick": "本墩",
    "taken": "赢得的牌",
})
