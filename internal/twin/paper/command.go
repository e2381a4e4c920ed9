package paper

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"reflect"

	"github.com/baize-games/baize/engine"
)

// A Command is a facilitator's request, once its envelope has been checked.
type Command struct {
	ID, Type, PlayerID string
	// Fields holds at least the rest, as JSON gives it.
	Fields map[string]any
}

// Decide judges a command and, unless the error is a *[Refusal], makes it the next event.
// Only here is chance drawn on. The command must fit its type's schema.
func (t *Twin) Decide(c Command, chance engine.Chance) (Line, error) {
	line, err := t.advance(c.ID, chance, func() (Line, error) {
		if isMode(c.Type) {
			return t.conduct(c.Type, c.PlayerID, encode(c.Fields))
		}
		return t.decideMove(c)
	})
	if err == nil {
		line.Hash = t.Hash()
	}
	return line, err
}

func isMode(kind string) bool {
	return kind == AddPlayer || kind == Start || kind == Verify || kind == Correct
}

// causes gives the command that each of the mode's events comes from.
var causes = map[string]string{PlayerAdded: AddPlayer, Started: Start, Verified: Verify, Paused: Verify, Corrected: Correct}

// Apply takes the twin to the state after the next line of its log, and returns the event in
// this release's words. It fails if that is not a line which these rules could have written
// there, and the twin is then of no more use.
func (t *Twin) Apply(line Line) (Event, error) {
	event, err := t.repeat(line)
	if err == nil && t.Hash() != line.Hash {
		err = errUnlike(line.Number)
	}
	return event, err
}

// CatchUp applies the next lines of the log. Hashing a state costs more than reaching it, so
// only the last is hashed.
func (t *Twin) CatchUp(lines []Line) (err error) {
	for i := 0; i < len(lines) && err == nil; i++ {
		if i < len(lines)-1 {
			_, err = t.repeat(lines[i])
		} else {
			_, err = t.Apply(lines[i])
		}
	}
	return err
}

// repeat is Apply, but takes the line's hash on trust.
func (t *Twin) repeat(line Line) (Event, error) {
	if line.Number != t.version+1 {
		return Event{}, errCorruptLog(t.version + 1)
	}
	again, err := t.advance(line.CommandID, line.Chance(), func() (Line, error) {
		if line.Move != nil && t.match != nil && t.reported == nil {
			return t.play(*line.Move)
		}
		return t.conduct(causes[line.Type], line.PlayerID, encode(line.Fields))
	})
	line.Words, again.Hash = again.Words, line.Hash
	if refused, ok := errors.AsType[*Refusal](err); ok {
		return Event{}, refuse(CorruptLog, "The rules refuse event %s of the log: %s", "规则拒绝记录中的第 %s 个事件：%s", plain(line.Number), refused.Words)
	} else if err == nil && !same(again, line) {
		err = errUnlike(line.Number)
	}
	return again.Event, err
}

func errUnlike(number int) *Refusal {
	return refuse(CorruptLog, "Event %s of the log is not what the rules make of it.", "记录中的第 %s 个事件与规则得出的结果不符。", plain(number))
}

// same compares two lines in canonical form, unless they are alike as they are.
func same(x, y Line) bool { return reflect.DeepEqual(x, y) || Hash(x) == Hash(y) }

// advance numbers the event that act brings about.
func (t *Twin) advance(commandID string, chance engine.Chance, act func() (Line, error)) (Line, error) {
	if t.over() {
		return Line{}, errOver
	}
	round := t.round
	t.chance.Chance = chance
	line, err := act()
	if err != nil {
		return Line{}, err
	}
	if line.Type == Started {
		round = t.round
	}
	t.version++
	line.Number, line.CommandID, line.Round = t.version, commandID, round
	return line, nil
}

// conduct carries out one of the mode's commands. Its event has the same fields, so either
// can be read here.
func (t *Twin) conduct(kind, playerID string, fields jsontext.Value) (Line, error) {
	var given struct {
		Name      string             `json:"name"`
		Positions map[string]float64 `json:"positions"` // as 3.0 is a whole number too
		Piece     string             `json:"piece"`
		Position  float64            `json:"position"`
		To        float64            `json:"to"`
		Reason    string             `json:"reason"`
	}
	if json.Unmarshal(fields, &given) != nil {
		kind = ""
	}
	switch kind {
	case AddPlayer:
		return t.addPlayer(Player{playerID, given.Name})
	case Start:
		return t.start()
	case Verify:
		positions := map[string]int{}
		for id, position := range given.Positions {
			positions[id] = int(position)
		}
		return t.verify(positions)
	case Correct:
		return t.correct(playerID, given.Piece, int(max(given.Position, given.To)), given.Reason)
	}
	return Line{}, illegal("That cannot happen now.", "现在不能这样做。")
}

func (t *Twin) addPlayer(p Player) (Line, error) {
	_, unknown := t.seatOf(p.ID)
	switch {
	case t.reported != nil:
		return Line{}, errPaused
	case t.match != nil:
		return Line{}, errStarted
	case unknown == nil:
		return Line{}, illegal("There is a player %s already.", "已经有玩家 %s 了。", plain(p.ID))
	case len(t.players) == t.edition.Players.Max:
		return Line{}, illegal("This game takes at most %s players.", "这个游戏最多 %s 人。", plain(t.edition.Players.Max))
	}
	t.players = append(t.players, p)
	return newEvent(PlayerAdded, p.ID, say("%s joins", "%s 加入", plain(p.Name)), map[string]any{"name": p.Name}), nil
}

func (t *Twin) start() (Line, error) {
	switch {
	case t.reported != nil:
		return Line{}, errPaused
	case t.match != nil:
		return Line{}, errStarted
	case len(t.players) < t.edition.Players.Min:
		return Line{}, illegal("This game needs at least %s players.", "这个游戏至少要 %s 人。", plain(t.edition.Players.Min))
	}
	game, err := t.edition.Load(len(t.players))
	if err == nil {
		err = Check(game)
	}
	if err != nil {
		return Line{}, err
	}
	t.game, t.match = game, engine.Rehearse(game, &t.chance)
	t.countRound(true)
	_, _, sentences := t.told()
	line := newEvent(Started, "", clauses(t.withEnding(append([]Words{{"The game starts", "对局开始"}}, sentences...))), nil)
	line.Entry = t.match.Entry(0)
	return line, nil
}
