package main

import (
	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/rules"
)

func (r *replay) twinFile(source []byte) error {
	log, err := paper.ReadLog(source)
	if err == nil && (log.Design == nil || r.rules != "") {
		log.Design, err = r.design(log.Rules.ID, 0)
	}
	if err == nil {
		err = r.twin(log)
	}
	return r.placed(err)
}

// twin tells the log of a match on paper, as far as it holds.
func (r *replay) twin(log *paper.Log) error {
	var events []paper.Event
	var latest *paper.Twin
	_, flaw := log.Verify(log.Design, func(t *paper.Twin, event paper.Event) { latest, events = t, append(events, event) })
	var players []paper.Player
	var state *engine.State
	if latest != nil {
		players, state = latest.State().Players, latest.Match()
	} else if flaw != nil {
		return flaw
	}
	game, err := ready(log.Design, rules.Setup{Players: max(len(players), log.Design.Players.Min), Options: log.Options})
	if err != nil {
		return err
	}
	var names []string
	for _, player := range players {
		names = append(names, player.Name)
	}
	n, err := r.narrator(log.Design.Name, game, engine.Referee, names)
	if err != nil {
		return err
	}
	round := 0
	for _, event := range events {
		if event.Round != round {
			round = event.Round
			n.Round(round)
		}
		if r.language == "zh" {
			n.Say(event.Number, event.Words.Zh)
		} else {
			n.Say(event.Number, event.Words.En)
		}
	}
	if flaw == nil {
		n.Close(state, "")
	}
	return flaw
}
