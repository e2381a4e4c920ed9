game("Library Walk", players = 2, description = "Collect knowledge cards around the park, then be first to reach the Library.")

LENGTH = option("Stations on the track", [10, 12, 14, 16], default = 12)
CARDS = option("Cards to collect", [1, 2, 3, 4], default = 3)
DICE = option("Roll a die for each move", [False, True])

PARK = [
    "Gate", "Fountain", "Garden", "Bench", "Pond", "Kiosk", "Bridge", "Meadow",
    "Tower", "Orchard", "Statue", "Maze", "Bandstand", "Boathouse", "Hill"]

path = track(PARK[:LENGTH - 1] + ["Library"], loop = True, sign = None)
Sign = enum("🌱", "🐸", "🌉", "🔭", "📚")
shelf = zone(
    cards(title = "Plants", picture = "🌱", station = 3, copies = 2, text = "Garden: leaves turn light, air and water into sugar."),
    cards(title = "Animals", picture = "🐸", station = 5, copies = 2, text = "Pond: a frog can breathe through its skin."),
    cards(title = "Building", picture = "🌉", station = 7, copies = 2, text = "Bridge: an arch passes its load to the banks."),
    cards(title = "Stars", picture = "🔭", station = 9, copies = 2, text = "Tower: sunlight takes eight minutes to reach us."),
    seen_by = EVERYONE, layout = "none")
player(pawn = path[0], satchel = zone(seen_by = EVERYONE, layout = "row"))
round = 1

def within_reach(p):
    "Gives the card of the station where p stands, unless there is none or p has it."
    here = int(p.pawn) + 1
    if any([c.station == here for c in p.satchel]):
        return None
    return first([c for c in shelf if c.station == here])

def choose_steps(p):
    answer = ask(p, "Roll the die" if DICE else "Move 1 to 3 steps",
        action("roll", when = DICE),
        action("move", when = not DICE, steps = number(1, 3, code = "illegal_steps", sentence = "A move is 1 to 3 steps.")))
    if answer.action == "move":
        return answer.steps
    value = roll(3)
    announce("rolled", "{who} rolls {value}", who = p, value = value)
    ask(p, "Move as far as the die shows",
        action("move", steps = number(value, value, code = "illegal_steps", sentence = "The move must match the die.")))
    return value

def walk(p, steps):
    start = p.pawn
    wins = len(p.satchel) >= CARDS and any([start + n == path[-1] for n in range(1, steps + 1)])
    p.pawn = path[-1] if wins else start + steps
    announce("moved", "{who} moves {steps}, from the {from_} to the {to_}", who = p, steps = steps, from_ = start, to_ = p.pawn)
    if wins:
        win(p)
        end()

def finish_turn(p):
    while True:
        answer = ask(p, "There is a card here for you" if within_reach(p) else "End your turn",
            action("collect_card", require(within_reach(p) != None, "illegal_action", "There is no card here that you still need.")),
            action("end_turn"),
            default = ["collect_card", "end_turn"])
        if answer.action == "end_turn":
            announce("turn_ended", "{who} ends the turn", who = p)
            return
        move(within_reach(p), p.satchel)
        announce("card_collected", "{who} collects the card at the {cell}", who = p, cell = p.pawn)

def main():
    for c in shelf:
        path[c.station - 1].sign = Sign[(c.station - 3) // 2]
    path[-1].sign = "📚"
    while True:
        for p in players:
            walk(p, choose_steps(p))
            finish_turn(p)
        round += 1

translate("zh", {
    "Library Walk": "图书馆漫步",
    "Collect knowledge cards around the park, then be first to reach the Library.": "在公园里收集知识卡，再抢先走到图书馆。",
    "Stations on the track": "路线上的站点数", "Cards to collect": "要收集的卡数", "Roll a die for each move": "每步掷骰子",
    "Gate": "大门", "Fountain": "喷泉", "Garden": "花园", "Bench": "长椅", "Pond": "池塘", "Kiosk": "小卖部",
    "Bridge": "小桥", "Meadow": "草地", "Tower": "高塔", "Orchard": "果园", "Statue": "雕像", "Maze": "迷宫",
    "Bandstand": "音乐亭", "Boathouse": "船屋", "Hill": "小山", "Library": "图书馆",
    "Plants": "植物", "Animals": "动物", "Building": "建筑", "Stars": "星空",
    "Garden: leaves turn light, air and water into sugar.": "花园：叶子把阳光、空气和水变成糖。",
    "Pond: a frog can breathe through its skin.": "池塘：青蛙能用皮肤呼吸。",
    "Bridge: an arch passes its load to the banks.": "小桥：拱把重量传给两岸。",
    "Tower: sunlight takes eight minutes to reach us.": "高塔：阳光要走八分钟才到地球。",
    "path": "路线", "pawn": "棋子", "sign": "标志", "shelf": "书架", "satchel": "书包", "round": "轮次", "station": "站点",
    "roll": "掷骰子", "move": "前进", "steps": "步数", "collect_card": "收集知识卡", "end_turn": "结束回合",
    "Roll the die": "请掷骰子", "Move 1 to 3 steps": "前进 1 到 3 步", "Move as far as the die shows": "按骰子点数前进",
    "There is a card here for you": "这里有一张你可以收集的卡", "End your turn": "请结束回合",
    "A move is 1 to 3 steps.": "每次只能走 1 到 3 步。", "The move must match the die.": "步数必须与骰子点数相同。",
    "There is no card here that you still need.": "这里没有你还需要的知识卡。",
    "{who} rolls {value}": "{who} 掷出 {value}",
    "{who} moves {steps}, from the {from_} to the {to_}": "{who} 走 {steps} 步，从{from_}到{to_}",
    "{who} collects the card at the {cell}": "{who} 收集了{cell}的知识卡",
    "{who} ends the turn": "{who} 结束回合",
})
