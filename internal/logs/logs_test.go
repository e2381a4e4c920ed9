package logs

import (
	"errors"
	"strings"
	"testing"
)

func TestCredentialsAreBlankedWhereverTheyAre(t *testing.T) {
	for _, format := range []string{"text", "json"} {
		for _, quoted := range []string{
			`GET /ws?token=hunter2&kept`,
			`Cookie: token=hunter2; kept`,
			`Authorization: Bearer hunter2 kept`,
			`{"newPassword": "a \" hunter2", "kept": 1}`,
			`dial smtp://ann:p@hunter2@kept:25`,
		} {
			var out strings.Builder
			log, err := New(&out, format, "info")
			if err != nil {
				t.Fatal(err)
			}
			log.With("csrfToken", "hunter2").Info(quoted, "text", quoted, "err", errors.New(quoted))
			if got := out.String(); strings.Contains(got, "hunter2") || strings.Count(got, "kept") != 3 {
				t.Errorf("%s is logged as %s", quoted, got)
			}
		}
	}
}

func TestTheLevelLeavesOutLesserLines(t *testing.T) {
	var out strings.Builder
	log, err := New(&out, "json", "warn")
	if err != nil {
		t.Fatal(err)
	}
	log.Info("quiet")
	log.Warn("loud", "seats", []int{1, 2})
	if got := out.String(); strings.Contains(got, "quiet") || !strings.Contains(got, `"level":"WARN","msg":"loud","seats":[1,2]}`) {
		t.Error(got)
	}
}
