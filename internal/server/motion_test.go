package server

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"
	"uuid"

	"github.com/baize-games/baize/internal/api"
	. "github.com/baize-games/baize/internal/server/servertest"
)

// startMotion starts a session, and returns its path.
func startMotion(c *Client, mode string) string {
	id := uuid.New().String()
	path := "/motion/sessions/" + id
	c.Want("POST /motion/sessions", JSON{"sessionId": id, "mode": mode}, 200)
	c.Want("PUT "+path+"/consent", JSON{"camera": true}, 200)
	c.Want("POST "+path+"/start", nil, 200)
	return path
}

// settleMotion plays a session to a result, and returns its path.
func settleMotion(c *Client, result JSON) string {
	mode := result["mode"].(string)
	path := startMotion(c, mode)
	c.Want("POST "+path+"/results/"+mode, result, 200)
	return path
}

func saveMotion(c *Client, result JSON) string {
	path := settleMotion(c, result)
	c.Want("PUT "+path+"/consent", JSON{"save": true}, 200)
	c.Want("POST "+path+"/save", nil, 200)
	return path
}

func motionResult(mode string, score any, summary JSON) JSON {
	return JSON{"mode": mode, "status": "completed", "activeDurationMs": 60000, "trackingDurationMs": 58000, "score": score, "summary": summary}
}

func ballResult(score, targets int, end bool, collisions int) JSON {
	return motionResult("ball", score, JSON{"targetsHit": targets, "reachedEnd": end, "collisions": collisions})
}

func fruitResult(score, cuts, misses, combo int) JSON {
	return motionResult("fruit", score, JSON{"cutCount": cuts, "missCount": misses, "maxCombo": combo})
}

func held(action, stage string, ms int, completed bool) JSON {
	return JSON{"action": action, "stage": stage, "heldMs": ms, "completed": completed}
}

func exerciseResult(first, second int, attempts ...JSON) JSON {
	return amended(motionResult("baduanjin", nil, JSON{"forms": []JSON{
		{"action": "tuotian", "completedStages": first, "completed": first == 4},
		{"action": "danju", "completedStages": second, "completed": second == 4},
	}}), JSON{"attempts": append([]JSON{}, attempts...)})
}

// wholeExercise passes every stage, after one hold that is broken off.
var wholeExercise = []JSON{
	held("tuotian", "ready", 500, true), held("tuotian", "raise", 500, true), held("tuotian", "hold", 1999, false),
	held("tuotian", "hold", 2000, true), held("tuotian", "recover", 500, true),
	held("danju", "ready", 500, true), held("danju", "raise", 500, true), held("danju", "hold", 2000, true), held("danju", "recover", 500, true),
}

func amended(result, changes JSON) JSON {
	result = maps.Clone(result)
	maps.Copy(result, changes)
	return result
}

func aborted(result JSON) JSON { return amended(result, JSON{"status": "aborted"}) }

func lasting(result JSON, ms int) JSON {
	return amended(result, JSON{"activeDurationMs": ms, "trackingDurationMs": ms})
}

func (f *fixture) motionRows(table string) (n int) {
	f.t.Helper()
	if err := f.db.QueryRowContext(f.t.Context(), `SELECT COUNT(*) FROM motion_`+table).Scan(&n); err != nil {
		f.t.Fatal(err)
	}
	return n
}

func TestMotionAcceptance5FiftyRacingSettlementsLeaveOneResult(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	path := startMotion(ann, "baduanjin")
	// Five different results are each sent ten times.
	var replies [50]Reply
	var racers sync.WaitGroup
	gun := make(chan struct{})
	for i := range replies {
		racers.Go(func() {
			<-gun
			var err error
			if replies[i], err = ann.Try("POST "+path+"/results/baduanjin", lasting(exerciseResult(4, 4, wholeExercise...), 20000+i%5)); err != nil {
				t.Error(err)
			}
		})
	}
	close(gun)
	racers.Wait()

	stored := ann.Want("GET "+path, nil, 200).Body
	winner := int(Data[api.MotionSession](t, stored).Result.ActiveDurationMs) - 20000
	for i, reply := range replies {
		if i%5 != winner {
			Holds(t, reply.Body, `"code":409`, "result_differs")
		} else if reply.Body != stored {
			t.Errorf("the winning result got %s, but what is stored is %s", reply.Body, stored)
		}
	}
	if results, attempts := f.motionRows("results"), f.motionRows("attempts"); results != 1 || attempts != len(wholeExercise) {
		t.Errorf("%d results and %d attempts are stored", results, attempts)
	}
}

