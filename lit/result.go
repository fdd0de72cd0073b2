package lit

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/spvir/spvir/internal/base/textfile"
)

// The statuses are in the order of the summary, failures last.
type status uint8

const (
	skipped status = iota
	unsupported
	passed
	flaky
	expectedlyFailed
	unresolved
	timedOut
	failed
	unexpectedlyPassed
)

var statusNames = [...]struct{ code, label string }{
	skipped:            {"SKIPPED", "Skipped"},
	flaky:              {"FLAKYPASS", "Passed With Retry"},
	unsupported:        {"UNSUPPORTED", "Unsupported"},
	passed:             {"PASS", "Passed"},
	expectedlyFailed:   {"XFAIL", "Expectedly Failed"},
	unresolved:         {"UNRESOLVED", "Unresolved"},
	timedOut:           {"TIMEOUT", "Timed Out"},
	failed:             {"FAIL", "Failed"},
	unexpectedlyPassed: {"XPASS", "Unexpectedly Passed"},
}

func (s status) String() string  { return statusNames[s].code }
func (s status) isFailure() bool { return s >= unresolved }

type result struct {
	file    testFile
	status  status
	log     string // safe for a terminal
	elapsed time.Duration
	scratch string // the folder that it ran in
	updated bool
}

// maxOutput is how much of each command's output is kept, from its end, where
// the cause of a failure usually is.
const maxOutput = 64 << 10

// A transcript holds a test's commands and their output. All commands of a
// pipeline write to it at once.
type transcript struct {
	mu      sync.Mutex
	lines   strings.Builder
	output  []byte // of the current command
	dropped int
}

func (t *transcript) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.output = append(t.output, p...); len(t.output) > 2*maxOutput {
		t.trim()
	}
	return len(p), nil
}

func (t *transcript) trim() {
	excess := max(len(t.output)-maxOutput, 0)
	t.output, t.dropped = append(t.output[:0], t.output[excess:]...), t.dropped+excess
}

// flush indents the output, so that none of it reads as a line of the runner's.
func (t *transcript) flush() {
	t.trim()
	binary := bytes.LastIndexByte(t.output, 0) + 1
	if t.output, t.dropped = t.output[binary:], t.dropped+binary; t.dropped > 0 {
		fmt.Fprintf(&t.lines, "# %d bytes of long or binary output left out\n", t.dropped)
	}
	for line := range strings.Lines(string(t.output)) {
		fmt.Fprintf(&t.lines, "  %s\n", textfile.Printable(strings.TrimRight(line, "\r\n")))
	}
	t.output, t.dropped = nil, 0
}

// note adds a line of the runner's own.
func (t *transcript) note(format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flush()
	fmt.Fprintf(&t.lines, "# %s\n", textfile.Printable(fmt.Sprintf(format, args...)))
}

func (t *transcript) String() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.flush()
	return t.lines.String()
}

// warnings returns FileCheck's warnings about mistyped directives, which
// matter most in a test that passes. Each is listed once.
func (r result) warnings() (lines []string) {
	seen := map[string]bool{}
	for line := range strings.Lines(r.log) {
		if strings.Contains(line, ": warning: this line checks nothing") && !seen[line] {
			seen[line], lines = true, append(lines, line)
		}
	}
	return lines
}
