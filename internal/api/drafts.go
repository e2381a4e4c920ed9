package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"

	"github.com/baize-games/baize/internal/catalog"
	"github.com/baize-games/baize/internal/upload"
	"github.com/baize-games/baize/rules"
)

// maxDraftBytes leaves room for the escapes that rule text gains as a JSON string.
const maxDraftBytes = 3 * rules.MaxBytes

// Draft is a game in the making.
type Draft struct {
	ID              string   `json:"id"`
	OwnerID         string   `json:"ownerId"`
	Name            string   `json:"name"`
	PlayerCount     int      `json:"playerCount"`
	Description     string   `json:"description"`
	Introduction    string   `json:"introduction"`
	IntroductionZh  string   `json:"introductionZh" doc:"For readers of Chinese"`
	Markdown        bool     `json:"markdown" doc:"Whether the introductions are Markdown"`
	CoverURL        string   `json:"coverUrl"`
	ScreenshotURLs  []string `json:"screenshotUrls"`
	Status          string   `json:"status" enum:"draft,published,archived"`
	PublishedRuleID string   `json:"publishedRuleId,omitempty"`
	Revision        int      `json:"revision" doc:"The latest revision of the design"`
	CreatedAt       int64    `json:"createdAt"`
	UpdatedAt       int64    `json:"updatedAt"`

	Design json.RawMessage `json:"design,omitempty" doc:"As it was sent; present only when one draft is asked for"`
}

func wireDraft(d catalog.Draft) Draft {
	return Draft{
		ID: d.ID, OwnerID: d.OwnerID, Name: d.Name, PlayerCount: d.PlayerCount, Description: d.Description,
		Introduction: d.Guide.Introduction, IntroductionZh: d.Guide.Chinese, Markdown: d.Guide.Markdown,
		CoverURL: d.Cover, ScreenshotURLs: d.Screenshots(), Status: string(d.Status),
		PublishedRuleID: d.GameID, Revision: d.Revision, CreatedAt: d.CreatedAt, UpdatedAt: d.UpdatedAt,
	}
}

// DraftWithDesign is the reply that holds a draft's design.
type DraftWithDesign Reply[Draft]

// verbatim adds the design as the last field of the last field. Package json
// would respace it, and errors name the lines of what the author sent.
func (r DraftWithDesign) verbatim() ([]byte, error) {
	design := r.Data.Design
	r.Data.Design = nil
	rest, err := json.Marshal(r)
	return slices.Concat(bytes.TrimSuffix(rest, []byte("}}")), []byte(`,"design":`), design, []byte("}}")), err
}

// Revision is an earlier state of a draft's design.
type Revision struct {
	Number    int               `json:"revision"`
	SavedAt   int64             `json:"savedAt"`
	Bytes     int               `json:"bytes"`
	Milestone catalog.Milestone `json:"milestone,omitempty" enum:"published,import,restore,conflict" doc:"That it was published, or what replaced it"`
}

// RuleFile is a draft's design as it would be on disk.
type RuleFile struct {
	Extension string `json:"extension" enum:"star,json"`
	Text      string `json:"text"`
}

// Publication is the result of publishing.
type Publication struct {
	ID        string          `json:"id" doc:"The draft's"`
	RuleID    string          `json:"ruleId"`
	Version   int             `json:"version"`
	Status    string          `json:"status" enum:"published"`
	UpdatedAt int64           `json:"updatedAt"`
	Warnings  []rules.Problem `json:"warnings"`
}

// RuleImage is a picture that has been uploaded for a game.
type RuleImage struct {
	ImageURL string `json:"imageUrl"`
}

// DraftDetails is all that an author says of a draft but its design. It is exported
// because huma passes over embedded fields that are not.
type DraftDetails struct {
	Name           string   `json:"name,omitempty"`
	PlayerCount    int      `json:"playerCount,omitempty" doc:"2 to 12. Rule text and designs set their own range"`
	Description    *string  `json:"description,omitempty"`
	Introduction   *string  `json:"introduction,omitempty"`
	IntroductionZh *string  `json:"introductionZh,omitempty"`
	Markdown       *bool    `json:"markdown,omitempty"`
	CoverURL       *string  `json:"coverUrl,omitempty"`
	ScreenshotURLs []string `json:"screenshotUrls,omitempty"`
}

