package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/baize-games/baize/playtest"
)

// checkPage refuses, before anything is played, a report that cannot or should not be written.
func (l *lab) checkPage() error {
	if l.page == "" {
		return nil
	}
	if !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(l.page))) {
		return fmt.Errorf("--report takes the name of an .html file, not %q", l.page)
	}
	if _, err := os.Stat(filepath.Dir(l.page)); err != nil {
		return fmt.Errorf("--report: %w", err)
	}
	return nil
}

// deliver prints and saves the reports. The error also tells of the rules' failures.
func (l *lab) deliver(cmd *cobra.Command, trials []trial, reports []playtest.Report) error {
	var problems []error
	if l.page != "" {
		var page bytes.Buffer
		err := playtest.WriteHTML(&page, reports...)
		if err == nil {
			err = os.WriteFile(l.page, page.Bytes(), 0o666)
		}
		if problems = append(problems, err); err == nil {
			defer cmd.PrintErrf("\nWrote %s.\n", l.page)
		}
	}
	shown := make([]shownReport, len(reports))
	for i, report := range reports {
		shown[i] = shownReport{Report: report, Failures: []savedFailure{}}
		for _, failure := range report.Failures {
			saved, err := save(trials[i].file.name, failure)
			shown[i].Failures, problems = append(shown[i].Failures, saved), append(problems, err)
		}
		problems = append(problems, shown[i].failure(trials[i].file.name))
	}
	seconds := cpuTime().Seconds()
	switch out := cmd.OutOrStdout(); {
	case !l.asJSON:
		problems = append(problems, playtest.WriteText(out, reports...))
	case len(trials) == 1 && l.compare == "":
		shown[0].CPUSeconds = &seconds
		problems = append(problems, json.NewEncoder(out).Encode(shown[0]))
	default:
		comparison := map[string]any{"reports": shown, "differences": playtest.Differences(reports), "cpuSeconds": seconds}
		problems = append(problems, json.NewEncoder(out).Encode(comparison))
	}
	return errors.Join(problems...)
}

// A shownReport is a report as --json prints it.
type shownReport struct {
	playtest.Report
	Failures   []savedFailure `json:"failures"`
	CPUSeconds *float64       `json:"cpuSeconds,omitempty"` // of the whole process, compiling included
}

// A savedFailure has the name of a file in place of its scenario.
type savedFailure struct {
	playtest.Failure
	File string `json:"file,omitempty"`
}

func (r *shownReport) failure(rules string) error {
	if len(r.Failures) == 0 {
		return nil
	}
	text := fmt.Sprintf("%d of %s had a fault or did not end; the first: %s", r.Faults, english.Plural(r.Games, "game", ""), r.Fault)
	if r.Faults == 0 {
		text = "a game with a search bot had a fault or did not end: " + r.Failures[0].Error()
	}
	for _, saved := range r.Failures {
		if saved.File != "" {
			text += fmt.Sprintf("\nSee it again with: baize test %s %s", argument(rules), argument(saved.File))
		}
	}
	return errors.New(text)
}

// save writes a failure's scenario to the current folder. It changes no file that is there,
// and uses one again that holds the same.
func save(rules string, failure playtest.Failure) (savedFailure, error) {
	scenario := []byte(failure.Scenario)
	failure.Scenario = ""
	kind := "fault"
	if failure.Endless {
		kind = "endless"
	}
	for n := 1; len(scenario) > 0; n++ {
		name := fmt.Sprintf("%s.%s-%d.jsonl", stem(rules), kind, n)
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			if old, _ := os.ReadFile(name); !bytes.Equal(old, scenario) {
				continue
			}
			return savedFailure{failure, name}, nil
		}
		if err == nil {
			_, err = file.Write(scenario)
			err = errors.Join(err, file.Close())
		}
		if err != nil {
			return savedFailure{Failure: failure}, fmt.Errorf("the scenario could not be saved: %w", err)
		}
		return savedFailure{failure, name}, nil
	}
	return savedFailure{Failure: failure}, nil
}
