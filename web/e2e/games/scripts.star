game("Three Scripts", players = 2, description = "Has cards and stations in Chinese, Korean and Arabic.")

deck = zone(
    cards(title = "图书馆", picture = "📚", text = "抽两张牌，然后把其中一张放回牌堆底。"),
    cards(title = "도서관", picture = "🏫", text = "카드를 두 장 뽑고, 그중 한 장을 덱 맨 아래에 놓습니다."),
    cards(title = "المكتبة", picture = "🕌", text = "اسحب 2 من البطاقات، ثم أعد واحدة إلى أسفل الكومة."),
    cards(title = "一张名字非常非常长的知识卡片，长到一行根本放不下，两行也放不下", picture = "🧭", text = "轮到你时，可以弃掉这张牌，让任意一位玩家后退三格；如果他正站在桥上，则改为回到起点，并且交给你一张知识卡。轮到你时，可以弃掉这张牌，让任意一位玩家后退三格；如果他正站在桥上，则改为回到起点，并且交给你一张知识卡。轮到你时，可以弃掉这张牌，让任意一位玩家后退三格；如果他正站在桥上，则改为回到起点。完。"),
    cards(title = "بطاقة المعرفة الكبرى لحارس المكتبة القديمة", picture = "", text = "في دورك، يمكنك التخلص من هذه البطاقة لإرجاع أي لاعب ثلاث خانات إلى الخلف، وإذا كان على الجسر فإنه يعود إلى البداية."),
    seen_by = NOBODY)
path = track(["起点", "정원", "الجسر", "长长的名字也要完整地印在格子里面", "다리", "المكتبة"], loop = True)
player(hand = zone(seen_by = OWNER), pawn = path[0])

def main():
    for p in players:
        ask(p, "Your turn", action("go"))
        p.pawn += roll(6)
        move(deck[:1], p.hand)
