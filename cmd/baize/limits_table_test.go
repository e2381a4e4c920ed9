package main

import (
	"fmt"
	"slices"
	"strings"
	"uuid"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// rulesWith is a game with more declarations, and more lines at the start of main.
func rulesWith(declarations, lines string) string {
	return "game(\"Trial\", players = 2)\nplayer(score = 0)\n" + declarations + "\ndef main():\n" + lines + "\n " + oneMove + "\n"
}

const oneMove = `ask(players[0], "Go on", action("go"))`

// numbered has a line for each number below n, which stands in for each #.
func numbered(line string, n int) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(line, "#", fmt.Sprint(i)) + "\n")
	}
	return text.String()
}

func playing(rules func(n int) string) func(prober, int) string {
	return func(p prober, n int) string { return p.play(rules(n)) }
}

func declaring(format string) func(prober, int) string {
	return playing(func(n int) string { return rulesWith(fmt.Sprintf(format, n), "") })
}

func doing(format string) func(prober, int) string {
	return playing(func(n int) string { return rulesWith("", fmt.Sprintf(format, n)) })
}

var limitsOfRules = []statedLimit{
	{"bytes", 2 << 20, 5 << 20, "larger than 2 MiB", playing(func(n int) string { return padded(rulesWith("", ""), "#", n) })},
	{"statements", 4998, 100_000, "the limit is 5000 statements", playing(func(n int) string { return rulesWith("", numbered(" x = #", n)) })},
	{"declarations", 9990, 100_000, "declarations", playing(func(n int) string { return rulesWith(numbered("X# = 1", n), "") })},
	{"blocks", 199, 900, "the limit is 200", playing(func(n int) string {
		var lines strings.Builder
		for depth := 1; depth <= n; depth++ {
			fmt.Fprintf(&lines, "%*sif players:\n", depth, "")
		}
		return rulesWith("", fmt.Sprintf("%s%*spass", &lines, n+1, ""))
	})},
	{"brackets", 80, 400_000, "too deep", playing(func(n int) string { return rulesWith("", " x = "+strings.Repeat("abs(", n)+"1"+strings.Repeat(")", n)) })},
	{"cards", 512, 1_000_000_000, "512", declaring("deck = zone(cards(rank = range(%d)), seen_by = EVERYONE)")},
	{"cells", 512, 1_000_000_000, "512", declaring("board = track(%d)")},
	{"seats", 12, 1_000_000_000, "from 1 to 12 players", playing(func(n int) string {
		return strings.Replace(rulesWith("", ""), "players = 2", fmt.Sprint("players = ", n), 1)
	})},
	{"values of options", 100, 1_000_000_000, `"invalid_rules"`, declaring(`N = option("N", range(%d))`)},
	{"ranks with combos", 32, 512, "at most 32 values", declaring("deck = zone(cards(rank = range(%d)), seen_by = EVERYONE)\nP = combos(combo(\"one\"))")},
	{"items of a list", 256, 100_000, "256", doing(" x = [0]\n for i in range(1, %d):\n  x.append(i)")},
	{"steps", 200_000, 1_000_000_000_000, "steps", doing(" for i in range(%d):\n  players[0].score = i")},
	{"moves", 99_990, 1_000_000_000_000, "100000 moves", doing(" for i in range(%d):\n  " + oneMove)},
}

// sending tries a text of a length, as one field of a body.
func sending(request, field string, body JSON) func(prober, int) string {
	return func(p prober, n int) string {
		body[field] = strings.Repeat("x", n)
		return p.send(request, body)
	}
}

// creating tries one field of a new draft.
func creating(field string) func(prober, int) string {
	return sending("POST /rules/drafts", field, JSON{"design": "{}"})
}

func (p prober) inRoom() string {
	return Call[api.Room](p.Client, "POST /room/create", JSON{"ruleId": "hearts"}).Code
}

func (p prober) inWorld() prober {
	p.Want("POST /world/player/create", JSON{"name": p.ID}, 200)
	return p
}

