package main

import (
	_ "embed"
	"os"
	"os/exec"
	"regexp"
)

//go:embed highcard.star
var highCard string

// A server is a Baize on a new data folder, with High Card published.
type server struct {
	*process
	*rig
	data   string
	ruleID string
	poster poster
}

// withServer measures a server that is started for the purpose.
func withServer(r *rig, measure func(*server) (float64, error)) (figure float64, err error) {
	// The working folder is on a disk, where the temporary one may be in memory and make fsync free.
	data, err := os.MkdirTemp(".", ".bench-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(data)
	s := &server{rig: r, data: data}
	// Publishing plays trial matches, whose garbage would pad the size of the idle server.
	if err := s.during(s.publish); err != nil {
		return 0, err
	}
	err = s.during(func() (err error) {
		figure, err = measure(s)
		return err
	})
	return figure, err
}

// during runs a process on the server's data for as long as some work takes.
func (s *server) during(work func() error) (err error) {
	cmd := exec.Command(s.binary, "serve", "--addr", "127.0.0.1:0", "--data", s.data, "--log-level", "warn", "--no-rate-limits", "--max-user-connections", "100")
	var recorder *profiler
	if s.profiles != "" {
		if recorder, err = newProfiler(s.profiles); err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, recorder.flags()...)
	}
	if s.process, err = launch(cmd, regexp.MustCompile(`127\.0\.0\.1:(\d+)`)); err != nil {
		return err
	}
	s.profiler = recorder
	defer s.kill()
	defer s.poster.hangUp()
	return work()
}

type object = map[string]any

// A user is a guest of a server.
type user struct {
	ID    string `json:"id"`
	Token string `json:"token"`
}

func (s *server) guest() (u user, err error) {
	return u, s.post(user{}, "/user/guest", object{"username": "Player"}, &u)
}

func (s *server) publish() error {
	author, err := s.guest()
	if err != nil {
		return err
	}
	var draft struct {
		ID     string `json:"id"`
		RuleID string `json:"ruleId"`
	}
	if err := s.post(author, "/rules/drafts", object{"name": "High Card", "playerCount": 2, "design": highCard}, &draft); err != nil {
		return err
	}
	err = s.post(author, "/rules/drafts/"+draft.ID+"/submit-review", object{}, &draft)
	s.ruleID = draft.RuleID
	return err
}
