package server

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"uuid"

	"github.com/danielgtaylor/huma/v2"

	"github.com/baize-games/baize/internal/api"
	"github.com/baize-games/baize/internal/motion"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// awaitExport returns the id of a new export once it is ready.
func awaitExport(t *testing.T, c *Client, filter JSON) string {
	id := Call[api.MotionExport](c, "POST /motion/exports", filter).ID
	Eventually(t, "the export is ready", func() bool { return Call[api.MotionExport](c, "GET /motion/exports/"+id, nil).State == motion.Ready })
	return id
}

func TestMotionAcceptance7ANicknameStaysTextInTheCSV(t *testing.T) {
	t.Parallel()
	ann := start(t).register("ann")
	saveMotion(ann, ballResult(80, 3, true, 2))
	saveMotion(ann, fruitResult(30, 3, 1, 2))
	saveMotion(ann, aborted(exerciseResult(4, 1, wholeExercise[:6]...)))
	settleMotion(ann, fruitResult(40, 4, 0, 1))
	for name, cell := range map[string]string{"=1+1": "'=1+1", "+1": "'+1", "-2+3": "'-2+3", "＝1＋1x": "'＝1＋1x", `白泽, "Ann"`: `白泽, "Ann"`} {
		ann.Want("PUT /user/username", JSON{"username": name}, 200)
		reply, err := ann.Try("GET /motion/exports/"+awaitExport(t, ann, JSON{})+"/file", nil)
		if err != nil {
			t.Fatal(err)
		}
		Holds(t, reply.Header.Get("Content-Type")+reply.Header.Get("Content-Disposition")+reply.Header.Get("Cache-Control"), "text/csv", "attachment", "no-store")
		Holds(t, reply.Body, "\ufeffsession_id,nickname,", ",60000,58000,80,3,true,2,,,,,\r\n", ",30,,,,3,1,2,,\r\n", ",58000,,,,,,,,4,1\r\n")
		rows, err := csv.NewReader(strings.NewReader(reply.Body)).ReadAll()
		if err != nil || len(rows) != 4 || rows[3][1] != cell {
			t.Errorf("for %s the rows are %q, %v", name, rows, err)
		}
	}
}

func TestMotionAcceptance7PagesAreLimited(t *testing.T) {
	t.Parallel()
	ann := start(t).guest("Ann")
	for request, status := range map[string]int{
		"history?pageSize=100": 200, "history?pageSize=101": 400, "history?pageSize=0": 400, "history?after=x": 400, "history?mode=chess": 400,
		"history?from=1&to=31622400001": 200, "history?from=1&to=31622400002": 400, "stats?from=1&to=31622400002": 400, "stats?to=-1": 400,
		"leaderboard?mode=ball&pageSize=100": 200, "leaderboard?mode=ball&pageSize=101": 400, "leaderboard?mode=baduanjin": 400,
	} {
		ann.Want("GET /motion/"+request, nil, status)
	}
}

// A description checks replies against the OpenAPI document that a server publishes.
type description struct {
	Paths map[string]map[string]struct {
		Responses map[string]struct {
			Content map[string]struct{ Schema json.RawMessage }
		}
	}
	Components struct{ Schemas map[string]json.RawMessage }

	huma.Registry `json:"-"`
}

// SchemaFromRef reads a schema only when it is needed, as huma cannot read back all that it writes.
func (d description) SchemaFromRef(ref string) *huma.Schema {
	return readSchema(d.Components.Schemas[strings.TrimPrefix(ref, "#/components/schemas/")])
}

func readSchema(text json.RawMessage) *huma.Schema {
	var schema huma.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		panic(err)
	}
	return &schema
}