var limitsOfRequests = []statedLimit{
	{"body", 1<<20 - 1, 32 << 20, "413 ", func(p prober, n int) string {
		return p.send("PUT /user/username", padded(`{"username":"Ann"}`, " ", n))
	}},
	{"body of a draft", 6<<20 - 1, 32 << 20, "413 ", func(p prober, n int) string { return p.send("POST /rules/drafts", padded(`{"design":""}`, " ", n)) }},
	{"body for motion", 32<<10 - 1, 32 << 20, "413 ", func(p prober, n int) string {
		return p.send("POST /motion/sessions", padded(`{"mode":"ball","sessionId":"`+uuid.New().String()+`"}`, " ", n))
	}},
	{"deck", 1 << 20, 32 << 20, "413 ", func(p prober, n int) string {
		return p.send("POST /studio/deck/import", padded("title\nAce\n", "\n", n))
	}},
	{"avatar", 2 << 20, 32 << 20, "413 ", func(p prober, n int) string { return p.upload("POST /user/avatar", 1, n, 0) }},
	{"picture", 4 << 20, 32 << 20, "413 ", func(p prober, n int) string { return p.upload("POST "+p.draft()+"/images", 1, n, 0) }},
	{"width of a picture", 8192, 1_000_000, "8192 pixels", func(p prober, n int) string { return p.upload("POST /user/avatar", n, 0, 0) }},
	{"message", 1 << 20, 2 << 20, "closed", func(p prober, n int) string { return p.ping(n) }},
	{"connections of a user", 5, 1000, "connections", func(p prober, n int) string { return repeat(n, func(int) string { return p.ping(0) }) }},

	{"username", 32, 500_000, "at most 32", sending("PUT /user/username", "username", JSON{})},
	{"password", 256, 500_000, "6 to 256", sending("POST /user/register", "password", JSON{"email": "ann@example.org", "username": "Registered"})},
	{"password of a room", 256, 500_000, "at most 256", sending("POST /room/create", "password", JSON{"ruleId": "hearts"})},
	{"name of a draft", 100, 500_000, "at most 100", creating("name")},
	{"description", 2000, 500_000, "at most 2000", creating("description")},
	{"introduction", 20_000, 500_000, "at most 20000", creating("introduction")},
	{"screenshots", 10, 50_000, "at most 10", func(p prober, n int) string {
		return p.send("POST /rules/drafts", JSON{"design": "", "screenshotUrls": slices.Repeat([]string{"/static/a.png"}, n)})
	}},
	{"keyword", 100, 10_000, "at most 100", func(p prober, n int) string {
		return p.send("GET /rules/published?keyword="+strings.Repeat("x", n), nil)
	}},
	{"page", 100, 1_000_000_000, "<= 100", func(p prober, n int) string {
		return strings.ReplaceAll(p.send(fmt.Sprint("GET /rules/published?limit=", n), nil), `\u003c`, "<")
	}},
	{"seconds for a move", 86_400, 1 << 60, "400 ", func(p prober, n int) string {
		return p.send("POST /room/create", JSON{"ruleId": "hearts", "roundTime": n})
	}},
	{"line of chat", 300, 500_000, "at most 300", func(p prober, n int) string {
		return sending("POST /room/chat", "text", JSON{"code": p.inRoom()})(p, n)
	}},
	{"lines of chat", 10, 1000, "rate_limited", func(p prober, n int) string {
		code := p.inRoom()
		return repeat(n, func(int) string { return p.send("POST /room/chat", JSON{"code": code, "text": "Hello"}) })
	}},
	{"games of a playtest", 100_000, 1 << 60, "at most 100000", func(p prober, n int) string {
		return p.send("POST /playtests", JSON{"draftId": strings.TrimPrefix(p.draft(), "/rules/drafts/"), "games": n})
	}},
	{"commandId", 128, 500_000, "128", func(p prober, n int) string {
		return sending("POST /world/exploration", "commandId", JSON{})(p.inWorld(), n)
	}},
	{"reserved actions", 30, 20_000, "400 ", func(p prober, n int) string {
		return p.inWorld().send("POST /world/general/orders", JSON{"orders": slices.Repeat([]JSON{{"action": "rest"}}, n)})
	}},
	{"battles", 10_000, 1 << 40, "400 ", func(p prober, n int) string {
		plan := Call[api.Simulator](p.Client, "GET /world/simulator", nil).Example
		plan.Battles = n
		return p.send("POST /world/simulator", plan)
	}},
	{"exports of an account", 10, 1000, "rate_limited", func(p prober, n int) string {
		return repeat(n, func(int) string { return p.send("GET /user/export", nil) })
	}},
}

var endlessPlaytest = JSON{"ruleId": "hearts", "games": 100_000, "bots": []string{"search:10000"}}

// Quotas are tried until the first refusal.
var quotas = []statedLimit{
	{"drafts", 500, 50_000, "too_many_drafts", func(p prober, n int) string {
		return repeat(n, func(int) string { return p.send("POST /rules/drafts", JSON{"design": ""}) })
	}},
	{"MiB of rules", 255, 5000, "rules_quota", func(p prober, n int) string {
		return repeat(n, func(int) string { return p.send("POST /rules/drafts", JSON{"design": padded("", "#", 1<<20)}) })
	}},
	{"MiB of pictures", 256, 5000, "pictures_quota", func(p prober, n int) string {
		return repeat(n/2, func(i int) string { return p.upload("POST /user/avatar", 1, 2<<20, i) })
	}},
	{"playtests of a user", 2, 1000, "too_many_playtests", func(p prober, n int) string {
		return repeat(n, func(int) string { return p.send("POST /playtests", endlessPlaytest) })
	}},
	{"playtests in all", 100 - 4, 1000, "lab_busy", func(p prober, n int) string { // four are still under way from above
		return repeat(n, func(int) string { return p.another().send("POST /playtests", endlessPlaytest) })
	}},
}

// fromOneAddress sends a request as a new guest every so often, so that no limit for one user is reached.
func fromOneAddress(request string, body JSON) func(prober, int) string {
	return func(p prober, n int) string {
		return repeat(n, func(i int) string {
			if i%100 == 99 {
				p = p.another()
			}
			return p.send(request, body)
		})
	}
}

var limitsOfRate = []statedLimit{
	{"guests", 2000 - 2, 100_000, "rate_limited", func(p prober, n int) string {
		return repeat(n, func(int) string { return p.send("POST /user/guest", JSON{"username": "Pupil"}) })
	}},
	{"rooms", 2000, 100_000, "rate_limited", fromOneAddress("POST /room/create", JSON{"ruleId": "hearts"})},
	{"drafts", 2000, 100_000, "rate_limited", fromOneAddress("POST /rules/drafts", JSON{"design": ""})},
}