func TestMotionAcceptance5InvalidSummariesAreRefused(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann := f.guest("Ann")
	paths := map[any]string{}
	for _, mode := range []string{"ball", "fruit", "baduanjin"} {
		paths[mode] = "POST " + startMotion(ann, mode) + "/results/" + mode
	}
	ball, fruit, exercise := ballResult(100, 5, true, 2), fruitResult(760, 76, 0, 76), exerciseResult(4, 4, wholeExercise...)
	wobble := held("tuotian", "ready", 100, false)
	for _, c := range []struct {
		result JSON
		status int
		text   string
	}{
		{lasting(ball, 60001), 422, "activeDurationMs must be from 0 to 60000"},
		{lasting(ball, -1), 422, "activeDurationMs"},
		{lasting(exercise, 900001), 422, "from 0 to 900000"},
		{amended(ball, JSON{"trackingDurationMs": 60001}), 422, "trackingDurationMs"},
		{amended(ball, JSON{"trackingDurationMs": 0.5}), 400, "integer"},
		{amended(ball, JSON{"status": "active"}), 400, "status"},
		{amended(ball, JSON{"joints": []int{1}}), 400, "unexpected property"},
		{amended(ball, JSON{"summary": JSON{"targetsHit": 5, "reachedEnd": true, "collisions": 0, "frame": ""}}), 400, "unexpected property"},
		{amended(ball, JSON{"summary": JSON{"targetsHit": 5}}), 400, "required"},
		{amended(ball, JSON{"score": nil}), 422, "is 100"},
		{ballResult(100, 5, false, 0), 422, "is 50"},
		{ballResult(110, 6, true, 0), 422, "targetsHit"},
		{ballResult(-10, -1, false, 0), 422, "targetsHit"},
		{ballResult(0, 0, false, -1), 422, "collisions"},
		{lasting(ball, 47999), 422, "course takes"},
		{aborted(ball), 422, "must be completed"},
		{lasting(ballResult(10, 1, false, 0), 59999), 422, "must be aborted"},
		{fruitResult(30, 2, 0, 1), 422, "is 20"},
		{fruitResult(770, 77, 0, 1), 422, "cutCount must be from 0 to 76"},
		{aborted(lasting(fruitResult(20, 2, 0, 1), 799)), 422, "cutCount must be from 0 to 1"},
		{fruitResult(0, math.MinInt64, 0, 0), 422, "cutCount"}, // ten times which overflows to 0
		{fruitResult(700, 70, 7, 1), 422, "missCount"},
		{fruitResult(20, 2, 0, 3), 422, "maxCombo"},
		{lasting(fruitResult(0, 0, 0, 0), 59999), 422, "must be aborted"},
		{amended(exercise, JSON{"score": 0}), 422, "no score"},
		{aborted(exercise), 422, "must be completed"},
		{exerciseResult(4, 3, wholeExercise[:8]...), 422, "must be aborted"},
		{exerciseResult(4, 4, wholeExercise[:8]...), 422, "sum up"},
		{aborted(exerciseResult(0, 1, wholeExercise[0])), 422, "sum up"},
		{exerciseResult(4, 4, wholeExercise[1:]...), 422, "attempt 1 must be at ready of tuotian"},
		{aborted(exerciseResult(2, 0, wholeExercise[0], wholeExercise[0])), 422, "attempt 2 must be at raise"},
		{exerciseResult(4, 4, slices.Concat(wholeExercise, wholeExercise[8:])...), 422, "after the last stage"},
		{aborted(exerciseResult(1, 0, held("tuotian", "ready", 499, true))), 422, "held for 500"},
		{aborted(exerciseResult(0, 0, held("tuotian", "ready", 500, false))), 422, "held for 500"},
		{aborted(exerciseResult(0, 0, held("tuotian", "ready", -1, false))), 422, "must fit"},
		{lasting(exercise, 8998), 422, "must fit"},
		{aborted(exerciseResult(0, 0, slices.Repeat([]JSON{wobble}, 65)...)), 422, "from 0 to 64"},
	} {
		ann.Want(paths[c.result["mode"]], c.result, c.status, c.text)
	}
	ann.Want(paths["ball"], amended(ball, JSON{"mode": "fruit"}), 422, "mode_mismatch")
	ann.Want(strings.Replace(paths["ball"], "/ball", "/fruit", 1), fruit, 422, "mode_mismatch")
	ann.Want(strings.Replace(paths["ball"], "/ball", "/fruit", 1), amended(fruit, JSON{"mode": "ball"}), 422, "mode_mismatch")
	if n := f.motionRows("results") + f.motionRows("attempts"); n != 0 {
		t.Errorf("the refusals left %d rows", n)
	}

	// The sessions are none the worse, and results at the very limits are taken.
	for _, result := range []JSON{lasting(ball, 48000), fruit, lasting(exercise, 8999)} {
		ann.Want(paths[result["mode"]], result, 200, `"state":"completed"`)
	}
	settleMotion(ann, ballResult(0, 0, false, 0))
	settleMotion(ann, aborted(lasting(fruitResult(10, 1, 0, 1), 0)))
	settleMotion(ann, aborted(lasting(exerciseResult(0, 0, slices.Repeat([]JSON{wobble}, 64)...), 900000)))
}

