package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

// peerFigure runs one of the peers' own measurements, which uses their own clients, and
// picks a figure from the line that it prints.
func peerFigure(field string, args ...string) func(*rig) (float64, error) {
	return func(r *rig) (float64, error) {
		cmd := exec.Command("node", append([]string{filepath.Join(r.peers, "game.js")}, args...)...)
		cmd.Stderr = os.Stderr
		out, err := cmd.Output()
		if err != nil {
			return 0, err
		}
		var report map[string]any
		err = json.Unmarshal(out, &report)
		figure, found := report[field].(float64)
		if err != nil || !found {
			return 0, fmt.Errorf("there is no %s in %q", field, out)
		}
		return figure, nil
	}
}

// startRelay starts a server on the ws package that sends each message to every connection.
func startRelay(r *rig) (*process, error) {
	cmd := exec.Command("node", filepath.Join(r.peers, "fanout-server.js"), "ws")
	cmd.Env = []string{"NODE_ENV=production"}
	if _, err := cmd.StdinPipe(); err != nil { // it runs for as long as this is open
		return nil, err
	}
	return launch(cmd, regexp.MustCompile(`"port":(\d+)`))
}
