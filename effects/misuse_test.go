package effects_test

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func TestForgedEventsWrongContextsAndHandMadeStacksFailToCompile(t *testing.T) {
	source, err := os.ReadFile("testdata/misuse/misuse.go")
	if err != nil {
		t.Fatal(err)
	}
	output, err := exec.CommandContext(t.Context(), "go", "build", "-gcflags=-e", "./testdata/misuse").CombinedOutput()
	if err == nil {
		t.Fatal("it compiles")
	}
	complaints := map[int]string{}
	for _, m := range regexp.MustCompile(`misuse\.go:(\d+):\d+: (.*)`).FindAllStringSubmatch(string(output), -1) {
		line, _ := strconv.Atoi(m[1])
		complaints[line] += m[2]
	}
	if len(complaints) == 0 {
		t.Fatalf("the compiler did not get to the file: %v\n%s", err, output)
	}
	for i, line := range strings.Split(string(source), "\n") {
		_, want, marked := strings.Cut(line, "// fails: ")
		if got, failed := complaints[i+1]; failed != marked || !strings.Contains(got, strings.TrimSpace(want)) {
			t.Errorf("line %d: the compiler says %q, want %q", i+1, got, want)
		}
	}
}