func TestAMotionSessionTakesItsStepsInOrderAndEachMayBeRepeated(t *testing.T) {
	t.Parallel()
	f := start(t)
	ann, id := f.register("ann"), uuid.New().String()
	path, result := "/motion/sessions/"+id, exerciseResult(4, 4, wholeExercise...)
	create := JSON{"sessionId": id, "mode": "baduanjin"}
	follow(t, []step{
		{ann, "POST /motion/sessions", amended(create, JSON{"sessionId": "1"}), 400, has("UUID")},
		{ann, "POST /motion/sessions", create, 200, has(`"state":"created"`, `"rulesVersion":1`, `"holdMs":2000`, "!result")},
		{ann, "POST /motion/sessions", amended(create, JSON{"sessionId": strings.ToUpper(id)}), 200, has(id)},
		{ann, "POST /motion/sessions", amended(create, JSON{"mode": "ball"}), 409, has("session_differs")},
		{ann, "POST " + path + "/start", nil, 409, has("camera_consent_required")},
		{ann, "PUT " + path + "/consent", JSON{"camera": true}, 200, has(`"camera":true,"save":false`)},
		{ann, "PUT " + path + "/consent", JSON{"camera": true}, 200, nil},
		{ann, "POST " + path + "/results/baduanjin", result, 409, has("session_not_started")},
		{ann, "POST " + path + "/start", nil, 200, nil},
		{ann, "POST " + path + "/start", nil, 200, has(`"state":"active"`)},
		{ann, "GET " + path + "/report", nil, 409, has("not_settled")},
		{ann, "POST " + path + "/save", nil, 409, has("not_settled")},
		{ann, "POST " + path + "/results/baduanjin", result, 200, has(`"score":null`, "expiresAt")},
		{ann, "POST " + path + "/results/baduanjin", exerciseResult(4, 4, slices.Delete(slices.Clone(wholeExercise), 2, 3)...), 409, has("result_differs")},
		{ann, "POST " + path + "/start", nil, 409, has("session_ended")},
		{ann, "POST " + path + "/save", nil, 409, has("save_consent_required")},
		{ann, "PUT " + path + "/consent", JSON{"save": true}, 200, has(`"camera":true,"save":true`, `"savedToHistory":false`)},
		{ann, "POST " + path + "/save", nil, 200, nil},
		{ann, "POST " + path + "/save", nil, 200, has(`"savedToHistory":true`, "!expiresAt")},
	})
	f.restart(ann)
	ann.Want("POST "+path+"/results/baduanjin", result, 200, `"savedToHistory":true`)
	var report struct{ Data struct{ Attempts []JSON } }
	if err := json.Unmarshal([]byte(ann.Want("GET "+path+"/report", nil, 200).Body), &report); err != nil || fmt.Sprint(report.Data.Attempts) != fmt.Sprint(wholeExercise) {
		t.Errorf("the report has %v, %v", report, err)
	}
}