func (d description) faults(method, path string, reply Reply) []error {
	mediaType, _, _ := strings.Cut(reply.Header.Get("Content-Type"), ";")
	schema := d.Paths["/api"+path][strings.ToLower(method)].Responses[strconv.Itoa(reply.Status)].Content[mediaType].Schema
	if schema == nil {
		return []error{fmt.Errorf("%d as %s is not described", reply.Status, mediaType)}
	}
	var value any = reply.Body
	if mediaType == "application/json" {
		if err := json.Unmarshal([]byte(reply.Body), &value); err != nil {
			return []error{err}
		}
	}
	var result huma.ValidateResult
	huma.Validate(d, readSchema(schema), huma.NewPathBuffer(nil, 0), huma.ModeReadFromServer, value, &result)
	return result.Errors
}

func TestMotionAcceptance7EveryOperationMatchesOpenAPI(t *testing.T) {
	t.Parallel()
	caller := start(t).stranger()
	described := description{Registry: huma.NewMapRegistry("", nil)}
	document, err := caller.Try("GET /openapi.json", nil)
	if err := errors.Join(err, json.Unmarshal([]byte(document.Body), &described)); err != nil {
		t.Fatal(err)
	}
	called, requestIDs := map[string]bool{}, map[string]bool{"": true}
	var id string
	call := func(operation string, body any) Reply {
		t.Helper()
		reply, err := caller.Try(strings.Replace(operation, "{id}", id, 1), body)
		if err != nil {
			t.Fatal(err)
		}
		operation, _, _ = strings.Cut(operation, "?")
		method, path, _ := strings.Cut(operation, " ")
		if faults := described.faults(method, path, reply); len(faults) > 0 {
			t.Errorf("%s replied %s: %v", operation, reply.Body, faults)
		}
		requestID := reply.Header.Get("X-Request-Id")
		if requestIDs[requestID] {
			t.Errorf("%s got the request id %q", operation, requestID)
		}
		called[operation], requestIDs[requestID] = true, true
		return reply
	}

	call("POST /user/register", signUp("ann"))
	caller.Token = Data[api.User](t, call("POST /user/login", JSON{"email": "ann", "password": secretWord}).Body).Token
	call("GET /user/csrf", nil)
	call("GET /user/current", nil)
	call("PUT /user/username", JSON{"username": "Anna"})
	games := call("GET /motion/games", nil)
	for _, result := range []JSON{ballResult(80, 3, true, 2), fruitResult(30, 3, 1, 2), exerciseResult(4, 4, wholeExercise...)} {
		id = uuid.New().String()
		call("POST /motion/sessions", JSON{"sessionId": id, "mode": result["mode"]})
		call("PUT /motion/sessions/{id}/consent", JSON{"camera": true, "save": true})
		call("POST /motion/sessions/{id}/start", nil)
		call(fmt.Sprint("POST /motion/sessions/{id}/results/", result["mode"]), result)
		call("POST /motion/sessions/{id}/save", nil)
		call("GET /motion/sessions/{id}", nil)
		call("GET /motion/sessions/{id}/report", nil)
	}
	call("GET /motion/history", nil)
	call("GET /motion/stats", nil)
	call("GET /motion/leaderboard?mode=ball", nil)
	call("PUT /motion/leaderboard", JSON{"listed": true})
	call("GET /motion/leaderboard?mode=ball", nil)
	call("POST /motion/exports", JSON{"mode": "ball"})
	id = awaitExport(t, caller, JSON{})
	call("GET /motion/exports/{id}", nil)
	call("GET /motion/exports/{id}/file", nil)
	call("POST /user/logout", nil)

	for path, methods := range described.Paths {
		for method := range methods {
			if path := strings.TrimPrefix(path, "/api"); strings.HasPrefix(path, "/motion/") && !called[strings.ToUpper(method)+" "+path] {
				t.Errorf("%s %s was not called", method, path)
			}
		}
	}
	if games.Body = strings.Replace(games.Body, "holdMs", "heldMs", 1); len(described.faults("GET", "/motion/games", games)) == 0 {
		t.Error("a reply with a misnamed field passes too")
	}
}
