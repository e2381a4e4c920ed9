// Command offline is the baseline that the server must agree with. Tests build it to
// WebAssembly and run it in a browser. Its arguments are scripts as JSON, and it prints
// the outcome of each on a line.
package main

import (
	"encoding/json"
	"log"
	"os"

	"github.com/baize-games/baize/internal/twin/paper"
	"github.com/baize-games/baize/internal/twin/papertest"
)

func main() {
	for _, text := range os.Args[1:] {
		if err := run(text); err != nil {
			log.Fatal(err)
		}
	}
}

func run(text string) error {
	var script papertest.Script
	if err := json.Unmarshal([]byte(text), &script); err != nil {
		return err
	}
	design, err := papertest.Design(script.Game)
	if err != nil {
		return err
	}
	outcome, err := script.Run(paper.EditionOf(design, script.Game, 1, script.Options))
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(outcome)
}