func (d DraftDetails) edit() catalog.Edit {
	return catalog.Edit{
		Name: d.Name, PlayerCount: d.PlayerCount, Description: d.Description, Introduction: d.Introduction,
		Chinese: d.IntroductionZh, Markdown: d.Markdown, Cover: d.CoverURL, Screenshots: d.ScreenshotURLs,
	}
}

type draftForm struct {
	Lenient
	DraftDetails
	Design       json.RawMessage   `json:"design" doc:"A WildCard export, a design, or a string of rule text"`
	BaseRevision int               `json:"baseRevision,omitempty" minimum:"0" doc:"Refuse with 409 draft_conflict if the design would replace any other revision"`
	Replacing    catalog.Milestone `json:"replacing,omitempty" enum:"import,restore,conflict" doc:"Keep the revision that this replaces, as a milestone"`
}

func (f draftForm) edit() catalog.Edit {
	edit := f.DraftDetails.edit()
	edit.Source, edit.Base, edit.Replacing = catalog.Source(f.Design), f.BaseRevision, f.Replacing
	return edit
}

type (
	byID struct {
		ID string `path:"id"`
	}
	byRevision struct {
		ID       string `path:"id"`
		Revision int    `query:"revision" doc:"By default, the latest"`
	}
	toPublish struct {
		ID     string `path:"id"`
		Unlist bool   `query:"unlist" doc:"Also take the game out of the gallery, where it would otherwise stay"`
	}
	draftUpdate struct {
		ID   string `path:"id"`
		Body draftForm
	}
	detailsUpdate struct {
		ID   string `path:"id"`
		Body DraftDetails
	}
	draftImage struct {
		ID string `path:"id"`
		ImageForm
	}
)

func (a *API) draftRoutes() {
	route(a, endpoint{pattern: "POST /rules/drafts", id: "createDraft", summary: "Save a new draft", maxBytes: maxDraftBytes}, a.createDraft)
	route(a, endpoint{pattern: "PUT /rules/drafts/{id}", id: "updateDraft", summary: "Save a draft", maxBytes: maxDraftBytes}, a.updateDraft)
	route(a, endpoint{pattern: "PUT /rules/drafts/{id}/details", id: "describeDraft", summary: "Change a draft's words and pictures"}, a.describeDraft)
	route(a, endpoint{pattern: "GET /rules/drafts", id: "listDrafts", summary: "List the caller's drafts"}, a.listDrafts)
	routeWhole(a, endpoint{pattern: "GET /rules/drafts/{id}", id: "getDraft", summary: "Get a draft with its design"}, a.getDraft)
	route(a, endpoint{pattern: "GET /rules/drafts/{id}/file", id: "getRuleFile", summary: "Get a draft's design as a rule file"}, a.getRuleFile)
	route(a, endpoint{pattern: "GET /rules/drafts/{id}/revisions", id: "listRevisions", summary: "List a draft's revisions"}, a.listRevisions)
	route(a, endpoint{pattern: "DELETE /rules/drafts/{id}", id: "deleteDraft", summary: "Delete a draft and archive its game"}, a.deleteDraft)
	route(a, endpoint{pattern: "POST /rules/drafts/{id}/publish", id: "publishDraft", summary: "Publish a draft for its author"}, a.publishDraft)
	route(a, endpoint{pattern: "POST /rules/drafts/{id}/submit-review", id: "listDraft", summary: "Publish a draft for everyone"}, a.listDraft)
	route(a, endpoint{pattern: "POST /rules/drafts/{id}/images", id: "addRuleImage", summary: "Upload a picture for a draft", maxBytes: formBytes(upload.RuleImage)}, a.addRuleImage)
	a.startRoutes()
}

