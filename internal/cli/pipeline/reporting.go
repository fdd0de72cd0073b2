package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spvir/spvir/internal/base/textfile"
	"github.com/spvir/spvir/internal/cli/convert"
	"github.com/spvir/spvir/passes"
)

const opStats, printIR = "print-op-stats", "print-ir"

// reportingPasses are those that change nothing, and write to standard error.
func reportingPasses(s *convert.Session) []*passes.Pass {
	return []*passes.Pass{
		{Name: opStats, Title: "PrintOpStats", Options: []string{"json"}, Run: printOpStats,
			Summary: "count the ops of each name, to standard error"},
		{Name: printIR, Title: "PrintIRPass", Options: []string{"label"},
			Summary: "print the IR at this point to standard error",
			Run: func(job *passes.Job) error {
				fmt.Fprintf(job.Output, "// -----// %s //----- //\n", strings.TrimSpace("IR Dump "+textfile.Printable(job.Option("label", ""))))
				return printOp(job.Output, s.Print, job.Module, job.Op)
			}},
	}
}

func isReporting(pass *passes.Pass) bool { return pass.Name == opStats || pass.Name == printIR }

func printOpStats(job *passes.Job) error {
	asJSON, err := strconv.ParseBool(job.Option("json", "false"))
	if err != nil {
		return fmt.Errorf("json takes true or false, not %q", job.Option("json", ""))
	}
	counts := map[string]int{}
	for op := range job.Op.Walk() {
		counts[op.Name()]++
	}
	names := slices.Sorted(maps.Keys(counts))
	var lines []string
	if asJSON {
		escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\t", `\t`)
		for _, name := range names {
			lines = append(lines, fmt.Sprintf(`  "%s" : %d`, escape.Replace(textfile.Printable(name)), counts[name]))
		}
		_, err = fmt.Fprintf(job.Output, "{\n%s\n}\n", strings.Join(lines, ",\n"))
		return err
	}
	split := func(name string) (dialect, rest string) {
		name = textfile.Printable(name)
		dot := strings.IndexByte(name, '.')
		return name[:dot+1], name[dot+1:]
	}
	dialectWidth, restWidth := 1, 0
	for _, name := range names {
		dialect, rest := split(name)
		dialectWidth, restWidth = max(dialectWidth, len(dialect)), max(restWidth, len(rest))
	}
	for _, name := range names {
		dialect, rest := split(name)
		lines = append(lines, fmt.Sprintf("  %*s%-*s , %d\n", dialectWidth, dialect, restWidth, rest, counts[name]))
	}
	_, err = fmt.Fprint(job.Output, "Operations encountered:\n-----------------------\n", strings.Join(lines, ""))
	return err
}
