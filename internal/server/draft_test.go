package server

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/baize-games/baize/games"
	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

func TestAnEditOverALaterRevisionIsRefused(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	draft := "/rules/drafts/" + Call[api.Draft](ann, "POST /rules/drafts", JSON{"design": "one", "name": "Mine"}).ID
	follow(t, []step{
		{ann, "PUT " + draft, JSON{"design": "two", "baseRevision": 1}, 200, has(`"revision":2`)},
		{ann, "PUT " + draft, JSON{"design": "two", "baseRevision": 1}, 200, has(`"revision":2`)},
		{ann, "PUT " + draft, JSON{"design": "other", "baseRevision": 1, "name": "Other"}, 409, has("draft_conflict")},
		{ann, "GET " + draft, nil, 200, has(`"design":"two"`, `"name":"Mine"`)},
		{ann, "PUT " + draft, JSON{"design": "other", "baseRevision": 2, "replacing": "conflict"}, 200, has(`"revision":3`)},
		{ann, "GET " + draft + "/revisions", nil, 200, has(`"bytes":5,"milestone":"conflict"},{"revision":1`)},
		{ann, "PUT " + draft, JSON{"design": "x", "replacing": "published"}, 400, has("replacing")},
		{ann, "PUT " + draft, JSON{"design": "unconditional"}, 200, has(`"revision":4`)},
	})

	statuses := make([]int, 8)
	var tabs sync.WaitGroup
	for i := range statuses {
		tabs.Go(func() {
			reply, _ := ann.Try("PUT "+draft, JSON{"design": fmt.Sprint(i), "baseRevision": 4})
			statuses[i] = reply.Status
		})
	}
	tabs.Wait()
	count := map[int]int{}
	for _, status := range statuses {
		count[status]++
	}
	if count[http.StatusOK] != 1 || count[http.StatusConflict] != len(statuses)-1 {
		t.Errorf("edits of one revision at once got %v", statuses)
	}
}

func TestRevisionsAreThinnedAroundMilestones(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	draft := "/rules/drafts/" + Call[api.Draft](ann, "POST /rules/drafts", JSON{"design": "first"}).ID
	ann.Want("PUT "+draft, JSON{"design": highCard}, 200)
	ann.Want("POST "+draft+"/publish", nil, 200)
	for n := range 70 {
		ann.Want("PUT "+draft, JSON{"design": fmt.Sprint(n)}, 200)
	}
	if kept := Call[[]api.Revision](ann, "GET "+draft+"/revisions", nil); len(kept) != 60 || kept[58].Milestone != "published" {
		t.Errorf("kept %v", kept)
	}
	ann.Want("GET "+draft+"?revision=1", nil, 200, `"design":"first"`)
	ann.Want("GET "+draft+"?revision=2", nil, 200, "High Card")
}

func TestADraftIsDescribedAndCopied(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, bob := f.guest("Ann"), f.guest("Bob")
	id, ruleID := ann.Publish(highCard, 2)
	draft, howToPlay := "/rules/drafts/"+id, "GET /rules/how-to-play?ruleId="+ruleID
	follow(t, []step{
		{ann, "PUT " + draft + "/details", JSON{"name": "Named", "introductionZh": "出大牌"}, 200, has("Named", `"revision":1`)},
		{ann, howToPlay, nil, 200, has(`"text":""`)},
		{ann, "POST " + draft + "/publish", nil, 200, nil},
		{ann, howToPlay, nil, 200, has("出大牌", `"markdown":false`)},
		{ann, "PUT " + draft + "/details", JSON{"introduction": "Play high", "markdown": true}, 200, nil},
		{ann, "POST " + draft + "/publish", nil, 200, nil},
		{ann, howToPlay, nil, 200, has("Play high", `"markdown":true`)},
		{ann, howToPlay + "&language=zh", nil, 200, has("出大牌")},
		{ann, "PUT " + draft + "/details", JSON{"introductionZh": strings.Repeat("长", 20_001)}, 400, has("invalid_text")},
		{bob, "PUT " + draft + "/details", JSON{"name": "Mine"}, 403, nil},
		{bob, "POST " + draft + "/copy", nil, 403, nil},
		{ann, "POST " + draft + "/copy", JSON{"design": 7}, 400, has("invalid_design")},
	})

	same := "/rules/drafts/" + Call[api.Draft](ann, "POST "+draft+"/copy", nil).ID
	other := "/rules/drafts/" + Call[api.Draft](ann, "POST "+draft+"/copy", JSON{"name": "Other", "design": "new"}).ID
	follow(t, []step{
		{ann, "GET " + other, nil, 200, has("Other", "Play high", "出大牌", `"design":"new"`)},
		{ann, "GET " + same, nil, 200, has("Named", "High Card", `"status":"draft"`, "!"+ruleID)},
		{ann, "DELETE " + same, nil, 200, nil},
		{ann, howToPlay, nil, 200, nil},
	})
}

func TestAForkOfABundledGameStartsWithItsHowToPlay(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	for _, name := range games.Names() {
		fork := Call[api.Draft](ann, "POST /rules/published/"+name+"/fork", nil)
		if fork.Introduction != games.HowToPlay(name, "en") || fork.IntroductionZh != games.HowToPlay(name, "zh") || !fork.Markdown {
			t.Errorf("the fork of %s is %+v", name, fork)
		}
	}
}

func TestAUsersDraftsAreLimited(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	f.exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 499)
		INSERT INTO drafts SELECT 'old' || i, $1, 'Old', 2, '', '', '', '', 'draft', '', 1, 0, 0, '', FALSE FROM n`, ann.ID)
	last := Call[api.Draft](ann, "POST /rules/drafts", JSON{"design": ""})
	follow(t, []step{
		{ann, "POST /rules/drafts", JSON{"design": ""}, 409, has("too_many_drafts")},
		{ann, "POST /rules/published/hearts/fork", nil, 409, has("too_many_drafts")},
		{ann, "PUT /rules/drafts/" + last.ID, JSON{"design": "edited"}, 200, nil},
	})
}

func TestEachTemplateIsPublishedAsAGraphWithoutAWarning(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	for language, note := range map[string]string{"en": "Try it", "zh": "试一试"} {
		templates := Call[[]api.Template](f.stranger(), "GET /rules/templates?language="+language, nil)
		if len(templates) != 4 {
			t.Fatalf("got %d templates", len(templates))
		}
		for _, template := range templates {
			Holds(t, template.Text, "# "+note, "!#en", "!#zh")
			if zh := template.Translations["zh"]; zh[template.Name] == "" || zh[template.Description] == "" || template.IntroductionZh == "" {
				t.Errorf("%s is not all in Chinese", template.ID)
			}
			graph := ann.Want("POST /studio/graph", JSON{"source": template.Text}, 200, note)
			draft := Call[api.Draft](ann, "POST /rules/drafts", JSON{"design": Data[JSON](t, graph.Body)["design"]})
			ann.Want("POST /rules/drafts/"+draft.ID+"/publish", nil, 200, `"warnings":[]`)
		}
	}
}
