package api

import (
	"errors"

	"github.com/baize-games/baize/internal/refusal"
	"github.com/baize-games/baize/rules/deck"
)

// DeckFile is a deck as a spreadsheet opens it.
type DeckFile struct {
	CSV string `json:"csv" doc:"To be saved in UTF-8, with the byte-order mark that it begins with"`
}

type deckUpload struct {
	RawBody []byte `contentType:"text/csv"`
}

func (a *API) deckRoutes() {
	route(a, endpoint{pattern: "POST /studio/deck/import", id: "importDeck", summary: "Read a deck from a CSV file", maxBytes: deck.MaxBytes}, a.importDeck)
	route(a, endpoint{pattern: "POST /studio/deck/export", id: "exportDeck", summary: "Write a deck as a CSV file"}, a.exportDeck)
}

func (a *API) importDeck(c *call, in *deckUpload) (deck.Deck, error) {
	if err := a.payForWork(c); err != nil {
		return deck.Deck{}, err
	}
	read, err := deck.Read(in.RawBody)
	if mistake, ok := errors.AsType[*deck.Error](err); ok {
		err = refusal.New(refusal.Illegal, string(mistake.Reason), "%v", mistake)
	}
	return read, err
}

func (a *API) exportDeck(c *call, in *body[deck.Deck]) (DeckFile, error) {
	if err := a.payForWork(c); err != nil {
		return DeckFile{}, err
	}
	file, err := in.Body.CSV()
	if err != nil {
		return DeckFile{}, refusal.New(refusal.Malformed, "malformed", "The deck is not valid: %v.", err)
	}
	return DeckFile{file}, nil
}
