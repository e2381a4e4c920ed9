package api

import (
	"cmp"

	"github.com/baize-games/baize/engine"
	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/search"
)

// house is the developer of the bundled games.
var house = Developer{ID: "baize", Name: "Baize"}

// Exhibit is a game in the gallery.
type Exhibit struct {
	Rule
	Type        catalog.Kind `json:"type" enum:"cards,board,other"`
	Developer   Developer    `json:"developer"`
	Rating      float64      `json:"rating" doc:"Always 0, as there are no reviews"`
	ReviewCount int          `json:"reviewCount" doc:"Always 0"`
	PublishedAt int64        `json:"publishedAt" doc:"Of its latest version"`
	CoverURL    string       `json:"coverUrl,omitempty"`
	Emblem      Emblem       `json:"emblem"`
	Listed      bool         `json:"listed" doc:"If it is not, only its author and administrators get to see it"`
	Unlisting   *Sanction    `json:"unlisting,omitempty" doc:"Present if an administrator has unlisted it"`
}

// ExhibitDetail is all that the gallery says of a game.
type ExhibitDetail struct {
	Exhibit
	Introduction string     `json:"introduction"`
	Screenshots  []string   `json:"screenshots"`
	Reviews      []struct{} `json:"reviews" doc:"Always empty"`
}

// Developer is the author of a game.
type Developer struct {
	ID     string `json:"id" doc:"A user's, or baize for a bundled game"`
	Name   string `json:"name"`
	Avatar string `json:"avatar"`
}

// Emblem is a few of a game's own things, from which to draw a cover if it has none.
type Emblem struct {
	Cards []Face       `json:"cards"`
	Board *EmblemBoard `json:"board,omitempty"`
}

// EmblemBoard is a corner of a game's board.
type EmblemBoard struct {
	Columns int      `json:"columns"`
	Track   bool     `json:"track"`
	Marks   []string `json:"marks" doc:"A character or nothing for each cell, row by row"`
}

func wireExhibit(e catalog.Exhibit) Exhibit {
	exhibit := Exhibit{
		Rule: wireRule(e.Game), Type: e.Emblem.Kind, Developer: cmp.Or(Developer{e.OwnerID, e.Author.Name, e.Author.Avatar}, house),
		PublishedAt: e.PublishedAt, CoverURL: e.Cover, Listed: e.Listed,
		Emblem: Emblem{each(e.Emblem.Cards, func(f engine.Face) Face { return wireFace(&f) }), (*EmblemBoard)(e.Emblem.Board)},
	}
	if e.Unlisted {
		exhibit.Unlisting = &Sanction{e.Reason}
	}
	return exhibit
}

// Search asks for one page of a list. It is exported because huma passes over
// embedded fields that are not.
type Search struct {
	Keyword string `query:"keyword" doc:"Words that must all be found, whatever their case; at most 100 characters"`
	Offset  int    `query:"offset" minimum:"0" doc:"How many to pass over"`
	Limit   int    `query:"limit" minimum:"1" maximum:"100" default:"100"`
}

func (s Search) query() search.Query { return search.Query(s) }

type (
	gallerySearch struct {
		Search
		Type string `query:"type" doc:"cards, board or other; by default, any"`
	}
	developerSearch struct {
		ID string `path:"id"`
		Search
	}
	ownSearch struct {
		Search
		Unlisted bool `query:"unlisted" doc:"Only those that are not in the gallery"`
	}
	forkForm struct {
		Lenient
		Name string `json:"name,omitempty" doc:"By default, the game's"`
	}
	toFork struct {
		ID   string `path:"id"`
		Body *forkForm
	}
)

func (a *API) galleryRoutes() {
	route(a, endpoint{pattern: "GET /rules/published", id: "searchGallery", summary: "Search the listed games", public: true}, a.searchGallery)
	route(a, endpoint{pattern: "GET /rules/developers/{id}/rules", id: "searchDeveloper", summary: "Search one author's listed games", public: true}, a.searchDeveloper)
	route(a, endpoint{pattern: "GET /rules/mine", id: "searchOwnRules", summary: "Search the caller's games, listed or not"}, a.searchOwnRules)
	route(a, endpoint{pattern: "GET /rules/published/{id}", id: "getExhibit", summary: "Get a game that is listed or the caller's", public: true}, a.getExhibit)
	route(a, endpoint{pattern: "POST /rules/published/{id}/fork", id: "forkRule", summary: "Copy a game to a new draft"}, a.forkRule)
}

func (a *API) searchGallery(c *call, in *gallerySearch) ([]Exhibit, error) {
	page, err := a.Games.Gallery(c, in.query(), catalog.Kind(in.Type))
	return each(page, wireExhibit), err
}

func (a *API) searchDeveloper(c *call, in *developerSearch) ([]Exhibit, error) {
	if in.ID == house.ID {
		in.ID = ""
	}
	page, err := a.Games.GalleryOf(c, in.query(), in.ID)
	return each(page, wireExhibit), err
}

func (a *API) searchOwnRules(c *call, in *ownSearch) ([]Exhibit, error) {
	page, err := a.Games.Own(c, in.query(), c.User.ID, in.Unlisted)
	return each(page, wireExhibit), err
}

func (a *API) getExhibit(c *call, in *byID) (ExhibitDetail, error) {
	exhibit, err := a.Games.Exhibit(c, c.User.ID, in.ID)
	if err != nil {
		return ExhibitDetail{}, err
	}
	introduction, err := a.Games.HowToPlay(c, exhibit.Ref, "en")
	return ExhibitDetail{wireExhibit(exhibit), introduction, exhibit.Screenshots(), []struct{}{}}, err
}

func (a *API) forkRule(c *call, in *toFork) (Draft, error) {
	if err := a.payForWork(c); err != nil {
		return Draft{}, err
	}
	draft, err := a.Games.Fork(c, c.User.ID, in.ID, cmp.Or(in.Body, &forkForm{}).Name)
	return wireDraft(draft), err
}
