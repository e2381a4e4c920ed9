package api

import (
	"cmp"
	"encoding/json"

	"github.com/baize-games/baize/internal/catalog"
)

// Template is a small game from which to start a draft.
type Template struct {
	ID             string         `json:"id"`
	Name           string         `json:"name"`
	Description    string         `json:"description"`
	Translations   catalog.Labels `json:"translations" doc:"As for a game"`
	Emblem         Emblem         `json:"emblem"`
	Lesson         string         `json:"lesson" doc:"What it teaches, in the language that was asked for"`
	Text           string         `json:"text" doc:"Its rules, with comments in that language"`
	Introduction   string         `json:"introduction"`
	IntroductionZh string         `json:"introductionZh"`
}

type (
	byLanguage struct {
		Language string `query:"language" default:"en"`
	}
	copyForm struct {
		Name   string          `json:"name,omitempty" doc:"By default, the original's"`
		Design json.RawMessage `json:"design,omitempty" doc:"Likewise"`
	}
	toCopy struct {
		ID   string `path:"id"`
		Body *copyForm
	}
)

// startRoutes are the ways to start a draft from something, besides a fork.
func (a *API) startRoutes() {
	route(a, endpoint{pattern: "GET /rules/templates", id: "listTemplates", summary: "List the templates", public: true}, listTemplates)
	route(a, endpoint{pattern: "POST /rules/drafts/{id}/copy", id: "copyDraft", summary: "Copy a draft with its words and pictures", maxBytes: maxDraftBytes}, a.copyDraft)
}

func listTemplates(_ *call, in *byLanguage) ([]Template, error) {
	templates, err := catalog.Templates()
	return each(templates, func(t catalog.Template) Template {
		return Template{
			ID: t.ID, Name: t.Name, Description: t.Description, Translations: t.Labels,
			Emblem: wireExhibit(catalog.Exhibit{Emblem: t.Emblem}).Emblem,
			Lesson: t.Lesson(in.Language), Text: t.Text(in.Language), Introduction: t.Guide.Introduction, IntroductionZh: t.Guide.Chinese,
		}
	}), err
}

func (a *API) copyDraft(c *call, in *toCopy) (Draft, error) {
	if err := a.payForWork(c); err != nil {
		return Draft{}, err
	}
	form := cmp.Or(in.Body, &copyForm{})
	draft, err := a.Games.CopyDraft(c, c.User.ID, in.ID, catalog.Edit{Name: form.Name, Source: catalog.Source(form.Design)})
	return wireDraft(draft), err
}