func (a *API) createDraft(c *call, in *body[draftForm]) (Draft, error) {
	if err := a.payForWork(c); err != nil {
		return Draft{}, err
	}
	draft, err := a.Games.CreateDraft(c, c.User.ID, in.Body.edit())
	return wireDraft(draft), err
}

func (a *API) updateDraft(c *call, in *draftUpdate) (Draft, error) {
	if err := a.payForWork(c); err != nil {
		return Draft{}, err
	}
	draft, err := a.Games.UpdateDraft(c, c.User.ID, in.ID, in.Body.edit())
	return wireDraft(draft), err
}

func (a *API) describeDraft(c *call, in *detailsUpdate) (Draft, error) {
	if err := a.payForWork(c); err != nil {
		return Draft{}, err
	}
	draft, err := a.Games.UpdateDraft(c, c.User.ID, in.ID, in.Body.edit())
	return wireDraft(draft), err
}

func (a *API) listDrafts(c *call, _ *none) ([]Draft, error) {
	drafts, err := a.Games.Drafts(c, c.User.ID)
	return each(drafts, wireDraft), err
}

func (a *API) getDraft(c *call, in *byRevision) (DraftWithDesign, error) {
	draft, err := a.Games.Draft(c, c.User.ID, in.ID)
	if err != nil {
		return DraftWithDesign{}, err
	}
	reply := DraftWithDesign{succeeded(""), wireDraft(draft)}
	source, err := a.Games.DraftSource(c, draft, cmp.Or(in.Revision, draft.Revision))
	reply.Data.Design = json.RawMessage(source)
	return reply, err
}

func (a *API) getRuleFile(c *call, in *byRevision) (RuleFile, error) {
	draft, err := a.Games.Draft(c, c.User.ID, in.ID)
	if err != nil {
		return RuleFile{}, err
	}
	source, err := a.Games.DraftSource(c, draft, cmp.Or(in.Revision, draft.Revision))
	file := RuleFile{"json", string(source.File())}
	if source.IsText() {
		file.Extension = "star"
	}
	return file, err
}

func (a *API) listRevisions(c *call, in *byID) ([]Revision, error) {
	draft, err := a.Games.Draft(c, c.User.ID, in.ID)
	if err != nil {
		return nil, err
	}
	revisions, err := a.Games.Revisions(c, draft)
	return each(revisions, func(r catalog.Revision) Revision { return Revision(r) }), err
}

func (a *API) deleteDraft(c *call, in *byID) (Draft, error) {
	draft, err := a.Games.DeleteDraft(c, c.User.ID, in.ID)
	return wireDraft(draft), err
}

func (a *API) publishDraft(c *call, in *toPublish) (Publication, error) {
	if in.Unlist {
		return a.publishFor(c, in.ID, catalog.AuthorOnly)
	}
	return a.publishFor(c, in.ID, catalog.AsBefore)
}

func (a *API) listDraft(c *call, in *byID) (Publication, error) {
	return a.publishFor(c, in.ID, catalog.Everyone)
}

func (a *API) publishFor(c *call, draftID string, audience catalog.Audience) (Publication, error) {
	if err := a.payForWork(c); err != nil {
		return Publication{}, err
	}
	p, err := a.Games.Publish(c, c.User.ID, draftID, audience)
	return Publication{
		ID: p.Draft.ID, RuleID: p.Game.ID, Version: p.Game.Version, Status: string(p.Draft.Status),
		UpdatedAt: p.Draft.UpdatedAt, Warnings: append([]rules.Problem{}, p.Warnings...),
	}, err
}

func (a *API) addRuleImage(c *call, in *draftImage) (RuleImage, error) {
	if _, err := a.Games.Draft(c, c.User.ID, in.ID); err != nil {
		return RuleImage{}, err
	}
	path, err := a.putImage(c, upload.RuleImage, &in.ImageForm)
	return RuleImage{path}, err
}
